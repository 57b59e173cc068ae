import Testing

@testable import Core

/// Actions that say what is to change, so that no client has to write back what it has read.
struct PartialEditTests {
  let bench: Bench

  init() throws {
    bench = try Bench()
  }

  @Test(arguments: ["todo", "entry"])
  func addingAndRemovingTagsLeavesTheOthers(noun: String) throws {
    try bench.send("\(noun).add", ["text": "Salt", "tags": ["a", "b"]])
    let result = try bench.send(
      "\(noun).update", ["id": 1, "addTags": ["c", "b"], "removeTags": ["a", "x"]])
    #expect(result["tags"] == ["b", "c"])
    #expect(bench.state.tags.map(\.name) == ["a", "b", "c"])
  }

  @Test func wordsBecomeTagsOnlyWhenAsked() throws {
    #expect(try bench.send("entry.add", ["text": "Slept @well"])["tags"] == [])
    #expect(try bench.send("entry.update", ["id": 1, "findTags": true])["tags"] == ["well"])
    let added = try bench.send("entry.add", ["text": "A @walk.", "tags": ["x"], "findTags": true])
    #expect(added["tags"] == ["x", "walk"])
  }

  @Test func tagsComeAndGoWithTheWordsOfANewText() throws {
    try bench.send("entry.add", ["text": "@a @b", "tags": ["own"]])
    let first = try bench.send("entry.update", ["id": 1, "text": "@a @c", "findTags": true])
    #expect(first["tags"] == ["own", "a", "c"])
    let second = try bench.send("entry.update", ["id": 1, "text": "@c", "findTags": true])
    #expect(second["tags"] == ["own", "c"])
  }

  @Test func aWordThatStaysDoesNotBringBackARenamedTag() throws {
    try bench.send("entry.add", ["text": "@helth", "findTags": true])
    try bench.send("tag.rename", ["name": "helth", "to": "health"])
    let result = try bench.send("entry.update", ["id": 1, "text": "@helth too", "findTags": true])
    #expect(result["tags"] == ["health"])
  }

  @Test(arguments: ["todo", "entry"])
  func aTextThatHasChangedSinceItWasReadIsNotOverwritten(noun: String) throws {
    try bench.send("\(noun).add", ["text": "Theirs"])
    let read: JSON = ["text": "First"]
    let refusal = try bench.refusal("\(noun).update", ["id": 1, "text": "Mine", "replaces": read])
    #expect(refusal.code == .conflict)
    try bench.send(
      "\(noun).update", ["id": 1, "text": "Theirs", "addTags": ["a"], "replaces": read])
    let result = try bench.send(
      "\(noun).update", ["id": 1, "text": "Mine", "replaces": ["text": "Theirs"]])
    #expect(result["text"] == "Mine")
  }

  @Test func aMemberThatWasLeftOutWasReadAsNull() throws {
    try bench.send("todo.add", ["text": "Salt"])
    try bench.send(
      "todo.update", ["id": 1, "annotations": ["a"], "replaces": ["annotations": .null]])
    let refusal = try bench.refusal(
      "todo.update", ["id": 1, "annotations": ["b"], "replaces": ["annotations": .null]])
    #expect(refusal.code == .conflict)
    #expect(
      try bench.refusal("todo.update", ["id": 1, "replaces": ["txet": ""]]).code == .invalidArgument
    )
  }

  @Test(arguments: ["finish", "save", "reset", "adjust"])
  func anActionForOneRunNeverTouchesAnother(action: String) throws {
    let goal: JSON? = action == "adjust" ? "18h" : nil
    let first = try bench.send("start")["run"]
    try bench.send("finish", ["run": first])
    let second = try bench.send("start")["run"]
    #expect(try bench.refusal(action, ["run": first, "goal": goal]).code == .conflict)
    try bench.send(action, ["run": second, "goal": goal])
    #expect(bench.events.contains(action))
  }

  @Test func aRecordIsReadByNumberIdOrName() throws {
    let todo = try bench.send("todo.add", ["text": "Salt", "tags": ["shop"]])
    for id in [1, "#1", "last", todo["id"]] {
      #expect(try bench.query("record", ["kind": "todos", "id": id]) == todo)
    }
    #expect(try bench.query("record", ["kind": "tags", "id": "shop"]) == ["name": "shop"])
    let refusal = #expect(throws: Refusal.self) {
      try bench.query("record", ["kind": "todos", "id": 2])
    }
    #expect(refusal?.code == .notFound)
  }

  @Test func lastCanBeNarrowedToAGroup() throws {
    try bench.send("measurement.add", ["kind": "weight", "value": 80])
    try bench.send("measurement.add", ["kind": "water", "value": 250])
    #expect(
      try bench.query("record", ["kind": "measurements", "id": "last", "of": "weight"])["number"]
        == 1)
    try bench.send("todo.add", ["text": "Bins", "repeat": "weekly"])
    try bench.send("todo.update", ["id": 1, "completed": true])
    #expect(try bench.query("record", ["kind": "todos", "id": "last"])["number"] == 2)
    #expect(
      try bench.query("record", ["kind": "todos", "id": "last", "of": "completed"])["number"] == 1)
  }
}
