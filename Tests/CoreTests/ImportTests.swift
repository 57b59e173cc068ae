import Harness
import Testing

@testable import Core

struct ImportTests {
  let bench: Bench

  init() throws { bench = try Bench(at: "2026-12-25 12:00") }

  private func sample(_ name: String) throws -> String {
    try Project.text("Tests/Fixtures/Imports/" + name)
  }

  @Test(arguments: [
    ("zero-biodata.json", [4, 1, 1, 325_220, 3]), ("zero.csv", [3, 1, 0, 261_600, 0]),
    ("fasttrack-old.csv", [2, 0, 0, 115_200, 0]),
    ("fasttrack.csv", [2, 0, 0, 118_800, 0]), ("sunrise.json", [1, 0, 0, 59400, 1]),
    ("fasttimes.json", [2, 0, 0, 97200, 0]),
    ("timewarrior.json", [6, 1, 0, 421_800, 0]),
  ])
  func readsEachFastingApp(name: String, expected: [Int]) throws {
    let (file, result) = try bench.importing(sample(name)) { $0.tag = "fast" }
    let stats = try bench.query("stats")
    #expect(
      [
        result["added"].int, file.skipped.count, result["overlaps"].int, stats["totalSeconds"].int,
        stats["goalsMet"].int,
      ] == expected)
    let again = try bench.importing("\u{FEFF}" + sample(name).replacing("\n", with: "\r\n")) {
      $0.tag = "fast"
    }.result
    #expect(again["added"] == 0 && again["duplicates"].int == expected[0] && bench.state.rev == 1)
  }

  @Test(arguments: [
    "My fasts\n\nSTART;END;Goal (hours)\n13.01.2026 20:00;14.01.2026 12:00;16,0\n;;\n",
    "Start Date\tStart Time\tEnd Date\tEnd Time\tGoal\n1/13/26\t8:00 PM\t1/14/26\t12:00 PM\t16:8",
    "sep=|\nstart|end|goal\rJan 13, 2026 8pm|Wed 14 January 2026 12:00|57600",
    "start,end,goal (min)\n46035.8333333333,46036.5,960",
    "start,end,goal\n２０２６-01-13 20:00,2026-01-14 12:00,16:00:00",
    "Start;End;Duration (s);Goal\n2026-01-13 20:00;2026-01-14 12:00;57.600;960",
    "start,hours,goal\n2026-01-13 20:00,16 h,16:08",
    "```json\n[{\"startTime\":1768330800,\"endTime\":1768388400,\"targetDuration\":57600000}]\n```",
    "date, start, end, goal\n2026/01/13, 20:00, 12:00, \"16h\"",
  ])
  func readsATableAsPeopleSaveIt(text: String) throws {
    #expect(try bench.importing(text).file.skipped == [])
    #expect(
      bench.state.history.map { "\($0.start) \($0.length) \($0.meetsGoal)" } == [
        "2026-01-13T19:00:00Z 57600 true"
      ])
  }

  @Test func doubtIsNamedWithTheFlagThatSettlesIt() throws {
    let text = "start,end\n03/04/2025 20:00,04/04/2025 12:00"
    #expect(
      #expect(throws: Refusal.self) { try bench.importing(text) }?.message.contains("--dates")
        == true)
    #expect(
      #expect(throws: Refusal.self) { try bench.importing(sample("timewarrior.json")) }?.message
        .contains("--tag")
        == true)
    try bench.importing(text) { $0.dateOrder = .dayFirst }
    #expect(bench.state.lastFast?.length == 57600)
  }

  @Test(arguments: [
    "2025-03-01 20:00,2025-03-02 12:00", "Beginn;Ende\n2025-03-01 20:00;2025-03-02 12:00",
    "# Vigil\n## To-dos\n- [ ] Salt +shop",
    "start,end,note\n2025-03-01 20:00,2025-03-02 12:00,\"open\n2025-03-02 20:00,2025-03-03 12:00,\"fine\"",
  ])
  func whatWouldBeMisreadIsRefused(text: String) {
    #expect(throws: Refusal.self) { try bench.importing(text) }
  }

  @Test func aBadGoalCostsOnlyItselfAndTheRunningFastCountsAsAnOverlap() throws {
    try bench.send("start", ["at": bench.typed("10h ago")])
    let (file, result) = try bench.importing(
      "start,end,goal\n2026-12-25 03:00,2026-12-25 05:00,soon\n0205-01-01 10:00,2025-01-02 10:00,-")
    #expect(
      result["added"] == 1 && result["overlaps"] == 1 && file.remarks.count == 1
        && file.skipped[0].contains("year"))
  }

  @Test func aNumberComesBackOnlyToItsOwnRecord() throws {
    let other = try Bench()
    for store in [bench, other] {
      try store.send("todo.add", ["text": store === bench ? "mine" : "theirs"])
    }
    let exports = [other, bench].map { $0.state.json.description }
    try bench.send("wipe", ["confirm": true])
    for export in exports { try bench.importing(export) }
    #expect(
      try bench.state.find(Item.self, "#1").text == "mine"
        && bench.state.find(Item.self, "2").text == "theirs")
  }

  @Test func eachSkippedRowIsNamed() throws {
    let file = try bench.importing(
      "start,end\nnever,2026-01-01 10:00\n\n2026-01-02 10:00,2026-01-01 10:00\n2026-01-03 10:00,\n2025-10-26 02:30,2025-10-26 20:00"
    ).file
    #expect(
      file.skipped.map { $0.prefix(6) } == ["line 2", "line 4", "line 5"]
        && file.skipped[2].contains("ctl send start at="))
    #expect(file.remarks.count == 1 && file.rows.count == 1)
  }

  @Test func readsTaskwarriorTodoTextAndJrnl() throws {
    try bench.importing(sample("todo.txt"))
    #expect(bench.state.todos.count == 4 && bench.state.tags.map(\.name) == ["health", "phone"])
    #expect(
      try bench.state.find(Item.self, "1").priority == "A"
        && bench.state.find(Item.self, "2").completed)
    #expect(try bench.importing(sample("taskwarrior.json")).result["added"] == 4)
    let task = try bench.state.find(Item.self, "5")
    #expect(
      try task.due == Day("2026-12-26") && task.dueAt == nil && task.annotations == ["no sugar"]
        && task.priority == "H"
    )
    try bench.importing(sample("journal.jrnl"))
    #expect(
      try bench.state.entries.count == 2
        && bench.state.find(Entry.self, "1").text.hasSuffix("[1] a footnote, not a new entry"))
  }

  @Test func todoTextImportsAgainUnchanged() throws {
    for name in ["todo.txt", "taskwarrior.json"] { try bench.importing(sample(name)) }
    try bench.importing("Call +mom about rec:1w @phone k:v\nsame\nsame")
    for text in [
      "x marks", "(A) no", "two\nlines", "+1 to 50% due:2026-01-01", "a  b enc:percent", "+only",
      "@a%25",
    ] {
      try bench.send("todo.add", ["text": text.json, "tags": ["with space"]])
    }
    let (text, other) = (try bench.export.todoText, try Bench(at: "2026-12-25 12:00"))
    try other.importing(text)
    #expect(try other.export.todoText == text && text.contains("Call +mom about rec:1w k:v @phone"))
    #expect(
      try other.query("todos").array?.map { $0["text"] }
        == bench.query("todos").array?.map { $0["text"] })
    #expect(try bench.importing(text).result["added"] == 0)
  }

  @Test func theJSONExportLosesNothingInAnotherZone() throws {
    for name in ["zero-biodata.json", "taskwarrior.json", "journal.jrnl"] {
      try bench.importing(sample(name))
    }
    try bench.send("todo.remove", ["id": 2])
    try bench.send("start", ["goal": "20h"])
    try bench.send("tag.add", ["name": "unused"])
    try bench.send("todo.filter", ["filter": "active"])
    let other = try Bench(at: "2026-12-25 12:00")
    other.zone = Zone { _ in -28800 }
    try other.importing(
      String(decoding: Archive.export(state: bench.state.json.bytes), as: UTF8.self))
    #expect(other.state == bench.state)
  }

  @Test(arguments: ["=1+1", "+a", "-a", "@a", "'=a", "a,\"b\"\nc"])
  func aNoteIsNoFormulaAndComesBack(note: String)
    throws
  {
    try bench.send(
      "history.add",
      ["start": bench.typed("20h ago"), "end": bench.typed("1h ago"), "note": note.json])
    let (csv, other) = (try bench.export.csv, try Bench(at: "2026-12-25 12:00"))
    #expect(!["=", "+", "-", "@"].contains { csv.contains("," + $0) })
    try other.importing(csv)
    #expect(
      other.state.lastFast?.json.with("id", nil) == bench.state.lastFast?.json.with("id", nil))
  }
}
