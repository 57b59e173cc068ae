import Core
import Harness
import Testing

/// `ctl todo edit` with no words. A shell script stands in for the person at the editor.
struct TodoEditorTests {
  private static let awkwardText: JSON = "Buy salt\n--- due: never\r\n  +shop"

  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    sandbox.environment["EDITOR"] = sandbox.root + "/editor"
    try sandbox.send([
      "action": "todo.add", "text": Self.awkwardText, "due": "2099-10-25T02:30:00+01:00",
      "tags": ["a, b"], "repeat": "weekly", "repeatFrom": "done",
      "annotations": ["two\n\n lines", "note: x"],
    ])
  }

  @Test func savingItAsItIsChangesNothing() throws {
    #expect(try edit("true").output.hasPrefix("Nothing changed"))
  }

  @Test(
    arguments: [
      ("s/salt/tea/", "text", "Buy tea\n--- due: never\r\n  +shop"),
      ("s/^due:.*/DUE: jan 5 2099/", "due", "2099-01-05"),
      ("/^due:/d", "due", .null),
      ("s/^repeat:.*/repeat:/", "repeat", .null),
      ("s/^pri:.*/pri: b/", "priority", "B"),
      ("s/^tag: $/tag: new/", "tags", ["a, b", "new"]),
      ("/^note: note/d", "annotations", ["two\n\n lines"]),
    ] as [(String, String, JSON)])
  func eachFieldCanBeChanged(script: String, field: String, expected: JSON) throws {
    try edit("sed -i '\(script)' \"$1\"")
    #expect(try stored[field] == expected)
    #expect(try drafts() == [])
  }

  @Test func aFileWithOnlyATextChangesOnlyThat() throws {
    try edit("echo 'Buy tea' > \"$1\"")
    #expect(try [stored["text"], stored["repeat"]] == ["Buy tea", "weekly"])
  }

  @Test func whatChangedElsewhereMeanwhileStays() throws {
    try edit("ctl todo edit 1 pri:C && sed -i s/salt/tea/ \"$1\"")
    #expect(try stored["priority"] == "C")
  }

  @Test(
    arguments: [
      ("sed -i 's/^due:.*/due: whenever/' \"$1\"", 1), ("sed -i '1i colour: red' \"$1\"", 1),
      ("sed -i /^---/d \"$1\"", 1), ("ctl todo edit 1 Other", 1), ("ctl todo rm 1", 1),
      ("exit 3", 1),
      ("rm \"$XDG_RUNTIME_DIR/vigil/socket\"", 3),
    ] as [(String, Int32)])
  func whatWasTypedIsKeptWhenItCannotBeStored(mishap: String, status: Int32) throws {
    let errors = try edit("sed -i s/salt/saffron/ \"$1\"; " + mishap, status: status).errors
    let draft = try #require(drafts().first)
    #expect(errors.contains(draft))
    #expect(try sandbox.run(["cat", draft]).output.contains("Buy saffron"))
  }

  @Test func theCommandThatIsOfferedGoesOnWithTheDraft() throws {
    let errors = try edit("sed -i 's/salt/tea/; s/^wait:/wait: x/' \"$1\"", status: 1).errors
    let offer = try #require(errors.lines.first { $0.contains("--draft") })
    let command = try #require(offer.split(separator: "with it: ").last)
    try sandbox.write("#!/bin/sh\nsed -i '/^wait:/d' \"$1\"\n", to: "editor")

    try sandbox.shell(String(command))

    #expect(try stored["text"].string?.hasPrefix("Buy tea") == true)
    #expect(try drafts() == [])
  }

  private var stored: JSON {
    get throws { try sandbox.records("/todos")[0] }
  }

  @discardableResult
  private func edit(_ script: String, status: Int32 = 0) throws -> Child {
    try sandbox.write("#!/bin/sh\n\(script)\n", to: "editor")
    return try sandbox.ctl("todo", "edit", "1", status: status)
  }

  private func drafts() throws -> [String] {
    try sandbox.run(["find", sandbox.data, "-path", "*/drafts/*"]).lines
  }
}
