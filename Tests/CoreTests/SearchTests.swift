import Testing

@testable import Core

struct SearchTests {
  let bench: Bench

  init() throws {
    bench = try Bench(at: "2027-02-28 12:00")
  }

  @Test func onThisDayHasEarlierYearsAndTheLeapDay() throws {
    for time in [
      "2024-02-28 23:59", "2024-02-29 08:00", "2025-03-01 00:00", "2026-02-28 00:00",
      "2027-02-28 08:00",
    ] {
      try bench.send("entry.add", ["text": "Day", "at": bench.typed(time)])
    }
    #expect(try entries(["onThisDay": "2027-02-28"]).map(\.entry.number) == [1, 2, 4])
    #expect(try entries(["onThisDay": "2028-02-29"]).map(\.entry.number) == [2])
  }

  @Test func aHitHasOnlyItsMatchingLines() throws {
    var lines = (1...400).map { "Line \($0)" }
    lines[200] = "A cup of TEA"
    try bench.send("entry.add", ["text": lines.joined(separator: "\n\n").json])
    let excerpt = try #require(entries(["search": "tea"]).first).excerpt
    #expect(excerpt.lines == ["A cup of TEA"])
    #expect(excerpt.otherLineCount == 399)
  }

  @Test(arguments: [0, 150, 5000], ["word ", "日本"])
  func aLongLineIsCutAroundItsMatch(count: Int, filler: String) throws {
    let text =
      String(repeating: filler, count: count) + "茶" + String(repeating: filler, count: 5000 - count)
    try bench.send("entry.add", ["text": text.json])
    let line = try #require(entries(["search": "茶"]).first?.excerpt.lines.first)
    #expect(line.contains("茶"))
    #expect(line.count <= 202)
  }

  @Test func aSearchLooksThroughEveryKind() throws {
    try bench.send(
      "todo.add", ["text": "Shop", "annotations": ["Bread", "Green tea"], "tags": ["home"]])
    try bench.advance(to: "2027-02-28 13:00")
    try bench.type("entry", "Tea at noon @home.kitchen")
    try bench.type("track", "add 9:00 10:00 Tea tasting +work")
    try bench.send(
      "measurement.add",
      ["kind": "water", "value": 300, "note": "as tea", "at": bench.typed("11:00")])
    try bench.type("history", "yesterday 20:00 to 08:00")
    try bench.send("history.update", ["id": "last", "note": "Only tea"])

    #expect(
      try hits("TEA") == [
        "Fast: Only tea", "Tracked time: Tea tasting", "Water: as tea", "To-do: Shop / Green tea",
        "Entry: Tea at noon @home.kitchen",
      ])
    #expect(try hits("+home -home.kitchen") == ["To-do: Shop"])
  }

  private func entries(_ arguments: KeyValuePairs<String, JSON?>) throws -> [ListedEntry] {
    try [ListedEntry](json: bench.query("entries", arguments))
  }

  private func hits(_ words: String) throws -> [String] {
    try [SearchHit](json: bench.answer(to: words, as: "search")).map { hit in
      "\(hit.title): \(hit.excerpt.lines.joined(separator: " / "))"
    }
  }
}
