import Client
import Core
import Harness
import Posix
import Testing

/// Reads that are too long for the daemon's own thread.
struct LongReadTests {
  static let todoCount = 5000
  static let longReads: [JSON] = [
    ["query": "export"],
    ["query": "todos", "search": "errand"],
    ["get": "/todos"],
    ["get": "", "rev": 1],
    ["watch": ""],
  ]

  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    let add: JSON = ["action": "todo.add", "text": "An errand in town"]
    try sandbox.send(["batch": .array(Array(repeating: add, count: Self.todoCount))])
  }

  /// The version's reply shows that the daemon has taken up the read which came with it.
  @Test(arguments: longReads)
  func anotherClientIsAnsweredMeanwhile(read: JSON) throws {
    let other = try sandbox.connect()
    try eventually {
      let reader = try sandbox.connect()
      try reader.socket.write((["query": "version"] as JSON).line + read.line)
      let version = try reader.receive()
      _ = try other.query("status")
      let hasMore = try reader.socket.wait(for: .readable, milliseconds: 0)
      return version["ok"] == true && !hasMore
    }
  }

  @Test func repliesKeepTheirOrderAndEachReadSeesWhatCameBefore() throws {
    let requests = (1...20).flatMap { round -> [JSON] in
      [
        ["action": "todo.add", "text": "salt", "ref": "add \(round)"],
        ["query": "todos", "search": "salt", "ref": "search \(round)"],
        ["query": "status", "ref": "status \(round)"],
        ["get": "/todos", "rev": 999, "ref": "refused \(round)"],
      ]
    }

    let replies = try sandbox.connect().pipeline(requests)

    #expect(replies.map { $0["ref"] } == requests.map { $0["ref"] })
    #expect(replies.compactMap { $0["value"].array?.count } == Array(1...20))
    #expect(replies.count { $0["error"]["code"] == "not_found" } == 20)
  }

  @Test func aWatchThatBeginsAmidChangesMissesNone() throws {
    let writer = try sandbox.spawn(["sh", "-c", "while ctl todo add salt; do :; done"])
    try eventually { writer.lines.count > 1 }
    let watcher = try sandbox.connect()

    let first = try Int(json: watcher.request(["watch": "/todos"])["rev"])
    let later = try (1...30).map { _ in try watcher.receive()["rev"].int }

    #expect(later == (1...30).map { first + $0 })
  }

  @Test func moreReadersThanThreadsAreAllAnswered() throws {
    let readers = try (1...12).map { _ in try sandbox.connect() }
    for reader in readers {
      try reader.socket.write((["get": "/todos"] as JSON).line)
      reader.socket.endSending()
    }

    for reader in readers {
      #expect(try reader.receive()["value"].object?.count == Self.todoCount)
    }
  }

  @Test func readersThatHangUpLeaveNothingBehind() throws {
    for _ in 1...12 {
      try sandbox.connect().socket.write((["query": "export"] as JSON).line)
    }

    try eventually(equals: 1) { try sandbox.health["connections"].int }
    try eventually(equals: 1) { try sandbox.daemon.figure("Threads") }
    #expect(try sandbox.records("/todos").count == Self.todoCount)
  }
}
