import Harness
import Testing

@testable import Core
@testable import Daemon

struct SyncRoundTests {
  /// Adds a to-do on the laptop, and returns the name of the file that has it.
  func upload(_ text: String, in pair: Pair) async throws -> String {
    let before = Set(pair.target.names)
    try pair.laptop.send("todo.add", ["text": text.json])
    try await pair.laptop.sync()
    return try #require(Set(pair.target.names).subtracting(before).first)
  }

  @Test func anEmptiedTargetIsFilledAgain() async throws {
    let pair = try await Pair.withTodo()
    pair.target.files = [:]
    try await pair.desktop.sync()
    #expect(try await pair.group.machine("newcomer").todoTexts == ["Buy milk"])
  }

  @Test func anImportOverridesNoEditThatWaitsForItsRecord() async throws {
    let pair = try await Pair()
    let first = try await upload("Buy milk", in: pair)
    let export = pair.laptop.state
    try pair.laptop.send("todo.update", ["id": 1, "tags": ["shop"], "priority": "A"])
    try await pair.laptop.sync()
    pair.target.hidden = [first]
    try await pair.desktop.sync()
    try #require(try pair.desktop.report.details.waiting > 0)

    try pair.desktop.importing(export)
    pair.target.hidden = []
    try await pair.exchange()

    #expect(pair.laptop.state.todos.map(\.tags) == [["shop"]])
    #expect(pair.desktop.state.todos.map(\.priority) == pair.laptop.state.todos.map(\.priority))
  }

  @Test func anAlteredFileIsNamedAndBlocksNothing() async throws {
    let pair = try await Pair()
    let altered = try await upload("First", in: pair)
    _ = try await upload("Second", in: pair)
    pair.target.flipByte(in: altered)
    try await pair.desktop.sync()
    #expect(pair.desktop.todoTexts == ["Second"])
    #expect(try pair.desktop.report.details.refusedFiles.map(\.name) == [altered])
    #expect(pair.desktop.state.sync.status == .ready)
  }

  @Test func itsWriterReplacesAFileThatAnotherCannotRead() async throws {
    let pair = try await Pair()
    let altered = try await upload("First", in: pair)
    pair.target.flipByte(in: altered)
    try await pair.group.exchange(pair.desktop, pair.laptop)
    #expect(pair.desktop.todoTexts == ["First"])
    #expect(pair.target.files[altered] == nil)
  }

  @Test func aChangeToAnyByteIsRefused() throws {
    let key = try SyncKey.random()
    let file = try key.seal(SyncFile().bytes)
    for position in file.indices {
      var altered = file
      altered[position] ^= 2
      #expect(throws: TargetFile.Fault.altered) { try key.open(altered) }
    }
  }

  @Test func aFileUnderAnotherKeyIsToldApart() throws {
    let file = try SyncKey.random().seal(SyncFile().bytes)
    #expect(throws: TargetFile.Fault.otherKey) { try SyncKey.random().open(file) }
  }

  @Test func aCodeIsReadInCapitalsAndWithoutDashes() throws {
    let code = try SyncKey.random().code
    #expect(try SyncKey(code: " " + code.uppercased().replacing("-", with: "") + "\n").code == code)
  }

  @Test(arguments: [
    "", "abc", String(repeating: "g", count: 64), String(repeating: "a", count: 66),
  ])
  func whatIsNoCodeIsRefused(text: String) {
    #expect(throws: Refusal.self) { try SyncKey(code: text) }
  }

  @Test func aRoundWithNothingToDoIsOneRequest() async throws {
    let pair = try await Pair.withTodo()
    let before = pair.target.requestCount
    try await pair.laptop.sync()
    #expect(pair.target.requestCount == before + 1)
  }

  @Test func aYearOfDailyUseLeavesFewFilesAndLeavesTheLargeOneAlone() async throws {
    let pair = try await Pair { laptop, _ in
      for _ in 0..<40 {
        try laptop.send("entry.add", ["text": String(repeating: "Years ago. ", count: 4000).json])
      }
    }
    let largest = try #require(pair.target.files.max { $0.value.count < $1.value.count })
    let readBefore = pair.target.bytesRead
    var mostFiles = 0
    for _ in 0..<365 {
      for (machine, action) in [(pair.laptop, "start"), (pair.desktop, "finish")] {
        try await machine.sync()
        try machine.send(action)
        try await machine.sync()
        pair.wait(hours: 12)
        mostFiles = max(mostFiles, pair.target.files.count)
      }
    }
    try await pair.exchange()
    #expect(pair.laptop.state.history.count == 365)
    #expect(mostFiles <= Compaction.fileLimit)
    #expect(pair.target.files[largest.key] != nil)
    #expect((pair.target.bytesRead - readBefore) / 730 < 10_000)
  }

