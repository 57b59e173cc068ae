import Testing

@testable import Core

/// Waiting, the order of a list, and what narrows one. It is Monday 2 March 2026, at 07:00.
struct TodoQueryTests {
  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-02 07:00")
  }

  @Test func aWaitingToDoAppearsAtItsMidnight() throws {
    try bench.send("todo.add", ["text": "x", "wait": "2026-03-04"])
    #expect(try bench.advance(to: "2026-03-03 23:59") == [])
    #expect(try numbers() == [])
    #expect(try bench.advance(to: "2026-03-04 00:00") == ["todo.ready"])
    #expect(try numbers() == [1])
  }

  @Test func aWatcherOfTheToDosHearsThatOneAppeared() throws {
    try bench.send("todo.add", ["text": "x", "wait": "2026-03-04"])
    try bench.advance(to: "2026-03-04 00:00")
    #expect(try bench.outcome.revision?.message(for: Pointer("/todos"), in: .vigil) != nil)
  }

  @Test(arguments: [["completed": true], ["wait": .null], ["wait": "2026-03-01"]] as [JSON])
  func aWaitThatIsOverSetsNoAlarm(change: JSON) throws {
    try bench.send("todo.add", ["text": "x", "wait": "2026-03-04"])
    let arguments = try #require(change.with("id", 1).object)
    try bench.send(batch: [Command("todo.update", arguments: arguments)])
    #expect(bench.state.nextAlarm(in: bench.zone) == nil)
  }

  @Test func aWaitingToDoIsCountedApart() throws {
    try bench.send("todo.add", ["text": "x", "wait": "2026-03-04"])
    try bench.send("todo.add", ["text": "x", "wait": "2026-03-02"])
    let expected: JSON = ["open": 1, "waiting": 1, "completed": 0, "filter": "all"]
    #expect(try bench.query("todo.counts") == expected)
    #expect(try bench.query("todo.counts", ["search": "x"]) == expected)
  }

  @Test func aToDoThatIsPutOffRemindsAgainWhenItAppears() throws {
    try bench.send("todo.add", ["text": "x", "due": "2026-03-02"])
    try bench.advance(to: "2026-03-02 09:00")
    try bench.send("todo.update", ["id": 1, "wait": "2026-03-04"])
    #expect(bench.state.notices.isEmpty)
    #expect(try bench.advance(to: "2026-03-04 09:00") == ["todo.ready", "todo.due"])
  }

  @Test func theListGoesByDueDateThenPriority() throws {
    let todos: [(due: JSON, priority: JSON)] = [
      (.null, .null), (.null, "Z"), (.null, "A"), ("2026-03-05", .null), ("2026-03-05", "B"),
      ("2026-03-04", "C"), ("9999-12-31", "Z"), ("0001-01-01", .null),
    ]
    for todo in todos {
      try bench.send("todo.add", ["text": "x", "due": todo.due, "priority": todo.priority])
    }
    #expect(try numbers() == [8, 6, 5, 4, 7, 3, 2, 1])
  }

  @Test(
    arguments: [
      (["overdue": true], [1, 2]),
      (["dueFrom": "2026-03-02", "dueBy": "2026-03-02"], [2, 3]),
      (["hasDue": false], [4]),
      (["priorities": ["a", "B"]], [1, 3]),
      (["priorities": [""]], [2, 4]),
      (["withoutTags": ["home"]], [2, 4]),
      (["tags": ["home"], "overdue": true, "priorities": ["A"]], [1]),
      (["repeats": true], [4]),
      (["search": "COARSE"], [4]),
      (["waiting": "only"], [5]),
      (["waiting": "included", "hasDue": false], [4, 5]),
    ] as [(JSON, [Int])])
  func conditionsCombine(arguments: JSON, expected: [Int]) throws {
    try bench.send(
      "todo.add", ["text": "x", "due": "2026-03-01", "priority": "A", "tags": ["home"]])
    try bench.send("todo.add", ["text": "x", "due": "2026-03-02T06:00:00+01:00"])
    try bench.send(
      "todo.add", ["text": "x", "due": "2026-03-02", "priority": "B", "tags": ["home"]])
    try bench.send(
      "todo.add", ["text": "x", "repeat": "daily", "annotations": ["the coarse kind"]])
    try bench.send("todo.add", ["text": "x", "wait": "2026-04-01"])
    #expect(try numbers(arguments) == expected)
  }

  private func numbers(_ arguments: JSON = [:]) throws -> [Int] {
    let command = Command("todos", arguments: try #require(arguments.object))
    return try [Item](json: bench.query(command)).map(\.number)
  }
}

struct CompletedFilterTests {
  @Test(arguments: [
    ("done:week", [3, 2]), ("done:last week", [1]), ("done:today", [3]), ("done:monday", [2]),
    ("done:feb 1 to mar 2 Salt", [2, 1]), ("done:2025", []),
  ])
  func itListsWhatWasCompletedThen(filter: String, numbers: [Int]) throws {
    let bench = try Bench(at: "2026-03-01 12:00")
    for time in ["2026-03-01 23:59", "2026-03-02 00:00", "2026-03-04 12:00"] {
      try bench.advance(to: time)
      try bench.send("todo.add", ["text": "Salt", "completed": true])
    }
    try bench.send("todo.add", ["text": "Salt that is still open"])
    #expect(try bench.listed(filter) == numbers)
  }
}
