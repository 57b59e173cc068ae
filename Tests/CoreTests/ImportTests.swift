import Formats
import Harness
import Testing

@testable import Core

/// The text of a file in `Tests/Fixtures/Imports`.
func importSample(_ name: String) throws -> String {
  try Project.text("Tests/Fixtures/Imports/" + name)
}

/// A fasting app's sample file, and what importing it gives.
struct FastingSample: CustomTestStringConvertible {
  static let all: [FastingSample] = [
    FastingSample(
      name: "zero-biodata.json", format: "zero-json", added: 4, skipped: 1, overlaps: 1,
      totalSeconds: 325_220, goalsMet: 3),
    FastingSample(
      name: "zero.csv", format: "zero-csv", added: 3, skipped: 1, totalSeconds: 261_600),
    FastingSample(name: "fasttrack-old.csv", format: "fasttrack", added: 2, totalSeconds: 115_200),
    FastingSample(name: "fasttrack.csv", format: "fasttrack", added: 2, totalSeconds: 118_800),
    FastingSample(
      name: "sunrise.json", format: "sunrise", added: 1, totalSeconds: 59400, goalsMet: 1),
    FastingSample(name: "fasttimes.json", format: "fasttimes", added: 2, totalSeconds: 97200),
    FastingSample(
      name: "timewarrior.json", format: "timewarrior", added: 6, skipped: 1, totalSeconds: 421_800),
  ]

  let name: String
  let format: String
  let added: Int
  var skipped: Int = 0
  var overlaps: Int = 0
  let totalSeconds: Int
  var goalsMet: Int = 0

  var testDescription: String { name }
}

