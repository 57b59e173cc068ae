import Client
import Core
import Glibc
import Harness
import Posix
import Testing

struct ClientTests {
  let sandbox: Sandbox
  let client: Client

  init() throws {
    sandbox = try Sandbox()
    client = Client(socket: sandbox.socket)
  }

  @Test func aFailedConditionIsRefused() async throws {
    try await client.send(.start())
    let refusal = await #expect(throws: Refusal.self) {
      try await client.send(.finish(), .init(ifRev: 0))
    }
    #expect(refusal?.code == .conflict)
  }

  @Test func aBatchIsOneChange() async throws {
    let reply = try await client.batch([Call.start().command, Call.addTodo("Salt").command])
    #expect(reply.rev == 1)
    #expect(reply.value.count == 2)
  }

  @Test func anEarlierRevisionCanBeRead() async throws {
    try await client.send(.start())
    try await client.send(.finish())
    #expect(try await client.get("/timers/fast/phase", rev: 1).value == "running")
  }

  @Test func aDaemonThatHasEndedIsUnreachable() async throws {
    try sandbox.daemon.stop()
    await #expect(throws: Unreachable.self) { try await client.get() }
  }

  @Test func aWatchOutlivesTheDaemon() async throws {
    var states = client.watch().makeAsyncIterator()
    #expect(try await states.next()?.fast.phase == .idle)
    try await client.send(.start())
    try sandbox.restart(SIGKILL)
    let item = try await client.send(.addTodo("Salt", tags: ["shop"])).value
    try await client.batch([
      Call.updateTodo(item.id, completed: true).command, Call.finish().command,
    ])

    #expect(try await states.next()?.rev == 1)
    #expect(try await states.next()?.rev == 2)
    let watched = try #require(try await states.next())
    #expect(try await watched == client.get())
    #expect(watched.todos[item.id]?.completed == true)
    #expect(watched.history.count == 1)
  }

  @Test func aWatchSkipsWhatALaterReleaseAdds() async throws {
    let patch: JSON = [
      ["op": "add", "path": "/moods/a", "value": 1],
      ["op": "add", "path": "/timers/fast/colour", "value": "red"],
      ["op": "replace", "path": "/timers/fast/goal", "value": 60],
    ]
    let lines: [JSON] = [
      ["ok": true, "rev": 1, "store": "s", "value": State().json.with("moods", [:])],
      ["news": 1],
      ["rev": 2, "patch": patch, "extra": 1],
    ]
    let path = sandbox.root + "/later"
    let listener = try Descriptor.listen(at: path)
    var states = Client(socket: path).watch().makeAsyncIterator()
    let connection = try #require(try listener.accept())
    defer { withExtendedLifetime(connection) {} }
    try connection.write(lines.flatMap(\.line))

    #expect(try await states.next()?.fast.goal == 16 * Length.hour)
    #expect(try await states.next()?.fast.goal == 60)
  }
}

struct ClientReplyTests {
  @Test func aReplyCanBeMadeWithoutADaemon() {
    let reply = Client.Reply(rev: 7, value: "made")
    #expect(reply.rev == 7)
    #expect(reply.value == "made")
  }
}
