import Harness
import Testing

@testable import Core

/// The shortcuts that large batches and imports take, each against the plain way.
struct BulkChangeTests {
  private static let tags: [JSON] = ["a", "b", "c", "d", "\u{E9}", "e\u{301}"]

  @Test(arguments: 1...60)
  func aBatchOfTagActionsDoesWhatTheyDoOneByOne(seed: Int) throws {
    var random = Seeded(seed)
    let together = try Bench()
    let oneByOne = try Bench()
    for _ in 1...8 {
      let tags = JSON.array((1...3).map { _ in random.pick(Self.tags) })
      for bench in [together, oneByOne] {
        try bench.send("todo.add", ["text": "salt", "tags": tags])
        try bench.send("entry.add", ["text": "salt", "tags": tags])
      }
    }
    var taken: [Command] = []
    var results: [JSON] = []
    for _ in 1...12 {
      let command = Self.command(&random)
      let request = ChangeRequest(.command(command), from: .client, in: .vigil)
      guard let result = try? oneByOne.send(request) else { continue }
      taken.append(command)
      results.append(result)
    }

    let batchResults = try #require(together.send(batch: taken).array)

    #expect(batchResults.map { $0["tags"] } == results.map { $0["tags"] })
    #expect(together.state.json["tags"] == oneByOne.state.json["tags"])
    #expect(together.state.todos.map(\.tags.json) == oneByOne.state.todos.map(\.tags.json))
    #expect(together.state.entries.map(\.tags.json) == oneByOne.state.entries.map(\.tags.json))
  }

  @Test func aRenameMarksOnlyItsOwnRecordsAsAltered() throws {
    let bench = try Bench()
    try bench.send("todo.add", ["text": "salt", "tags": ["shop"]])
    try bench.send("todo.add", ["text": "bins", "tags": ["home"]])

    try bench.send(batch: [Command("tag.rename", ["name": "shop", "to": "town"])])

    #expect(bench.state.todos.filter { $0.altered != nil }.map(\.text) == ["salt"])
  }

  @Test(arguments: 1...30)
  func overlapsAreFoundAmongFastsOfAnyLength(seed: Int) throws {
    var random = Seeded(seed)
    func span() -> TimeSpan {
      let start = Instant(seconds: random.number(below: 200_000) - 100_000)
      let length = random.number(below: 1 << random.number(below: 19))
      return TimeSpan(start: start, end: start + length)
    }
    var state = State()
    for number in 1...20 {
      let span = span()
      let fast = Fast(id: Identifier.derived(from: "\(number)"), start: span.start, end: span.end)
      state.set(Fast.self, fast.key, fast.row)
    }

    for _ in 1...50 {
      let asked = span()
      let ends = state.history.filter { $0.span.overlaps(asked) }.map(\.end)
      #expect(state.firstFast(overlapping: asked) { _ in true }?.end == ends.min())
    }
  }

  @Test(arguments: [
    ("2026-03-01T10:00:00Z", "2026-03-01T10:00:59Z", 1),
    ("2026-03-01T10:00:59Z", "2026-03-01T10:01:00Z", 0),
    ("1969-03-01T10:00:01Z", "1969-03-01T10:00:59Z", 1),
  ])
  func anEntryMatchesOnlyWithinItsMinute(stored: String, incoming: String, duplicates: Int) throws {
    let bench = try Bench()
    for time in [stored, incoming] {
      let entry = try Entry(id: Identifier.derived(from: time), text: "salt", at: Instant(time))
      let entries = JSON.object(JSONObject([(entry.id, entry.json)]))
      try bench.send("import", ["records": ["entries": entries]])
    }
    #expect(bench.outcome.result.value.json["duplicates"].int == duplicates)
  }

  @Test(arguments: 1...5)
  func aRecordsTextIsThatOfItsJSON(seed: Int) throws {
    var random = Seeded(seed)
    let bench = try Bench()
    for _ in 1...200 {
      let request = Request(line: Workload.action(&random).bytes[...], from: .client, in: .vigil)
      if case .change(let change) = try request.kind.get() { _ = try? bench.send(change) }
    }

    let rows = Catalog.vigil.types.flatMap { type in bench.state.table(type).rows }
    #expect(rows.count > 1)
    for row in rows {
      #expect(row.bytes == row.json.bytes)
    }
  }

  private static func command(_ random: inout Seeded) -> Command {
    let tag = random.pick(tags)
    let other = random.pick(tags)
    let rename = Command("tag.rename", ["name": tag, "to": other])
    let kept = JSON.array(tags.filter { $0 != tag })
    return random.pick([
      rename, rename, rename, rename,
      Command("tag.add", ["name": tag]),
      Command("tag.remove", ["name": tag]),
      Command("tag.replace", ["tags": kept]),
      Command("todo.update", ["id": 1, "priority": "A"]),
      Command("todo.update", ["id": 2, "tags": [tag, other]]),
    ])
  }
}
