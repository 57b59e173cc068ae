import Core
import Harness
import Testing

/// Which answer a request gets when several things are wrong with it.
///
/// The daemon looks at the form of the request, then at `once`, then at `ifRev`, and only then at
/// each action in turn: its name, its arguments, and whether the state allows it.
struct ErrorOrderTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  // MARK: once

  @Test(
    arguments: [
      ["action": "start", "goal": "soon"],
      ["action": "start", "goal": []],
      ["action": "start", "colour": "red"],
    ] as [JSON])
  func aKnownOnceKeyWinsOverBadArguments(retry: JSON) throws {
    let first = try sandbox.send(["action": "start", "once": "k"])
    let reply = try sandbox.send(retry.with("once", "k"))
    #expect(reply == first)
  }

  @Test func aKnownOnceKeyWinsOverAMissingArgument() throws {
    let first = try sandbox.send(["action": "todo.add", "text": "x", "once": "k"])
    let reply = try sandbox.send(["action": "todo.add", "once": "k"])
    #expect(reply == first)
  }

  @Test func aKnownOnceKeyOfABatchWinsOverAnUnknownActionInIt() throws {
    let first = try sandbox.send(["batch": [["action": "start"]], "once": "k"])
    let reply = try sandbox.send(["batch": [["action": "nope"]], "once": "k"])
    #expect(reply == first)
  }

  @Test func aOnceKeyOfAnotherActionWinsOverBadArguments() throws {
    try sandbox.send(["action": "start", "once": "k"])
    let refusal = try sandbox.sendRefused(["action": "adjust", "goal": "soon", "once": "k"])
    #expect(refusal.code == .conflict)
    #expect(refusal.message == #"The once key "k" was already used for start."#)
  }

  /// The name is needed to tell a retry from another use of the key, so it is looked up early.
  @Test func withAKnownOnceKeyAnUnknownActionWinsOverAStaleIfRev() throws {
    try sandbox.send(["action": "start", "once": "k"])
    let refusal = try sandbox.sendRefused(["action": "nope", "once": "k", "ifRev": 0])
    #expect(refusal.code == .unknownAction)
  }

  @Test func aMalformedRequestWinsOverAKnownOnceKey() throws {
    try sandbox.send(["action": "start", "once": "k"])
    let refusal = try sandbox.sendRefused(["action": "start", "once": "k", "ifPath": "/timers"])
    #expect(refusal.code == .badRequest)
  }

  @Test func aRefusalDoesNotUseUpItsOnceKey() throws {
    _ = try sandbox.sendRefused(["action": "start", "goal": "soon", "once": "k"])
    let reply = try sandbox.send(["action": "start", "once": "k"])
    #expect(reply["rev"] == 1)
  }

  // MARK: ifRev

  @Test(
    arguments: [
      ["action": "nope"],
      ["action": "goalReached", "timer": "fast"],
      ["action": "start", "goal": "soon"],
      ["action": "finish"],
      ["action": "redo"],
      ["action": "purge"],
      ["batch": [["action": "nope"]]],
      ["batch": [["action": "undo"]]],
    ] as [JSON])
  func aStaleIfRevWinsOverWhateverIsWrongWithTheAction(request: JSON) throws {
    try sandbox.send(["action": "todo.add", "text": "x"])

    let refusal = try sandbox.sendRefused(request.with("ifRev", 0))

    #expect(refusal.code == .conflict)
    #expect(refusal.message == "The store is at revision 1, not 0. Read it again.")
    #expect(refusal.index == nil)
  }

  // MARK: The actions

  @Test func aBadArgumentWinsOverWhatTheStateDoesNotAllow() throws {
    try sandbox.send(["action": "start"])
    let refusal = try sandbox.sendRefused(["action": "start", "goal": "soon"])
    #expect(refusal.code == .invalidArgument)
  }

  @Test(
    arguments: [
      ["action": "start", "goal": "soon"],
      ["action": "start", "colour": "red"],
      ["action": "todo.add"],
      ["action": "nope"],
      ["action": "undo"],
    ] as [JSON])
  func inABatchAnEarlierRefusalWinsOverALaterMistake(mistake: JSON) throws {
    let refusal = try sandbox.sendRefused([
      "batch": [["action": "todo.add", "text": "x"], ["action": "finish"], mistake]
    ])
    #expect(refusal.code == .notRunning)
    #expect(refusal.index == 1)
  }

  @Test func inABatchAnEarlierBadArgumentWinsOverALaterUnknownAction() throws {
    let refusal = try sandbox.sendRefused([
      "batch": [["action": "start", "goal": "soon"], ["action": "nope"]]
    ])
    #expect(refusal.code == .invalidArgument)
    #expect(refusal.index == 0)
  }

  @Test func inABatchAnElementThatIsNoActionWinsOverAnEarlierRefusal() throws {
    let refusal = try sandbox.sendRefused(["batch": [["action": "finish"], 3]])
    #expect(refusal.code == .badRequest)
    #expect(refusal.index == 1)
  }
}
