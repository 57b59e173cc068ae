import Client
import Core
import Harness
import Posix
import Testing

/// A retag is in the middle of being stored for as long as `sqlite3` holds the database's lock.
struct LargeChangeTests {
  let sandbox: Sandbox
  let renamer: Connection
  let lock: (holder: Child, commands: Descriptor)

  init() throws {
    sandbox = try Sandbox()
    try sandbox.ctl("todo", "add", "Buy salt", "+home")
    lock = try sandbox.holdLock()
    renamer = try sandbox.connect()
    // The first reply shows that the daemon has read all three.
    let requests: [JSON] = [
      ["query": "version"], ["action": "tag.rename", "name": "home", "to": "house"],
      ["get": "/tags"],
    ]
    try renamer.socket.write(requests.flatMap(\.line))
    _ = try renamer.receive()
  }

  private func letItEnd() throws {
    try lock.commands.write(Array("ROLLBACK;\n".utf8))
  }

  @Test func othersReadTheStateFromBeforeIt() throws {
    #expect(try sandbox.get("/tags").object?.keys == ["home"])
    #expect(try sandbox.connect().query("status")["phase"] == "idle")

    try letItEnd()

    #expect(try renamer.receive()["ok"] == true)
    #expect(try sandbox.get("/tags").object?.keys == ["house"])
  }

  @Test func itsOwnClientReadsTheStateAfterIt() throws {
    try letItEnd()

    #expect(try renamer.receive()["result"]["name"] == "house")
    #expect(try renamer.receive()["value"].object?.keys == ["house"])
  }

  @Test func aWatchThatBeginsMeanwhileGetsItAsAPatch() throws {
    let watcher = try sandbox.connect()
    let snapshot = try watcher.request(["watch": "/tags"])
    #expect(snapshot["value"].object?.keys == ["home"])

    try letItEnd()

    let message = try watcher.receive()
    #expect(message["cause"] == "tag.rename")
    #expect(message["rev"].int == snapshot["rev"].int.map { $0 + 1 })
  }

  @Test func anotherChangeAndTheLogComeAfterIt() throws {
    let other = try sandbox.connect()
    let requests: [JSON] = [["action": "todo.add", "text": "Buy tea"], ["query": "log"]]
    try other.socket.write(requests.flatMap(\.line))

    try letItEnd()

    #expect(try other.receive()["rev"] == 3)
    let causes = try other.receive()["value"].array?.map { $0["cause"] }
    #expect(causes == ["todo.add", "tag.rename", "todo.add"])
  }

  @Test func theDaemonFinishesItBeforeItStops() throws {
    try sandbox.daemon.signal(Signal.terminate.number)
    #expect(try sandbox.get("/tags").object?.keys == ["home"])

    try letItEnd()

    #expect(try renamer.receive()["ok"] == true)
    #expect(try sandbox.daemon.wait() == 0)
  }
}

struct LargeJournalTests {
  @Test func aLargeChangeLeavesNoLongJournalForTheLoopToCut() throws {
    let sandbox = try Sandbox()
    try sandbox.write(Workload.todoText(lines: 20_000), to: "todo.txt")

    try sandbox.ctl("import", "todo.txt")

    let journal = try #require(try Files.status(sandbox.database + "-wal"))
    #expect(journal.size <= 4.mebibytes)
  }
}
