import Harness
import Testing

struct UnknownTimerTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.shell("ctl timer work 4m; ctl stop work")
  }

  @Test(arguments: ["history", "history --json", "stats", "stats --json", "stats --by week --json"])
  func aMistypedNameIsRefused(command: String) throws {
    let run = try sandbox.shell("ctl \(command) --timer wrok", status: 1)
    #expect(run.errors == "ctl: There is no timer \"wrok\". The nearest is \"work\".\n")
    #expect(run.output == "")
  }

  @Test func aRemovedTimerIsKnownByItsRuns() throws {
    try sandbox.ctl("timer", "rm", "work")
    #expect(try sandbox.ctl("history", "--timer", "work", "--json").json.array?.count == 1)
  }

  @Test func thePomodoroIsKnownBeforeItsFirstRound() throws {
    #expect(try sandbox.ctl("stats", "--timer", "pomodoro", "--json").json["count"] == 0)
  }
}
