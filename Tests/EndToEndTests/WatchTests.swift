import Client
import Core
import Glibc
import Harness
import Posix
import Testing

/// Watching a part of the state, and reading it as it was.
struct WatchTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func aWatchOfWhatIsNotThereYetBeginsWithNull() throws {
    let snapshot = try sandbox.send(["watch": "/timers/tea/phase"])
    let value = try #require(snapshot.object?["value"])
    #expect(value == .null)
  }

  @Test func aWatchOutlivesItsWritingSideAndSeesOnlyItsPart() throws {
    let watcher = try sandbox.connect()
    try watcher.request(["watch": "/timers/tea/phase", "ref": 7])
    watcher.socket.endSending()

    try sandbox.send(["action": "start"])
    try sandbox.send(["action": "toggle", "timer": "tea", "goal": "4m"])

    let line = try watcher.receive()
    let expected: JSON = [
      "rev": 2,
      "cause": "toggle",
      "events": [["name": "start", "timer": "tea"]],
      "patch": [["op": "replace", "path": "", "value": "running"]],
      "ref": 7,
    ]
    #expect(line == expected)
  }

  @Test func aWatchResumesAcrossACrash() throws {
    let store = try sandbox.storeID
    try addThreeTodosAndCrash()

    let watcher = try sandbox.connect()
    let reply = try watcher.request(["watch": "/todos", "since": 1, "store": store])

    #expect(reply == ["ok": true, "rev": 1, "store": store])
    let firstMissed = try watcher.receive()
    let secondMissed = try watcher.receive()
    #expect(firstMissed["rev"] == 2)
    #expect(secondMissed["rev"] == 3)
  }

  @Test func aWatchFromAnotherStoreGetsASnapshot() throws {
    try addThreeTodosAndCrash()
    let reply = try sandbox.send(["watch": "/todos", "since": 1, "store": "other"])
    #expect(reply["value"].object?.count == 3)
  }

  @Test(arguments: [9, -1])
  func aWatchFromARevisionThatNeverWasGetsASnapshot(since: Int) throws {
    let store = try sandbox.storeID
    try addThreeTodosAndCrash()
    let reply = try sandbox.send(["watch": "/todos", "since": since.json, "store": store])
    #expect(reply["value"].object?.count == 3)
  }

  @Test func anEarlierRevisionCanBeReadAfterACrash() throws {
    try addThreeTodosAndCrash()
    let todos = try sandbox.ctl("get", "--rev", "1", "/todos").json
    let texts = todos.object?.values.map { $0["text"] }
    #expect(texts == ["a"])
  }

  @Test func aWatcherThatStopsReadingGetsASnapshotInstead() throws {
    try sandbox.send(["action": "todo.add", "text": "x"])
    let watcher = try sandbox.connect()
    var mirror = try watcher.request(["watch": ""])["value"]

    // These come to 12 MB, and a watcher may fall behind by 4 MiB.
    let updateCount = 60
    let longText = String(repeating: "x", count: 200_000)
    for round in 0..<updateCount {
      try sandbox.send(["action": "todo.update", "id": 1, "text": "\(round)\(longText)"])
    }

    var patchCount = 0
    var line = try watcher.receive()
    while let patch = line["patch"].array {
      mirror = try mirror.patched(with: patch)
      patchCount += 1
      line = try watcher.receive()
    }
    let state = try sandbox.get("")
    #expect(patchCount < updateCount / 2)
    #expect(line["rev"].int == updateCount + 1)
    #expect(line["value"] == state)
  }

  private func addThreeTodosAndCrash() throws {
    for text in ["a", "b", "c"] {
      try sandbox.send(["action": "todo.add", "text": text.json])
    }
    try sandbox.restart(SIGKILL)
  }
}
