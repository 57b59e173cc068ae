import Core
import Testing

/// Records and states as a program that uses Core as a library builds them.
struct LibraryTests {
  let id = "00000000-0000-4000-8000-000000000001"
  let early = Instant(seconds: 100)
  let late = Instant(seconds: 200)

  /// A to-do with the tags a and b, an entry with b, and the unused tag c.
  private func taggedState() throws -> State {
    let item = try Item(id: id, text: "Salt", created: early).alter(.tags(["a", "b"]))
    let entry = try Entry(id: id, text: "Slept", at: early).alter(.tags(["b"]))
    return try State([.add(.item(item)), .add(.entry(entry)), .add(.tag(Tag("c")))])
  }

  @Test func textIsTrimmed() throws {
    let item = try Item(id: id, text: "  Buy salt\n", created: early)
    #expect(item.text == "Buy salt")
  }

  @Test func blankTextIsRefused() throws {
    let item = try Item(id: id, text: "Buy salt", created: early)
    #expect(throws: Refusal.self) { try item.alter(.text(" \n")) }
  }

  @Test func aChangeThatChangesNothingIsNotStamped() throws {
    let item = try Item(id: id, text: "Buy salt", created: early)
    let same = try item.alter(.text("Buy salt "), .due(nil), at: late)
    #expect(same.altered == nil)
  }

  @Test func aRealChangeIsStamped() throws {
    let item = try Item(id: id, text: "Buy salt", created: early)
    let altered = try item.alter(.text("Buy tea"), .completed(true), at: late)
    #expect(altered.altered == late)
    #expect(altered.created == early)
    #expect(altered.completed)
    #expect(!item.completed)
  }

  @Test func addingNumbersRecordsAndCreatesTheirTags() throws {
    let state = try taggedState()
    #expect(state.tags.map(\.name) == ["a", "b", "c"])
    #expect(state.todos[id]?.number == 1)
  }

  @Test func anUpdateKeepsTheCreationDateAndLeavesTheOldStateAlone() throws {
    let state = try taggedState()
    let later = try state.alter(.update(.item(Item(id: id, text: "Tea", created: late))), at: late)
    #expect(later.todos[id]?.text == "Tea")
    #expect(later.todos[id]?.created == early)
    #expect(state.todos[id]?.text == "Salt")
  }

  @Test func replacingTheTagsTakesTheOthersOffEveryRecord() throws {
    let later = try taggedState().alter(.replace(.tags([Tag("a")])), at: late)
    #expect(later.todos[id]?.tags == ["a"])
    #expect(later.entries[id]?.tags == [])
    #expect(later.entries[id]?.altered == late)
  }

  @Test func aRecordIsRemovedByItsID() throws {
    let sameID = try Item(id: id, text: "Another text", created: late)
    let later = try taggedState().alter(.remove(.item(sameID)))
    #expect(later.todos.isEmpty)
  }

  @Test func aCommandIsBuiltAtRunTime() {
    var arguments = JSONObject()
    arguments["goal"] = "18h"
    #expect(Command("start", arguments: arguments) == Command("start", ["goal": "18h", "at": nil]))
  }

  @Test func timersAreEqualOnlyWithTheSameNameAndFields() throws {
    let bench = try Bench()
    #expect(bench.state.fast == State().fast)
    try bench.send(batch: [
      Command("start", ["timer": "tea", "goal": "4m"]), Command("reset", ["timer": "tea"]),
      Command("start", ["timer": "egg", "goal": "4m"]), Command("reset", ["timer": "egg"]),
    ])
    #expect(bench.state.timers["tea"] != bench.state.timers["egg"])
    try bench.send("start")
    #expect(bench.state.fast != State().fast)
  }

  @Test func fastsDifferEvenByHowAnAccentIsWritten() throws {
    let bench = try Bench()
    try bench.send("start")
    try bench.send("finish", ["note": "caf\u{E9}"])
    let composed = Array(bench.state.history)
    #expect(Array(bench.state.history) == composed)
    try bench.send("history.update", ["id": 1, "note": "cafe\u{301}"])
    #expect(Array(bench.state.history) != composed)
  }
}
