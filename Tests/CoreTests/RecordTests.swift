import Testing

@testable import Core

struct RecordTests {
  let id = "00000000-0000-4000-8000-000000000001"
  let early = Instant(seconds: 100)
  let late = Instant(seconds: 200)

  @Test func onlyARealChangeIsStamped() throws {
    let item = try Item(id: id, text: "  Buy salt\n", created: early)
    #expect(
      try item.text == "Buy salt"
        && item.alter(.text("Buy salt "), .due(nil), at: late).altered == nil)
    let altered = try item.alter(.text("Buy tea"), .completed(true), at: late)
    #expect(
      altered.altered == late && altered.created == early && altered.completed && !item.completed)
    #expect(throws: Refusal.self) { try item.alter(.text(" \n")) }
  }

  @Test func aStateIsBuiltFromChanges() throws {
    let item = try Item(id: id, text: "Salt", created: early).alter(.tags(["a", "b"]))
    let entry = try Entry(id: id, text: "Slept", at: early).alter(.tags(["b"]))
    let state = try State([.add(.item(item)), .add(.entry(entry)), .add(.tag(Tag("c")))])
    #expect(state.tags.map(\.name) == ["a", "b", "c"] && state.todos[id]?.number == 1)
    let later = try state.alter(
      .update(.item(Item(id: id, text: "Tea", created: late).alter(.tags(["a", "b"])))),
      .replace(.tags([Tag("a")])),
      at: late)
    #expect(
      later.todos[id]?.created == early && later.todos[id]?.tags == ["a"]
        && later.entries[id]?.tags == []
        && later.entries[id]?.altered == late)
    #expect(try later.alter(.remove(.item(item))).todos.isEmpty && state.todos[id]?.text == "Salt")
  }

  @Test func renamingMergesTagsOnEveryRecordInOneChange() throws {
    let bench = try Bench()
    try bench.send("todo.add", ["text": "x", "tags": ["a/b", "m~n"]])
    try bench.send("entry.add", ["text": "y", "tags": ["a/b"]])
    try bench.send("tag.rename", ["name": "a/b", "to": "m~n"])
    #expect(
      try bench.query("tags") == [["name": "m~n", "todos": 1, "entries": 1, "count": 2]]
        && bench.state.rev == 3)
    #expect(try bench.state.value(at: Pointer("/tags/m~0n/name")) == "m~n")
  }

  @Test func numbersAreNeverReused() throws {
    let bench = try Bench()
    try bench.send("todo.add", ["text": "one"])
    try bench.reduce(.revert(name: "undo", bench.step))
    try bench.send("todo.add", ["text": "two"])
    try bench.send("wipe", ["confirm": true])
    #expect(bench.state == State())
    #expect(try bench.send("todo.add", ["text": "three"])["number"] == 3)
  }

  @Test func theListIsByDueDateThenByNumber() throws {
    let bench = try Bench()
    for due in [.null, "2026-03-06", "2026-03-06T09:00:00+01:00", "2026-03-05", .null] as [JSON] {
      try bench.send("todo.add", ["text": "x", "due": due])
    }
    try bench.send("todo.update", ["id": 4, "completed": true])
    #expect(try bench.query("todos").array?.map { $0["number"] } == [3, 2, 1, 5, 4])
    try bench.send("todo.filter", ["filter": "completed"])
    #expect(try bench.query("todos").array?.count == 1)
  }

  @Test func aTodoRemindsOnceAndManyGiveOneSummary() throws {
    let bench = try Bench()
    try bench.send("todo.add", ["text": "one", "due": "2026-03-02"])
    #expect(
      try bench.advance(to: "2026-03-02 08:59") == []
        && bench.advance(to: "2026-03-02 09:00") == ["todo.due"])
    #expect(bench.state.notices.flatMap(\.buttons).map(\.label) == ["Done", "Later"])
    try bench.send("todo.update", ["id": 1, "completed": true])
    try bench.reduce(.revert(name: "undo", bench.step))
    for day in 3...5 { try bench.send("todo.add", ["text": "more", "due": "2026-03-0\(day)"]) }
    #expect(try bench.advance(to: "2026-03-09 07:00").count == 3)
    #expect(bench.state.notices.map(\.summary) == ["3 to-dos are due"])
  }

  @Test func textIsStoredExactlyAndShownHarmlessly() throws {
    let (bench, text) = (try Bench(), "a\0\u{1B}[2J\n\u{202E}b\u{9B}")
    #expect(try bench.send("todo.add", ["text": text.json])["text"] == text.json)
    #expect(
      text.sanitized == "a\u{FFFD}\u{FFFD}[2J \u{FFFD}b\u{FFFD}"
        && "<\u{338}&".escapingMarkup.isSame(as: "&lt;\u{338}&amp;"))
    #expect(
      bench.refusal("todo.add", ["text": String(repeating: "x", count: Limit.text + 1).json])?.code
        == .tooLarge)
  }

  @Test func aBatchIsAllOrNothing() throws {
    let bench = try Bench()
    let refusal = #expect(throws: Refusal.self) {
      try bench.reduce(.batch([Command("start"), Command("start")]))
    }
    #expect(refusal?.index == 1 && bench.state == State())
    try bench.reduce(.batch([Command("start"), Command("reset")]))
    #expect(bench.state.rev == 0)
  }
}
