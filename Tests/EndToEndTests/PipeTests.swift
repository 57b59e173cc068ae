import Core
import Harness
import Testing

/// `ctl` as part of a pipeline.
struct PipeTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func everyPipedLineRuns() throws {
    let count = 3000
    let requests = String(repeating: #"{"action":"todo.add","text":"x"}"# + "\n", count: count)

    let replyCount = try sandbox.ctl("send", "--json", "-", input: requests).lines.count

    #expect(replyCount == count)
    let rev = try sandbox.rev
    #expect(rev == count)
  }

  @Test func aRefusedLineShowsInTheStatusAndTheNextStillRuns() throws {
    let requests = """
      {"action":"finish"}
      {"action":"start"}
      """
    let ctl = try sandbox.ctl("send", "-", input: requests, status: 1)
    #expect(
      ctl.errors == "ctl: request 1: The fast is idle, not running. \"ctl start\" starts it.\n")
    #expect(ctl.output.hasPrefix("Started"))
  }

  @Test(arguments: ["get", "watch", "bar"])
  func aReaderThatLeavesEarlyIsNoError(command: String) throws {
    // More than a pipe holds, so that a snapshot cannot be written before the reader has left.
    let longText = String(repeating: "x", count: 100_000)
    try sandbox.send(["action": "todo.add", "text": longText.json])

    let errors = try sandbox.shell("ctl \(command) | head -c 1").errors

    #expect(errors == "")
  }

  @Test func outputThatIsNotForATerminalHasNoColours() throws {
    try sandbox.ctl("send", "start", "goal=36h", "at=25h ago")
    let status = try sandbox.ctl("status").output
    #expect(!status.contains("\u{1B}"))
  }
}
