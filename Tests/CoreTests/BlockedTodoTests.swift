import Testing

@testable import Core

struct BlockedTodoTests {
  let bench: Bench

  /// #3 comes after #2, which comes after #1.
  init() throws {
    bench = try Bench()
    for words in ["Draft", "Review after:1 due:today", "Send after:2"] {
      try bench.type("todo", words)
    }
  }

  @Test func aBlockedTodoIsOutOfTheListAndTheDay() throws {
    #expect(try bench.listed("") == [1])
    #expect(try bench.listed("blocked") == [2, 3])
    #expect(try bench.query("today")["due"] == [])
    #expect(try bench.query("today")["dueButBlocked"] == 1)
    for search: JSON? in [nil, "e"] {
      #expect(try bench.query("todo.counts", ["search": search])["blocked"] == 2)
    }
  }

  @Test func itsSentenceNamesWhatItWaitsFor() throws {
    #expect(
      try bench.type("todo", "Bill after:3,1") == #"Added to-do #4: "Bill", after #1 and #3."#)
  }

  @Test func itAppearsOnceTheOtherIsDoneOrGone() throws {
    try bench.send("todo.update", ["id": 1, "completed": true])
    #expect(try bench.listed("blocked") == [3])
    try bench.send("todo.remove", ["id": 2])
    #expect(try bench.listed("blocked") == [])
    try bench.undo()
    #expect(try bench.listed("blocked") == [3])
  }

  @Test(arguments: [
    ("after:1", [1, 2]), ("depends:1,-2", [1]), ("after:none", []), ("after:", []),
  ])
  func anEditAddsAndDrops(words: String, numbers: [Int]) throws {
    try bench.type("todo", words, id: 3)
    #expect(try TodoDetails(json: bench.query("todo", ["id": 3])).listed.blockedBy == numbers)
  }

  @Test func otherWordsAfterTheKeyAreText() throws {
    try bench.type("todo", "Walk after:lunch")
    #expect(bench.result["text"] == "Walk after:lunch")
  }

  @Test(arguments: [
    (1, "To-do #1 cannot come after itself."),
    (3, #"That would make a circle: #3, "Send", already comes after #1, "Draft"."#),
    (9, "after: There is no to-do #9."),
  ])
  func whatCouldNeverBeDoneIsRefused(other: Int, message: String) throws {
    #expect(try bench.refusal("todo.update", ["id": 1, "after": other.json]).message == message)
  }

  @Test func anImportedCircleBlocksOnlyWhatComesAfterIt() throws {
    let ids = (0..<3).map { Identifier.derived(from: "task \($0)") }
    let tasks = zip(ids, [ids[1], ids[0], ids[0]]).map { id, other -> JSON in
      ["uuid": id.json, "description": id.json, "status": "pending", "depends": other.json]
    }
    try bench.importing(tasks.json.description)
    #expect(try bench.listed("") == [1, 4, 5])
    // An edit that leaves the circle as it is does not have to mend it.
    try bench.send("todo.update", ["id": 4, "text": "Still editable"])
  }

  @Test func aLongChainFitsTheStack() {
    let count = 100_000
    var links = Dictionary(uniqueKeysWithValues: (0..<count).map { ($0, [$0 + 1]) })
    #expect(Graph(links).withoutCycles == links)
    links[count] = [0]
    #expect(Graph(links).withoutCycles.values.allSatisfy { $0.isEmpty })
  }

  @Test func aCalendarBringsItBack() throws {
    let other = try Bench()
    try other.importing(bench.export.calendar)
    #expect(try other.listed("blocked") == [2, 3])
  }

  @Test func aBlockedTodoStillRemindsWhenItIsDue() throws {
    #expect(try bench.advance(to: "2026-03-02 09:00") == ["todo.due"])
  }
}
