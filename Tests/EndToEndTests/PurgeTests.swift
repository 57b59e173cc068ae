import Core
import Harness
import Testing

/// A purge erases what was deleted from the log, the kept replies and the backups.
struct PurgeTests {
  private static let secret = "my-secret"

  let sandbox: Sandbox

  /// Puts the secret in a kept reply, a waiting reminder and a backup, and then deletes it.
  init() throws {
    sandbox = try Sandbox()
    try sandbox.send(["action": "entry.add", "text": Self.secret.json, "once": "k"])
    try sandbox.send(["action": "todo.add", "text": Self.secret.json, "due": "2020-01-01"])
    try sandbox.send(["action": "todo.add", "text": "kept"])
    try sandbox.restart()
    try sandbox.send([
      "batch": [["action": "entry.remove", "id": 1], ["action": "todo.remove", "id": 1]]
    ])
  }

  @Test func aPurgeHasToBeConfirmed() throws {
    let errors = try sandbox.ctl("send", "purge", status: 1).errors

    #expect(errors.contains("add confirm=true"))
    try sandbox.send(["action": "undo"])
    let entries = try sandbox.records("/entries").map { $0["text"].string }
    #expect(entries == [Self.secret])
  }

  @Test func afterAPurgeDeletedTextIsInNoFile() throws {
    try eventually { try !sandbox.files(containing: Self.secret).isEmpty }

    try sandbox.ctl("send", "purge", "confirm=true")

    let files = try sandbox.files(containing: Self.secret)
    #expect(files == [])
  }

  @Test func theTextThatUndoNamesIsErasedToo() throws {
    let reply = try sandbox.send(["action": "undo", "once": "kept"])
    #expect(reply["result"]["records"].description.contains(Self.secret))
    try sandbox.ctl("redo")

    try sandbox.ctl("send", "purge", "confirm=true")

    let files = try sandbox.files(containing: Self.secret)
    #expect(files == [])
  }

  @Test func aPurgeKeepsTheRecordsAndTheRevisionButNothingToUndo() throws {
    try sandbox.ctl("send", "purge", "confirm=true")
    try sandbox.restart()

    let refusal = try sandbox.sendRefused(["action": "undo"])
    #expect(refusal.message == "There is nothing to undo.")
    let todos = try sandbox.records("/todos").map { $0["text"] }
    #expect(todos == ["kept"])
    let rev = try sandbox.rev
    #expect(rev == 6)
  }
}
