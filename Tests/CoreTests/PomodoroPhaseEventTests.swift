import Testing

@testable import Core

/// A site blocker follows `pomodoro.phase`, so it must hear of every way into and out of a phase.
struct PomodoroPhaseEventTests {
  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-02 09:00", config: "[pomodoro]\nrounds = 1")
    try bench.send("pomodoro.start")
  }

  @Test func eachPhaseIsNamed() throws {
    #expect(events == [["name": "pomodoro.phase", "timer": "pomodoro", "phase": "work"]])
    try bench.advance(to: "2026-03-02 09:25")
    #expect(
      events == [["name": "pomodoro.phase", "timer": "pomodoro-break", "phase": "longBreak"]])
    try bench.advance(to: "2026-03-02 09:40")
    #expect(events == [["name": "pomodoro.phase", "phase": "ready"]])
  }

  @Test(arguments: [
    Command("pomodoro.stop"), Command("reset", ["timer": "pomodoro"]),
    Command("finish", ["timer": "pomodoro"]), Command("timer.remove", ["timer": "pomodoro"]),
    Command("wipe", ["confirm": true]),
  ])
  func everyEndIsToldAsStopped(command: Command) throws {
    try bench.send(ChangeRequest(.command(command), from: .client, in: .vigil))
    #expect(phases == ["stopped"])
  }

  @Test func undoingTheStartStopsIt() throws {
    try bench.undo()
    #expect(phases == ["stopped"])
  }

  @Test(arguments: ["pomodoro.stop", "pomodoro.skip"])
  func undoingAnEndOfWorkBeginsItAgain(action: String) throws {
    try bench.send(action)
    try bench.undo()
    #expect(phases == ["work"])
  }

  @Test func aLabelOrAPauseIsNoNewPhase() throws {
    try bench.send("pomodoro.label", ["label": "Report"])
    #expect(phases == [])
    try bench.send("pomodoro.pause")
    #expect(phases == [])
  }

  private var events: [JSON] {
    bench.outcome.events.filter { $0.name == .pomodoroPhase }.map(\.json)
  }

  private var phases: [JSON] { events.map { $0["phase"] } }
}
