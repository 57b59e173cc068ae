import Client
import Core
import Harness
import Posix
import Testing

/// Clients that are too many, too fast or too slow cost the others nothing.
struct ClientPressureTests {
  private static let connectionLimit = 1024
  private static let tenYearsOfFasts = 3650

  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox.withCappedMemory()
  }

  @Test func aThousandWatchersWhoStoppedReadingCostLittle() throws {
    let watchers = try leaveAThousandWatchersBehind()
    try sandbox.expectHealthy()

    let snapshot = try #require(watchers.last).receive()
    #expect(snapshot["value"]["history"].object?.count == Self.tenYearsOfFasts)
  }

  @Test func connectionsBeyondTheLimitAreRefusedUntilOthersLeave() throws {
    var clients = try leaveAThousandWatchersBehind()
    clients += try connect(count: Self.connectionLimit - clients.count)

    let version = try #require(clients.last).query("version")
    #expect(version["protocol"] == 1)
    for _ in 0..<100 {
      let refusal = try sandbox.sendRefused(["get": ""])
      #expect(refusal.message.contains("\(Self.connectionLimit) connections"))
    }

    clients = []
    try sandbox.expectHealthy()
  }

  @Test func floodersAndADripDelayNobody() throws {
    try Workload.fill(sandbox, fasts: 100, todos: 0, entries: 0)
    // Flooders ask a lot, and read none of the replies.
    let flooders = try connect(count: 12)
    let queriesAndNonsense = String(repeating: "{\"query\":\"history\"}\nx\n", count: 1000)
    for flooder in flooders {
      try stuff(flooder, with: queriesAndNonsense, times: 100)
    }
    // Hoarders send most of the longest line that is allowed, and never end it.
    let hoarders = try connect(count: 30)
    let spaces = String(repeating: " ", count: 1.mebibytes)
    for hoarder in hoarders {
      try stuff(hoarder, with: spaces, times: 15)
    }

    let drip = try sandbox.connect()
    let request: JSON = ["get": "/filter"]
    for byte in request.line {
      try drip.socket.write([byte])
      try sandbox.send(["action": "toggle"])
    }

    let reply = try drip.receive()
    #expect(reply["value"] == "all")
    try sandbox.expectHealthy()
    withExtendedLifetime((flooders, hoarders)) {}
  }

  @Test func runningOutOfDescriptorsIsSaidAndPasses() throws {
    let earlyClient = try sandbox.connect()
    try earlyClient.request(["action": "toggle"])
    // The first change makes a backup on another thread, which needs descriptors too.
    try eventually(equals: 1) { try sandbox.daemon.figure("Threads") }
    try sandbox.run(["prlimit", "--pid", String(sandbox.daemon.id), "--nofile=40:40"])

    var lateClients = try connect(count: 200)
    let refusal = try #require(lateClients.last).receive()
    let message = try #require(refusal["error"]["message"].string)
    #expect(message.contains("descriptors"))
    let reply = try earlyClient.request(["action": "toggle"])
    #expect(reply["rev"] == 2)

    lateClients = []
    try sandbox.expectHealthy()
  }

  private func connect(count: Int) throws -> [Connection] {
    try (0..<count).map { _ in try sandbox.connect() }
  }

  /// Connects watchers of a large store that never read, and makes many small and large changes.
  private func leaveAThousandWatchersBehind() throws -> [Connection] {
    try Workload.fill(sandbox, fasts: Self.tenYearsOfFasts, todos: 1, entries: 0)
    let watchers = try connect(count: 1000)
    let watch: JSON = ["watch": ""]
    for watcher in watchers {
      try watcher.socket.write(watch.line)
    }
    // Connections are not served in any order, so the changes could come before this snapshot.
    let last = try #require(watchers.last)
    try eventually { try last.socket.wait(for: .readable, milliseconds: 0) }

    let toggle: JSON = ["action": "toggle", "timer": "tea", "goal": "1h"]
    try sandbox.connect().pipeline(Array(repeating: toggle, count: 10_000))
    let longText = String(repeating: "x", count: 100_000)
    for round in 0..<100 {
      try sandbox.send(["action": "todo.update", "id": 1, "text": "\(round)\(longText)"])
    }
    return watchers
  }

  /// Sends a text that many times, or until the daemon takes no more.
  private func stuff(_ connection: Connection, with text: String, times: Int) throws {
    let patienceInMilliseconds = 300
    let bytes = Array(text.utf8)
    for _ in 0..<times {
      var rest = bytes[...]
      while !rest.isEmpty {
        let hasRoom = try connection.socket.wait(
          for: .writable, milliseconds: patienceInMilliseconds)
        guard hasRoom, let sent = connection.send(rest) else { return }
        rest.removeFirst(sent)
      }
    }
  }
}
