import Client
import Core
import Harness
import Testing

/// A batch is carried out whole or not at all.
struct BatchTests {
  private static let startAndAdd: JSON = [
    "batch": [["action": "start"], ["action": "todo.add", "text": "x"]]
  ]

  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func aBatchIsOneRevision() throws {
    let reply = try sandbox.send(Self.startAndAdd)
    #expect(reply["rev"] == 1)
  }

  @Test func aRefusalHasTheIndexOfItsActionAndChangesNothing() throws {
    let before = try sandbox.send(["get": ""])

    let replies = try sandbox.connect().pipeline([
      ["batch": [["action": "start"], ["action": "nope"]]]
    ])

    let refusal = replies[0]
    #expect(refusal["error"]["code"] == "unknown_action")
    #expect(refusal["error"]["index"] == 1)
    #expect(refusal["index"] == 1)
    let after = try sandbox.send(["get": ""])
    #expect(after == before)
  }

  @Test func aBatchIsOneUndoStepAlsoAfterARestart() throws {
    try sandbox.send(Self.startAndAdd)
    try sandbox.restart()

    let output = try sandbox.ctl("undo").output

    #expect(output == "Took back: a group of 2 actions (#1 \"x\").\n")
    let state = try sandbox.get("")
    #expect(state == State().json)
    let errors = try sandbox.ctl("undo", status: 1).errors
    #expect(errors == "ctl: There is nothing to undo.\n")
  }

  @Test func theLogHasOneLineForABatchAndForItsUndoAndRedo() throws {
    try sandbox.send(Self.startAndAdd)
    try sandbox.restart()
    try sandbox.ctl("undo")
    try sandbox.ctl("undo", status: 1)
    try sandbox.ctl("redo")

    let log = try sandbox.ctl("log", "--json").json

    let causes = log.array?.map { $0["cause"] }
    #expect(causes == ["batch", "undo", "redo"])
  }

  @Test(
    arguments: [
      ["action": "undo"],
      ["action": "redo"],
      ["action": "purge", "confirm": true],
      ["action": "purge"],
    ] as [JSON], [0, 1])
  func undoRedoAndPurgeCannotBePartOfABatch(action: JSON, index: Int) throws {
    // After this there is both something to undo and something to redo.
    try sandbox.send(["action": "todo.add", "text": "a"])
    try sandbox.send(["action": "todo.add", "text": "b"])
    try sandbox.send(["action": "undo"])
    let before = try sandbox.send(["get": ""])
    let earlierActions: [JSON] = index == 0 ? [] : [["action": "start"]]

    let refusal = try sandbox.sendRefused(["batch": .array(earlierActions + [action])])

    let name = try #require(action["action"].string)
    #expect(refusal.code == .badRequest)
    #expect(refusal.message == "\(name) cannot be part of a batch.")
    #expect(refusal.index == index)
    let after = try sandbox.send(["get": ""])
    #expect(after == before)
  }
}