  @Test func twoMachinesThatCompactAtOnceLoseNothing() async throws {
    let pair = try await Pair()
    while pair.target.files.count < Compaction.fileLimit {
      _ = try await upload("Errand \(pair.target.files.count)", in: pair)
    }
    try await pair.desktop.sync()
    try pair.laptop.send("todo.add", ["text": "Laptop's last"])
    try pair.desktop.send("todo.add", ["text": "Desktop's last"])
    // The desktop's round falls between the laptop's upload and its compaction.
    let afterUpload = pair.target.requestCount + 3
    pair.target.beforeRequest = {
      if pair.target.requestCount == afterUpload { try await pair.desktop.sync() }
      return nil
    }
    try await pair.laptop.sync()
    let newcomer = try await pair.group.machine("newcomer")
    #expect(Set(newcomer.todoTexts) == Set(pair.laptop.todoTexts + pair.desktop.todoTexts))
  }

  // MARK: Later releases

  /// Puts a file in the target as a later release might write it.
  func write(_ lines: String..., to pair: Pair) throws {
    let text = (["{\"machines\":[],\"mood\":1}"] + lines).joined(separator: "\n")
    pair.target.files[pair.target.newName()] = try pair.group.key.seal(Array(text.utf8))
  }

  @Test func unknownKindsAndFieldsOutlastEditsAndCompaction() async throws {
    let pair = try await Pair.withTodo()
    let id = try #require(pair.laptop.state.todos.first).id
    try write(
      #"{"key":"quotes/1","writes":[{"stamp":"5-new",".text":"Carried"}]}"#,
      #"{"key":"todos/\#(id)","writes":[{"stamp":"5-new",".colour":"red","place":{"x":1}}]}"#,
      to: pair)
    try await pair.exchange()
    try pair.laptop.send("todo.update", ["id": 1, "text": "Buy oat milk"])
    try pair.laptop.send("purge", ["confirm": true])
    try await pair.laptop.sync()

    let state = try await pair.group.machine("newcomer").state
    #expect(state.json["todos"][id]["colour"] == "red")
    #expect(state.ledger["todos/" + id]?.value(of: "place") == ["x": 1])
    #expect(state.ledger["quotes/1"]?.value(of: ".text") == "Carried")
  }

  @Test func aListThatWasWrittenAsOneMemberShowsAndCanBeEdited() async throws {
    let pair = try await Pair.withTodo()
    let id = try #require(pair.laptop.state.todos.first).id
    try write(
      #"{"key":"todos/\#(id)","writes":[{"stamp":"5-old",".tags":["home","shop"]}]}"#, to: pair)
    try await pair.exchange()
    #expect(pair.desktop.state.todos[id]?.tags == ["home", "shop"])

    try pair.laptop.send("todo.update", ["id": 1, "tags": ["shop"]])
    try await pair.exchange()
    #expect(pair.desktop.state.todos[id]?.tags == ["shop"])
  }

  @Test func anUpgradeShowsTheListsAndTheStopwatchThatWereOnlyCarried() async throws {
    let pair = try await Pair.withTodo()
    try pair.laptop.send("todo.add", ["text": "Bake", "after": [1]])
    try pair.laptop.send("track.start", ["note": "Report"])
    try await pair.exchange()
    let shown = pair.desktop.state
    var blocked = try #require(shown.todos.first { !$0.after.isEmpty })
    blocked.after = []
    var earlier = Transaction(shown, at: pair.desktop.stamp())
    for entry in shown.ledger {
      earlier.put(entry)
    }
    earlier.put(blocked)
    earlier.put(GoalTimer.idleStopwatch)
    earlier.set(Variable<Int>(key: "sync.knownKinds"), to: 2)

    try pair.desktop.launch(with: earlier.state)

    #expect(pair.desktop.state.todos[blocked.id]?.after == shown.todos[blocked.id]?.after)
    #expect(pair.desktop.state.stopwatch?.note == "Report")
  }

  @Test func anImportedKindThatNeitherKnowsTravels() async throws {
    let pair = try await Pair()
    try pair.laptop.send("import", ["records": ["vigil": 1, "quotes": ["1": ["text": "Carried"]]]])
    try await pair.exchange()
    let export = try JSON(parsing: Archive.export(pair.desktop.state)[...])
    #expect(export["quotes"] == ["1": ["text": "Carried"]])
  }

  @Test func aValueThatThisReleaseCannotShowLeavesTheRecordAsItIs() async throws {
    let pair = try await Pair.withTodo()
    let item = try #require(pair.laptop.state.todos.first)
    try write(
      #"{"key":"todos/\#(item.id)","writes":[{"stamp":"5-new","repeat":{"repeat":"lunar"}}]}"#,
      to: pair)
    try await pair.exchange()
    #expect(pair.laptop.state.todos.first == item)
    #expect(try pair.laptop.report.details.waiting == 1)
  }
}
