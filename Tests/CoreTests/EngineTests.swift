import Testing

@testable import Core

/// What the engine does for every feature: batches, numbers, wipes and text.
struct EngineTests {
  let bench: Bench

  init() throws {
    bench = try Bench()
  }

  @Test func aRefusedBatchChangesNothing() {
    let refusal = #expect(throws: Refusal.self) {
      try bench.send(batch: [
        Command("start"), Command("todo.add", ["text": "x"]), Command("start"),
      ])
    }
    #expect(refusal?.index == 2)
    #expect(StoreState(bench.state) == StoreState())
  }

  @Test func aBatchThatCancelsItselfOutIsNoRevision() throws {
    try bench.send(batch: [Command("start"), Command("reset")])
    #expect(bench.state.rev == 0)
  }

  @Test func aWholeImportMayBePartOfABatch() throws {
    let records: JSON = ["tags": ["home": ["name": "home"]]]
    try bench.send(batch: [Command("import", ["records": records]), Command("start")])
    #expect(bench.events == ["import", "start"])
  }

  @Test func aNumberIsNotGivenAgainAfterAnUndo() throws {
    try bench.send("todo.add", ["text": "one"])
    try bench.undo()
    let added = try bench.send("todo.add", ["text": "two"])
    #expect(added["number"] == 2)
  }

  @Test func aNumberIsNotGivenAgainAfterAWipe() throws {
    try bench.send("todo.add", ["text": "one"])
    try bench.send("wipe", ["confirm": true])
    #expect(bench.state == State())
    let added = try bench.send("todo.add", ["text": "two"])
    #expect(added["number"] == 2)
  }

  @Test func aTestStoreTellsStatesApartByTheirBookkeeping() throws {
    try bench.send("todo.add", ["text": "one"])
    try bench.undo()
    #expect(bench.state == State())
    #expect(StoreState(bench.state) != StoreState())
  }

  @Test func onlyUserDataCallsForANewCloudCopy() throws {
    try bench.configure("[cloud]\nurl = http://dav/vigil\nauto = 5m")
    try bench.send("weather.place", ["name": "Bern"])
    #expect(bench.state[CloudBooks.dueAt] == nil)
    try bench.send("entry.add", ["text": "Slept well"])
    #expect(bench.state[CloudBooks.dueAt] == bench.now + 5 * Length.minute)
  }

  @Test func tagsAndAFilterAloneLeaveAStoreEmpty() throws {
    try bench.send("tag.add", ["name": "home"])
    try bench.send("todo.filter", ["filter": "active"])
    #expect(!bench.state.hasContent)
    try bench.send("start")
    #expect(bench.state.hasContent)
  }

  @Test func textIsStoredExactly() throws {
    let text = "a\0\u{1B}[2J\n\u{202E}b\u{9B}"
    let added = try bench.send("todo.add", ["text": text.json])
    #expect(added["text"] == text.json)
  }

  @Test func controlCharactersAreNotShown() {
    #expect("a\0\u{1B}[2J\n\u{202E}b\u{9B}".sanitized == "a\u{FFFD}\u{FFFD}[2J \u{FFFD}b\u{FFFD}")
  }

  @Test func anAccentDoesNotHideMarkup() {
    #expect("<\u{338}&".escapingMarkup.isSame(as: "&lt;\u{338}&amp;"))
  }

  @Test func textPastTheLimitIsRefused() throws {
    let text = String(repeating: "x", count: Limit.text + 1)
    let refusal = try bench.refusal("todo.add", ["text": text.json])
    #expect(refusal.code == .tooLarge)
  }
}
