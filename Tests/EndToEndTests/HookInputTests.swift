import Core
import Harness
import Posix
import Testing

/// What a hook is given.
struct HookInputTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func aHookGetsTheChange() throws {
    try recordInput(of: "finish.d/record")
    try sandbox.send(["action": "start"])
    let before = try sandbox.get("")

    try sandbox.send(["action": "save"])

    let input = try recordedInput()
    #expect(input["cause"] == "save")
    #expect(input["rev"] == 2)
    let patch = try #require(input["patch"].array)
    let patched = try before.patched(with: patch)
    let after = try sandbox.get("")
    #expect(patched == after)
  }

  @Test func usersTextReachesAHookWithoutMeetingAShell() throws {
    try recordInput(of: "finish")
    try sandbox.send(["action": "start"])

    try sandbox.send(["action": "save", "note": "$(touch pwned)"])

    let input = try recordedInput()
    #expect(input["action"]["note"] == "$(touch pwned)")
    #expect(!Files.exists(sandbox.root + "/pwned"))
  }

  @Test func aHookInheritsOnlyTheStandardStreams() throws {
    try sandbox.hook("start", "ls /proc/$$/fd >descriptors; touch listed")

    try sandbox.send(["action": "start"])

    try eventually { Files.exists(sandbox.root + "/listed") }
    let descriptors = try sandbox.read("descriptors").words
    // The shell keeps its script, and its saved output, at 10 and above.
    let inherited = descriptors.filter { $0.count == 1 }
    #expect(inherited == ["0", "1", "2"])
  }

  @Test func aClientsActionIsAsItWasSent() throws {
    try recordInput(of: "start")
    // "begin" is another name for start, and "90m" is stored as 5400.
    let action: JSON = ["action": "begin", "goal": "90m"]

    try sandbox.send(action)

    let input = try recordedInput()
    #expect(input["cause"] == "start")
    #expect(input["action"] == action)
  }

  @Test func theMembersThatBelongToTheRequestAreLeftOut() throws {
    try recordInput(of: "start")

    try sandbox.send(["action": "start", "ref": 7, "once": "k", "ifRev": 0, "ifPath": "/timers"])

    let input = try recordedInput()
    #expect(input["action"] == ["action": "start"])
  }

  @Test func aBatchIsGivenWhole() throws {
    try recordInput(of: "todo.add")
    let actions: JSON = [["action": "begin", "goal": "90m"], ["action": "todo.add", "text": "x"]]

    try sandbox.send(["batch": actions, "once": "k"])

    let input = try recordedInput()
    #expect(input["cause"] == "batch")
    #expect(input["action"] == ["batch": actions])
  }

  @Test func aReachedGoalIsAnActionThatNamesItsTimer() throws {
    try recordInput(of: "goalReached")

    try sandbox.send(["action": "start", "timer": "tea", "goal": 1, "at": .secondsAgo(5)])

    let input = try recordedInput()
    #expect(input["cause"] == "goalReached")
    // A timer other than the fast finishes at its goal, in the same change.
    let events = input["events"].array?.map { $0["name"] }
    #expect(events == ["goalReached", "finish"])
    #expect(input["action"] == ["action": "goalReached", "timer": "tea"])
  }

  @Test func anUndoIsAnActionWithoutArguments() throws {
    try recordInput(of: "undo")
    try sandbox.send(["action": "start"])

    try sandbox.send(["action": "undo"])

    let input = try recordedInput()
    #expect(input["action"] == ["action": "undo"])
  }

  /// Installs a hook that keeps its input. The file gets its name only once it is whole.
  private func recordInput(of hook: String) throws {
    try sandbox.hook(hook, "cat >input.part; mv input.part input")
  }

  private func recordedInput() throws -> JSON {
    try eventually { Files.exists(sandbox.root + "/input") }
    return try JSON(parsing: sandbox.read("input"))
  }
}
