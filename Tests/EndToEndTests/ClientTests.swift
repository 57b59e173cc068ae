import Core
import Glibc
import Harness
import Posix
import Testing

@testable import Client

struct ClientTests {
  @Test func typedCallsAndAWatchThatOutlivesTheDaemon() async throws {
    let sandbox = try Sandbox()
    let client = Client(socket: sandbox.socket)
    var states = client.watch().makeAsyncIterator()
    #expect(try await states.next()?.fast.phase == .idle)
    #expect(try await client.send(.start(goal: .seconds(3600))).value.goal == 3600)
    await #expect(throws: Refusal.self) { try await client.send(.finish(), .init(ifRev: 0)) }
    try sandbox.restart(SIGKILL)
    let item = try await client.send(.addTodo("Salt", tags: ["shop"])).value
    try await client.batch([
      Call.updateTodo(item.id, completed: true).command, Call.finish().command,
    ])
    #expect(try await [states.next()?.rev, states.next()?.rev] == [1, 2])
    let (watched, fetched) = try await (states.next(), client.get())
    #expect(
      watched == fetched && fetched.todos[item.id]?.completed == true && fetched.history.count == 1)
    #expect(try await client.get("/timers/fast/phase", rev: 1).value == "running")
    try sandbox.daemon.stop()
    await #expect(throws: Unreachable.self) { try await client.get() }
  }

  @Test func whatALaterReleaseAddsIsSkipped() async throws {
    let sandbox = try Sandbox(starts: false)
    let patch: JSON = [
      ["op": "add", "path": "/moods/a", "value": 1],
      ["op": "add", "path": "/timers/fast/colour", "value": "red"],
      ["op": "replace", "path": "/timers/fast/goal", "value": 60],
    ]
    let lines: [JSON] = [
      ["ok": true, "rev": 1, "store": "s", "value": State().json.with("moods", [:])], ["news": 1],
      ["rev": 2, "patch": patch, "extra": 1],
    ]
    let listener = try Descriptor.listen(at: sandbox.root + "/later")
    var states = Client(socket: sandbox.root + "/later").watch().makeAsyncIterator()
    let connection = try #require(try listener.accept())
    try connection.write(lines.flatMap(\.line))
    #expect(try await [states.next()?.fast.goal, states.next()?.fast.goal] == [57600, 60])
    withExtendedLifetime(connection) {}
  }
}
