import Testing

@testable import Core

struct NestedTagTests {
  let bench: Bench

  init() throws {
    bench = try Bench()
    for tags: JSON in [["work"], ["work.acme"], ["work.acme.billing", "work"], ["workshop"]] {
      try bench.send("todo.add", ["text": "Task", "tags": tags])
    }
  }

  @Test(arguments: [
    ("+work", [1, 2, 3]), ("+WORK", [1, 2, 3]), ("project:work", [1, 2, 3]),
    ("+work.acme", [2, 3]),
    ("-work", [4]), ("+work -work.acme", [1]), ("pro:work project.not:work.acme", [1]),
    ("+acme", []), ("+work.", []),
  ])
  func aFilterFindsNestedTags(filter: String, numbers: [Int]) throws {
    #expect(try bench.listed(filter) == numbers)
  }

  @Test func aRecordCountsOnceForEachParent() throws {
    try bench.send("entry.add", ["text": "Met @home.garden.", "findTags": true])
    let counts = try [TagUsage](json: bench.query("tags")).map { "\($0.name) \($0.count)" }
    #expect(
      counts == [
        "home 1", "home.garden 1", "work 3", "work.acme 2", "work.acme.billing 1", "workshop 1",
      ])
  }

  @Test(arguments: [
    ("work", "job", ["job", "job.acme", "job.acme.billing", "workshop"]),
    ("Work.Acme", "acme", ["acme", "acme.billing", "work", "workshop"]),
    ("work", "Work", ["Work", "Work.acme", "Work.acme.billing", "workshop"]),
    ("work", "work.acme", ["work.acme", "work.acme.billing", "workshop"]),
    ("work.acme", "work", ["work", "work.billing", "workshop"]),
  ])
  func aRenameMovesNestedTags(old: String, new: String, names: [String]) throws {
    try bench.send("tag.rename", ["name": old.json, "to": new.json])
    #expect(bench.state.tags.map(\.name) == names)
    #expect(Set(bench.state.todos.flatMap(\.tags)) == Set(names))
  }

  @Test func aParentThatIsNoTagCanBeRenamed() throws {
    try bench.send("tag.remove", ["name": "Work"])
    try bench.send("tag.rename", ["name": "work", "to": "job"])
    #expect(bench.state.tags.map(\.name) == ["job.acme", "job.acme.billing", "workshop"])
  }

  @Test func aTypedTagTakesTheStoredSpelling() throws {
    try bench.type("todo", "Plan +Work +New +new")
    #expect(bench.result["tags"] == ["work", "New"])
    try bench.type("todo", "+NEW -WORKSHOP", id: 4)
    #expect(bench.result["tags"] == ["New"])
    try bench.type("entry", "At @Work.Acme.")
    #expect(bench.result["tags"] == ["work.acme"])
  }

  @Test func aProjectIsATagOfANewTodo() throws {
    #expect(try bench.type("todo", "Plan project:Work") == #"Added to-do #5: "Plan" +work."#)
  }

  @Test func aFilterThatOnlyTaskwarriorHasIsRefused() {
    #expect(throws: Refusal.self) { try bench.listed("due.before:friday") }
  }

  @Test func aWholeListOfTagsIsStoredAsItIsSent() throws {
    #expect(try bench.send("todo.add", ["text": "Plan", "tags": ["Work"]])["tags"] == ["Work"])
  }
}
