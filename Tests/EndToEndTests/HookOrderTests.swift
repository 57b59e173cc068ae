import Core
import Harness
import Testing

struct HookOrderTests {
  /// Notes each run. The first one lasts until the file `go` is there.
  static let slowAtFirst = """
    text=$(jq -r '.action.text // .cause')
    if mkdir ~/first 2>/dev/null; then until [ -e ~/go ]; do sleep 0.02; done; fi
    echo "$text" >>~/runs
    """

  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.hook("entry.add", "touch ~/other")
    try sandbox.shell("touch runs")
  }

  @Test func aLaterRunWaitsForASlowOneAndAnotherHookDoesNot() throws {
    try sandbox.hook("todo.add", Self.slowAtFirst)

    for text in ["block", "unblock", "block again"] {
      try sandbox.addTodo(text)
    }

    try letSlowRunEnd()
    try eventually(equals: "block\nunblock\nblock again\n") { try sandbox.read("runs") }
  }

  @Test func oneProgramThatIsLinkedToSeveralEventsRunsInOrder() throws {
    try sandbox.hook("start", Self.slowAtFirst)
    try sandbox.shell("ln -s start .config/vigil/hooks/reset")

    try sandbox.shell("ctl start; ctl cancel")

    try letSlowRunEnd()
    try eventually(equals: "start\nreset\n") { try sandbox.read("runs") }
  }

  /// Another hook runs to its end meanwhile, and no later run of the slow one does.
  private func letSlowRunEnd() throws {
    try sandbox.shell("ctl journal add Meanwhile; until [ -e other ]; do sleep 0.02; done")
    #expect(try sandbox.read("runs") == "")
    try sandbox.shell("touch go")
  }
}
