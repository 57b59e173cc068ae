import Core
import Glibc
import Harness
import Testing

/// The main job: a fast from its start to the history, through `ctl`.
struct FastingTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func watchersFollowAFastThroughItsGoalAndACrash() throws {
    let changes = try sandbox.spawn(["ctl", "watch"])
    let phases = try sandbox.spawn(["ctl", "watch", "--values", "/timers/fast/phase"])
    try eventually(equals: 1) { changes.lines.count }
    try eventually(equals: 1) { phases.lines.count }

    try sandbox.ctl("send", "start", "goal=2s")
    try sandbox.ctl("wait", "goalReached", "--timeout", "30s")
    try eventually(equals: 3) { changes.lines.count }
    try sandbox.restart(SIGKILL)
    try sandbox.ctl("send", "finish")
    try eventually(equals: 4) { changes.lines.count }
    try eventually(equals: 3) { phases.lines.count }

    // The first line is a snapshot, which has no cause.
    let causes = try changes.jsonLines.map { $0["cause"] }
    #expect(causes == [.null, "start", "goalReached", "finish"])
    #expect(phases.lines == [#""idle""#, #""running""#, #""finished""#])
  }

  @Test func startingSaysWhenTheGoalFalls() throws {
    let output = try sandbox.ctl("send", "start", "goal=2s").output
    #expect(output.contains("The 2s goal falls "))
  }

  @Test func waitingForAGoalThatWasReachedEndsAtOnce() throws {
    try startPastGoal()
    try sandbox.ctl("wait", "goalReached")
  }

  @Test func theHistoryShowsAMetGoalAndTheNote() throws {
    try startPastGoal()
    try sandbox.restart(SIGKILL)
    try sandbox.ctl("send", "finish", "note=fine")

    let row = try #require(try sandbox.ctl("history").lines.dropFirst().first)
    #expect(row.hasSuffix("2s ✓  fine"))
  }

  private func startPastGoal() throws {
    try sandbox.ctl("send", "start", "goal=2s", "at=1m ago")
    try sandbox.waitFor("/timers/fast/goalReached", toBe: true)
  }
}
