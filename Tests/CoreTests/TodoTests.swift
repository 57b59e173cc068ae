import Testing

@testable import Core

struct TodoTests {
  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-02 07:00")
  }

  /// Adds five to-dos with various due dates, and completes the fourth.
  private func addList() throws {
    let dueDates: [JSON] = [.null, "2026-03-06", "2026-03-06T09:00:00+01:00", "2026-03-05", .null]
    for due in dueDates {
      try bench.send("todo.add", ["text": "x", "due": due])
    }
    try bench.send("todo.update", ["id": 4, "completed": true])
  }

  private func listedNumbers() throws -> [JSON]? {
    try bench.query("todos").array?.map { $0["number"] }
  }

  @Test func theListIsByDueDateThenByNumber() throws {
    try addList()
    let numbers = try listedNumbers()
    #expect(numbers == [3, 2, 1, 5, 4])
  }

  @Test func theListFollowsTheStoredFilter() throws {
    try addList()
    try bench.send("todo.filter", ["filter": "completed"])
    let numbers = try listedNumbers()
    #expect(numbers == [4])
  }

  @Test func aTodoWithOnlyADayRemindsAtNine() throws {
    try bench.send("todo.add", ["text": "one", "due": "2026-03-02"])
    let before = try bench.advance(to: "2026-03-02 08:59")
    #expect(before == [])
    let atNine = try bench.advance(to: "2026-03-02 09:00")
    #expect(atNine == ["todo.due"])
    #expect(bench.state.notices.flatMap(\.buttons).map(\.label) == ["Done", "Later"])
  }

  @Test func undoingACompletionRepeatsNoReminder() throws {
    try bench.send("todo.add", ["text": "one", "due": "2026-03-02"])
    try bench.advance(to: "2026-03-02 09:00")
    try bench.send("todo.update", ["id": 1, "completed": true])
    try bench.undo()
    let events = try bench.advance(to: "2026-03-09 07:00")
    #expect(events == [])
    #expect(bench.state.notices.isEmpty)
  }

  @Test func manyThatFallDueTogetherGiveOneNotice() throws {
    for day in 3...5 {
      try bench.send("todo.add", ["text": "more", "due": "2026-03-0\(day)"])
    }
    let events = try bench.advance(to: "2026-03-09 07:00")
    #expect(events == ["todo.due", "todo.due", "todo.due"])
    #expect(bench.state.notices.map(\.summary) == ["3 to-dos are due"])
  }

  @Test func theNoticeForSeveralStaysUntilTheLastIsDone() throws {
    for _ in 1...7 {
      try bench.send("todo.add", ["text": "chore", "due": "2026-03-03"])
    }
    try bench.advance(to: "2026-03-03 09:00")

    for number in 1...6 {
      try bench.send("todo.update", ["id": number.json, "completed": true])
    }
    #expect(bench.state.notices.count == 1)
    try bench.send("todo.update", ["id": 7, "completed": true])
    #expect(bench.state.notices.isEmpty)
  }

  @Test func anUnansweredReminderFollowsAChangeOfText() throws {
    try bench.send("todo.add", ["text": "one", "due": "2026-03-02"])
    try bench.advance(to: "2026-03-02 09:00")

    try bench.send("todo.update", ["id": 1, "text": "two"])

    #expect(bench.state.notices.map(\.summary) == ["two"])
  }

  @Test func aClickOnAReminderIsLaterAndItsTextNamesTheCommand() throws {
    try bench.send("todo.add", ["text": "one", "due": "2026-03-02"])
    try bench.advance(to: "2026-03-02 09:00")

    let notice = try #require(bench.state.notices.first)
    #expect(notice.buttons.filter(\.isDefault).map(\.label) == ["Later"])
    #expect(notice.hints.map(\.request) == [["action": "todo.update", "id": 1, "completed": true]])
  }

  @Test func theLaterButtonRemindsAgainInAnHour() throws {
    try bench.send("todo.add", ["text": "one", "due": "2026-03-02"])
    try bench.advance(to: "2026-03-02 09:00")
    try bench.press("Later")
    let before = try bench.advance(to: "2026-03-02 09:59")
    #expect(before == [])
    let later = try bench.advance(to: "2026-03-02 10:00")
    #expect(later == ["todo.due"])
  }

  @Test func renamingMergesTagsOnEveryRecordInOneChange() throws {
    try bench.send("todo.add", ["text": "x", "tags": ["a/b", "m~n"]])
    try bench.send("entry.add", ["text": "y", "tags": ["a/b"]])
    try bench.send("tag.rename", ["name": "a/b", "to": "m~n"])
    let tags = try bench.query("tags")
    #expect(tags == [["name": "m~n", "todos": 1, "entries": 1, "count": 2]])
    #expect(bench.state.rev == 3)
  }

  @Test func aTagsNameIsEscapedInItsPointer() throws {
    try bench.send("tag.add", ["name": "m~n"])
    let pointer = try Pointer("/tags/m~0n/name")
    #expect(bench.state.value(at: pointer) == "m~n")
  }
}
