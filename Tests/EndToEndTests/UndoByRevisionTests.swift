import Core
import Harness
import Testing

/// A client takes back its own change, whatever others have done since.
struct UndoByRevisionTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.ctl("todo", "add", "Mine")
    try sandbox.ctl("todo", "add", "Theirs")
  }

  private func texts() throws -> [String] {
    try sandbox.ctl("todo", "--template", "{text}").output.lines.filter { line in !line.isEmpty }
  }

  private func revisionOfMine() throws -> String {
    let log = try sandbox.connect().query("log").array ?? []
    return try #require(log.first { change in change["cause"] == "todo.add" })["rev"].description
  }

  @Test func laterChangesStay() throws {
    try sandbox.ctl("send", "undo", "rev=\(revisionOfMine())")
    #expect(try texts() == ["Theirs"])
  }

  @Test func anAdditionStaysUntilItsLaterEditIsUndone() throws {
    let rev = try revisionOfMine()
    try sandbox.ctl("todo", "edit", "1", "Mine, and more")

    let refused = try sandbox.ctl("send", "undo", "rev=\(rev)", status: 1)
    #expect(refused.errors.contains("to-do #1, which has changed since"))
    #expect(try texts() == ["Mine, and more", "Theirs"])

    try sandbox.ctl("undo")
    try sandbox.ctl("send", "undo", "rev=\(rev)")
    #expect(try texts() == ["Theirs"])
  }

  @Test func aSecondTimeIsRefusedAndTakesNothingElse() throws {
    let rev = try revisionOfMine()
    try sandbox.ctl("send", "undo", "rev=\(rev)")

    let again = try sandbox.ctl("send", "undo", "rev=\(rev)", status: 1)

    #expect(again.errors.contains("taken back already"))
    #expect(try texts() == ["Theirs"])
  }

  @Test func theLogListsTheStepsThatAreLeftWithTheirLabels() throws {
    try sandbox.ctl("send", "todo.add", "text=A script's", "undoable=false")
    try sandbox.ctl("send", "undo", "rev=\(revisionOfMine())")

    let steps = try sandbox.connect().query("log", ["steps": true]).array ?? []

    #expect(steps.map { step in step["label"] } == ["\"Theirs\""])
    #expect(try !sandbox.connect().query("log").description.contains("Theirs"))
  }

  @Test func redoBringsItBack() throws {
    try sandbox.ctl("send", "undo", "rev=\(revisionOfMine())")
    try sandbox.ctl("redo")
    #expect(try texts() == ["Mine", "Theirs"])
  }
}
