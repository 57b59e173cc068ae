import Core
import Harness
import Testing

/// `ctl todo FILTER VERB`.
struct TodoBulkTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.shell(
      """
      ctl todo add Send the invoice +billing
      ctl todo add Chase the payment +billing.acme after:1
      ctl todo add File the receipts +billing wait:3d
      ctl todo add Pick a tv show, well done +home
      """)
  }

  @Test(arguments: [
    ("done", "{number} {status}", ["4 open", "3 completed", "2 completed", "1 completed"]),
    ("rm", "{number}", ["4"]),
    ("edit pri:A -billing", "{number}{priority}{tags}", ["1A", "2A+billing.acme", "3A", "4+home"]),
  ])
  func allThatMatchChangeAsOneStep(verb: String, template: String, rows: [String]) throws {
    let before = try sandbox.ctl("get", "/todos").json
    try sandbox.shell("ctl todo +billing \(verb) --yes")
    #expect(try Set(sandbox.ctl("todo", "--all", "--template", template).lines) == Set(rows))
    try sandbox.ctl("undo")
    #expect(try sandbox.ctl("get", "/todos").json == before)
  }

  @Test(arguments: [
    ("+billing done", Int32(2), "3 to-dos match: #1, #2 and #3. Add --yes"),
    ("+biling done", 1, #"There is no tag "biling"."#),
    ("+billing -acme rm --yes", 1, #"There is no tag "acme"."#),
    ("+billing done 3", 2, "takes no more words"),
    ("+billing edit New text --yes", 2, "but not one text"),
  ])
  func nothingChangesUnlessItIsClear(words: String, status: Int32, message: String) throws {
    let before = try sandbox.ctl("get", "/todos").json
    #expect(try sandbox.shell("ctl todo \(words)", status: status).errors.contains(message))
    #expect(try sandbox.ctl("get", "/todos").json == before)
  }

  @Test func oneMatchNeedsNoYes() throws {
    #expect(try sandbox.ctl("todo", "invoice", "done").output.hasPrefix("Completed to-do #1"))
  }

  @Test(arguments: ["tv show", "list well done"])
  func aSearchMayEndInAVerb(words: String) throws {
    #expect(
      try sandbox.shell("ctl todo \(words) --template '{number} {status}'").lines == ["4 open"])
  }

  @Test(arguments: [("y", 3), ("", 0)])
  func aTerminalIsAsked(answer: String, completed: Int) throws {
    let script = "echo '\(answer)' | script -qc 'ctl todo +billing done' /dev/null"
    let screen = try sandbox.shell(script).output
    #expect(screen.contains("Chase the payment"))
    #expect(screen.contains("Complete these 3 to-dos? [y/N]"))
    #expect(try sandbox.connect().query("todo.counts")["completed"] == completed.json)
  }
}