struct ImportTests {
  private let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-12-25 12:00")
  }

  // MARK: Fasts

  @Test(arguments: FastingSample.all)
  func readsEachFastingApp(sample: FastingSample) throws {
    let imported = try bench.importing(importSample(sample.name)) { $0.tag = "fast" }
    #expect(imported.file.format.description == sample.format)
    #expect(imported.file.skipped.count == sample.skipped)
    #expect(imported.result["added"].int == sample.added)
    #expect(imported.result["overlaps"].int == sample.overlaps)

    let statistics = try bench.query("stats")
    #expect(statistics["totalSeconds"].int == sample.totalSeconds)
    #expect(statistics["goalsMet"].int == sample.goalsMet)
  }

  @Test(arguments: FastingSample.all)
  func aCopySavedOnWindowsAddsNothing(sample: FastingSample) throws {
    let text = try importSample(sample.name)
    try bench.importing(text) { $0.tag = "fast" }

    let copy = "\u{FEFF}" + text.replacing("\n", with: "\r\n")
    let result = try bench.importing(copy) { $0.tag = "fast" }.result
    #expect(result["added"] == 0)
    #expect(result["duplicates"].int == sample.added)
    #expect(bench.state.rev == 1)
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
  func readsAFastAsPeopleSaveIt(text: String) throws {
    #expect(try bench.importing(text).file.skipped == [])
    #expect(bench.state.history.count == 1)
    let fast = try #require(bench.state.lastFast)
    #expect(fast.start.description == "2026-01-13T19:00:00Z")
    #expect(fast.length == 57600)
    #expect(fast.meetsGoal)
  }

  @Test func aBadGoalCostsARemarkAndNotItsFast() throws {
    let imported = try bench.importing("start,end,goal\n2026-12-25 03:00,2026-12-25 05:00,soon")
    #expect(imported.result["added"] == 1)
    #expect(imported.file.remarks.count == 1)
  }

  @Test func theRunningFastCountsAsAnOverlap() throws {
    try bench.send("start", ["at": bench.typed("10h ago")])
    let result = try bench.importing("start,end\n2026-12-25 03:00,2026-12-25 05:00").result
    #expect(result["added"] == 1)
    #expect(result["overlaps"] == 1)
  }

  // MARK: Doubts

  private static let ambiguousDates: String = "start,end\n03/04/2025 20:00,04/04/2025 12:00"

  @Test func ambiguousDatesAreRefusedNamingTheFlag() throws {
    let refusal = try #require(throws: Refusal.self) { try bench.importing(Self.ambiguousDates) }
    #expect(refusal.message.contains("--dates"))
  }

  @Test func aChosenOrderDecidesAmbiguousDates() throws {
    try bench.importing(Self.ambiguousDates) { $0.dateOrder = .dayFirst }
    #expect(bench.state.lastFast?.length == 57600)
  }

  @Test func taggedIntervalsAreRefusedNamingTheFlag() throws {
    let text = try importSample("timewarrior.json")
    let refusal = try #require(throws: Refusal.self) { try bench.importing(text) }
    #expect(refusal.message.contains("--tag"))
  }

  @Test(arguments: [
    "2025-03-01 20:00,2025-03-02 12:00",
    "Beginn;Ende\n2025-03-01 20:00;2025-03-02 12:00",
    "# Vigil\n## To-dos\n- [ ] Salt +shop",
    """
    start,end,note
    2025-03-01 20:00,2025-03-02 12:00,"open
    2025-03-02 20:00,2025-03-03 12:00,"fine"
    """,
  ])
  func whatWouldBeMisreadIsRefused(text: String) {
    #expect(throws: Refusal.self) { try bench.importing(text) }
  }

  @Test func aRepeatedHourIsTakenWithARemark() throws {
    let file = try bench.importing("start,end\n2025-10-26 02:30,2025-10-26 20:00").file
    #expect(file.rows.count == 1)
    #expect(file.remarks.count == 1)
  }

  // MARK: Skipped rows

  @Test func eachSkippedRowIsNamedByItsLine() throws {
    let text = """
      start,end
      never,2026-01-01 10:00

      2026-01-02 10:00,2026-01-01 10:00
      2026-01-03 10:00,
      2025-10-20 02:30,2025-10-20 20:00
      """
    let file = try bench.importing(text).file
    #expect(file.skipped.map { $0.prefix(6) } == ["line 2", "line 4", "line 5"])
    #expect(file.rows.count == 1)
    #expect(file.remarks == [])
  }

  @Test func aRunningFastIsSkippedWithTheCommandThatContinuesIt() throws {
    let file = try bench.importing("start,end\n2026-01-03 10:00,").file
    let reason = try #require(file.skipped.first)
    #expect(reason.contains("ctl start --at '2026-01-03 10:00 +01:00'"))
  }

  @Test func aMistypedYearIsSkipped() throws {
    let file = try bench.importing("start,end,goal\n0205-01-01 10:00,2025-01-02 10:00,-").file
    let reason = try #require(file.skipped.first)
    #expect(reason.contains("year"))
    #expect(file.rows.isEmpty)
    #expect(file.remarks == [])
  }

  // MARK: To-dos and the journal

  @Test func readsTodoText() throws {
    try bench.importing(importSample("todo.txt"))
    #expect(bench.state.todos.count == 4)
    #expect(bench.state.tags.map(\.name) == ["health", "phone"])
    #expect(try bench.state.find(Item.self, RecordReference("1")).priority == "A")
    #expect(try bench.state.find(Item.self, RecordReference("2")).completed)
  }

  @Test func readsTaskwarriorAfterTheTodosThatAreThere() throws {
    try bench.importing(importSample("todo.txt"))
    #expect(try bench.importing(importSample("taskwarrior.json")).result["added"] == 4)
    let task = try bench.state.find(Item.self, RecordReference("5"))
    #expect(try task.due == Day("2026-12-26"))
    #expect(task.dueAt == nil)
    #expect(task.annotations == ["no sugar"])
    #expect(task.priority == "A")
  }

  @Test func readsJrnl() throws {
    try bench.importing(importSample("journal.jrnl"))
    #expect(bench.state.entries.count == 2)
    let first = try bench.state.find(Entry.self, RecordReference("1"))
    #expect(first.text.hasSuffix("[1] a footnote, not a new entry"))
  }
}
