import Client
import Core
import Harness
import Host
import Testing

struct ClientTimerCallTests {
  let sandbox: Sandbox
  let client: Client
  let twoHoursAgo: Instant = Instant.now + -2 * Length.hour
  let anHourAgo: Instant = Instant.now + -Length.hour
  let eightHours: Duration = .seconds(8 * Length.hour)

  init() throws {
    sandbox = try Sandbox()
    client = Client(socket: sandbox.socket)
  }

  @Test func startTakesAGoalAndATime() async throws {
    let timer = try await client.send(.start(goal: eightHours, at: anHourAgo)).value
    #expect(timer.name == "fast")
    #expect(timer.phase == .running)
    #expect(timer.goal == 8 * Length.hour)
    #expect(timer.start == anHourAgo)
  }

  @Test func aRunsOwnGoalLeavesTheLastingOneAlone() async throws {
    try await client.send(.setGoal(eightHours))
    try await client.send(.start(goalForThisRun: eightHours * 2))
    let adjusted = try await client.send(.adjust(goalForThisRun: eightHours * 3)).value
    #expect(adjusted.goal == 24 * Length.hour)
    #expect(try await client.send(.reset()).value.goal == 8 * Length.hour)
  }

  @Test func changesTellOfEachChangeAndOfARestart() async throws {
    var changes = client.changes().makeAsyncIterator()
    #expect(try await changes.next(isolation: #isolation) == .connected)
    try await client.send(.start())
    #expect(try await changes.next(isolation: #isolation) == .changed(rev: 1))
    try sandbox.daemon.stop()
    #expect(try await changes.next(isolation: #isolation) == .disconnected)
    try sandbox.start()
    #expect(try await changes.next(isolation: #isolation) == .connected)
  }

  @Test func startSaysHowAnotherTimerRuns() async throws {
    try await client.send(.start("tea", goal: eightHours, overrun: true, countSuspend: false))
    let timer = try sandbox.get("/timers/tea")
    #expect(timer["overrun"] == true)
    #expect(timer["skipsSuspend"] == true)
  }

  @Test func finishRecordsItsTimeAndNote() async throws {
    try await client.send(.start(at: twoHoursAgo))
    let timer = try await client.send(.finish(at: anHourAgo, note: "Hungry")).value
    #expect(timer.phase == .finished)
    #expect(timer.end == anHourAgo)
    #expect(try await client.get().history.map(\.note) == ["Hungry"])
  }

  @Test(arguments: [Call.finish(offerUndo: true), Call.toggle(offerUndo: true)])
  func anEarlyEndCanOfferToBeTakenBack(call: Call<GoalTimer>) async throws {
    try await client.send(.start(at: anHourAgo))
    try await client.send(call)
    // The sandbox has no notification server, so the offer waits.
    try eventually { try sandbox.connect().query("health")["notifications"]["waiting"] == 1 }
  }

  @Test func saveRecordsTheRunAndIdlesTheTimer() async throws {
    try await client.send(.start(at: twoHoursAgo))
    let timer = try await client.send(.save(at: anHourAgo, note: "Done")).value
    let history = try await client.get().history
    #expect(timer.phase == .idle)
    #expect(history.map(\.end) == [anHourAgo])
    #expect(history.map(\.note) == ["Done"])
  }

  @Test func resetDiscardsTheRun() async throws {
    try await client.send(.start())
    #expect(try await client.send(.reset()).value.phase == .idle)
    #expect(try await client.get().history.isEmpty)
  }

  @Test func adjustCorrectsTheStartAndTheGoal() async throws {
    try await client.send(.start())
    let timer = try await client.send(.adjust(start: anHourAgo, goal: eightHours)).value
    #expect(timer.start == anHourAgo)
    #expect(timer.goal == 8 * Length.hour)
  }

  @Test func toggleStartsWithAGoal() async throws {
    let timer = try await client.send(.toggle("tea", goal: eightHours)).value
    #expect(timer.phase == .running)
    #expect(timer.goal == 8 * Length.hour)
  }

  @Test func pauseHoldsATimer() async throws {
    try await client.send(.start("tea", goal: eightHours))
    #expect(try await client.send(.pause("tea")).value.phase == .paused)
  }

  @Test func resumeRunsAPausedTimer() async throws {
    try await client.send(.start("tea", goal: eightHours))
    try await client.send(.pause("tea"))
    #expect(try await client.send(.resume("tea")).value.phase == .running)
  }

  @Test func removeTimerReturnsWhatItRemoved() async throws {
    try await client.send(.start("tea", goal: eightHours))
    #expect(try await client.send(.removeTimer("tea")).value.name == "tea")
    #expect(try await client.get().timers.map(\.name) == ["fast"])
  }

}
