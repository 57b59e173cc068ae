import Core
import Harness
import Testing

/// What `last` means after an older fast, #2, has been filled in.
struct LastFastTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.shell(
      "ctl history add '2025-03-10 20:00' +16h; ctl history add '2025-03-05 20:00' +16h")
  }

  @Test(arguments: [("edit last --end 12:45", "edit N --end 12:45"), ("rm last", "rm N")])
  func aChangeAsksWhichIsMeant(words: String, offered: String) throws {
    let before = try sandbox.rev
    let errors = try sandbox.shell("ctl history \(words)", status: 2).errors
    for number in ["1", "2"] {
      #expect(errors.contains("\"ctl history \(offered.replacing("N", with: number))\""))
    }
    #expect(try sandbox.rev == before)
  }

  @Test func itStillAsksAfterARestart() throws {
    try sandbox.restart()
    #expect(try sandbox.shell("ctl history rm last", status: 2).errors.contains("Which is meant"))
  }

  @Test(arguments: ["todo add Salt", "history edit 2 --note Late", "undo"])
  func afterAnythingElseItIsTheLatest(command: String) throws {
    let output = try sandbox.shell("ctl \(command); ctl history edit last --note Fine").output
    #expect(output.hasSuffix("(#1).\n"))
  }

  @Test func readingAndAProgramsActionAreNotAsked() throws {
    #expect(try sandbox.ctl("history", "show", "last").lines.first == "Fast #1")
    let reply = try sandbox.send(["action": "history.update", "id": "last", "note": "Fine"])
    #expect(reply["result"]["number"] == 1)
  }
}
