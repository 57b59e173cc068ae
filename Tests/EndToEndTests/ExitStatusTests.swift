import Core
import Harness
import Testing

/// `ctl` exits with 1 for a refusal, 2 for wrong usage and 3 without a daemon, and says why.
struct ExitStatusTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test(arguments: [
    ("send finish", #"The fast is idle, not running. "ctl start" starts it."#),
    ("send start goal=16", #"goal: "16" needs a unit, as in 16h or 16m."#),
    (
      "send start at=soon",
      """
      at: "soon" is not a time. \
      Try 20:00, "last night 8pm", "90m ago", "Jan 5 20:00" or "2026-03-01 20:00".
      """
    ),
    ("get /nope", #"Nothing is at "/nope"."#),
    ("wait finish --timeout 1s", "No finish came within 1s."),
  ])
  func aRefusalExitsWithOne(arguments: String, message: String) throws {
    let ctl = try sandbox.run(["ctl"] + arguments.words, status: 1)

    #expect(ctl.errors == "ctl: \(message)\n")
    #expect(ctl.output == "")
    let rev = try sandbox.rev
    #expect(rev == 0)
  }

  @Test(arguments: [
    ("banana", #"There is no command "banana"."#),
    ("stauts", #"There is no command "stauts". The nearest is "status"."#),
    ("status --jsno", #"status has no option "--jsno". The nearest is "--json"."#),
    ("send", #"Name an action, as in "ctl send start"."#),
    ("send start 16h", #""16h" is not KEY=VALUE. Put a value with spaces in quotes."#),
    (
      "bar --template {x}",
      """
      --template: There is no placeholder {x}. Known: elapsed, remaining, \
      elapsed_seconds, remaining_seconds, percent, goal, start, end, bar, timer, phase, since, \
      window and plan.
      """
    ),
    ("wait nope", #"There is no event "nope"."#),
    ("get /a /b", #"get does not take "/b"."#),
  ])
  func wrongUsageExitsWithTwo(arguments: String, message: String) throws {
    let ctl = try sandbox.run(["ctl"] + arguments.words, status: 2)

    #expect(ctl.errors.lines.first == "ctl: \(message)")
    #expect(ctl.output == "")
    let rev = try sandbox.rev
    #expect(rev == 0)
  }

  @Test func aMissingDaemonExitsWithThreeAndSaysHowToStartIt() throws {
    try sandbox.daemon.stop()
    let errors = try sandbox.ctl("status", status: 3).errors
    #expect(errors.contains("systemctl --user"))
  }

  @Test func withJSONARefusalIsPrintedAsItsReply() throws {
    let reply = try sandbox.ctl("send", "--json", "finish", status: 1).json
    #expect(reply["error"]["code"] == "not_running")
  }

  @Test func helpSucceedsAndHasExamples() throws {
    let help = try sandbox.ctl("--help").output
    #expect(help.hasPrefix("Usage: ctl COMMAND [ARGUMENTS]\n"))
    #expect(help.contains("Examples:"))
  }
}
