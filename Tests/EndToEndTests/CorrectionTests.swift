import Core
import Harness
import Host
import Testing

/// A clock time in a correction belongs to the record. Fast #1 is from 5 January, 20:00 to 12:00.
struct CorrectionTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.ctl("history", "add", "2026-01-05 20:00", "2026-01-06 12:00")
  }

  @Test(arguments: [
    ("send history.update id=last end=12:45", "01-05 20:00", "01-06 12:45"),
    ("send history.update id=1 start=0:30", "01-06 00:30", "01-06 12:00"),
    ("history edit last --end 12:45", "01-05 20:00", "01-06 12:45"),
    ("history edit 1 --end +18h", "01-05 20:00", "01-06 14:00"),
    ("history edit 1 --start 7pm --end +16h", "01-05 19:00", "01-06 11:00"),
    ("history edit 1 --end Jan 6 2026 1pm", "01-05 20:00", "01-06 13:00"),
    ("history add 2026-02-10 20:00 12:00", "02-10 20:00", "02-11 12:00"),
    ("history add from Feb 10 2026 8pm to +36h", "02-10 20:00", "02-12 08:00"),
    ("send history.add start=2026-02-10T20:00 end=12:00", "02-10 20:00", "02-11 12:00"),
  ])
  func aRecordKeepsItsDays(typed: String, start: String, end: String) throws {
    try sandbox.run(["ctl"] + typed.words)
    #expect(try timesOfLastRow() == "2026-\(start) 2026-\(end)")
  }

  @Test(arguments: ["adjust 20:30", "adjust start 20:30", "send adjust start=20:30"])
  func aLongFastKeepsItsDay(typed: String) throws {
    try sandbox.ctl("start", "2026-02-10 20:00")
    try sandbox.run(["ctl"] + typed.words)
    #expect(try sandbox.get("/timers/fast/start") == "2026-02-10T19:30:00Z")
  }

  @Test(arguments: [
    "adjust -30m", "adjust +1h", "adjust --at -30m", "history edit 1 --start -30m",
    "history edit 1 --end -30m",
  ])
  func aLengthThatMayBeMeantToMoveATimeIsRefused(typed: String) throws {
    try sandbox.ctl("start", "2026-02-10 20:00")
    let history = try sandbox.get("/history")
    let errors = try sandbox.run(["ctl"] + typed.words, status: 2).errors
    #expect(errors.contains("could count from now"))
    #expect(try sandbox.get("/timers/fast/start") == "2026-02-10T19:00:00Z")
    #expect(try sandbox.get("/history") == history)
  }

  @Test func afterAStopATimeCouldBeEitherEnd() throws {
    try sandbox.ctl("start", "2026-02-10 20:00")
    try sandbox.ctl("stop", "+16h")
    let advice = try sandbox.ctl("adjust", "12:45", status: 2).errors
    let command = try #require(advice.split(separator: "\"").first { $0.hasPrefix("ctl history") })
    try sandbox.shell(String(command))
    #expect(try timesOfLastRow() == "2026-02-10 20:00 2026-02-11 12:45")
  }

  @Test func anEndBeforeTheStartPointsToAdjust() throws {
    try sandbox.ctl("start")
    #expect(try sandbox.ctl("stop", "2h", "ago", status: 1).errors.contains(#""ctl adjust""#))
  }

  @Test func savingAFinishedFastCorrectsItsEnd() throws {
    try sandbox.ctl("start", "2026-02-10 20:00")
    try sandbox.ctl("send", "stop", "at=+16h")
    try sandbox.ctl("send", "save", "at=12:45")
    #expect(try timesOfLastRow() == "2026-02-10 20:00 2026-02-11 12:45")
  }

  @Test func aRecordFromAbroadKeepsItsClocks() throws {
    try sandbox.ctl("history", "add", "2026-02-10T20:00:00+09:00", "2026-02-11T12:00:00+09:00")
    try sandbox.ctl("history", "edit", "last", "--end", "12:45")
    #expect(try sandbox.ctl("history").output.contains("20:00 +09:00  2026-02-11 12:45 +09:00"))
  }

  @Test func twoClockTimesAreTheLatestSuchFast() throws {
    let record = try sandbox.ctl("history", "add", "20:00", "12:00", "--json").json["result"]
    let end = try Instant(json: record["end"])
    #expect((0..<25 * Length.hour).contains(Instant.now - end))
    #expect(try sandbox.ctl("history", "show", "last").output.contains(" 20:00\nEnd"))
  }

  @Test func theLastRecordOfAnotherTimerIsNotTheLastFast() throws {
    try sandbox.ctl("timer", "tea", "4m")
    try sandbox.ctl("stop", "tea")
    try sandbox.ctl("history", "rm", "last", "--timer", "tea")
    #expect(try sandbox.records("/history").map { $0["timer"] } == ["fast"])
  }

  @Test func showingARecordChangesNothing() throws {
    try sandbox.ctl("journal", "Jan", "5", "2026", "22:00:", "Tea", "helps")
    let rev = try sandbox.rev
    let lines = try sandbox.ctl("history", "show", "1").lines
    let expected = [
      "Fast #1", "Start   Mon 5 Jan 2026 20:00", "End     Tue 6 Jan 2026 12:00", "Length  16h",
      "Goal    16h ✓", "", "#1  2026-01-05 22:00", "  Tea helps",
    ]
    #expect(lines == expected)
    #expect(try sandbox.rev == rev)
  }

  @Test(arguments: [
    ("2026", 1), ("2026-01", 1), ("jan 2026", 1), ("2025", 0), ("--on 2026-W02", 1),
    ("--from 2026 --to 2026-01", 1), ("--from 2026-02", 0), ("jan 6 2026 to 2026-01", 1),
    ("since 2026-01-07", 0), ("--from jan 1 2026 --to jan 6 2026", 1), ("--from jan 7 2026", 0),
  ])
  func aRangeNarrowsTheListAndTheTotals(range: String, count: Int) throws {
    let history = try sandbox.run(["ctl", "history", "--json"] + range.words).json
    let totals = try sandbox.run(["ctl", "stats", "--json"] + range.words).json
    #expect(history.array?.count == count)
    #expect(totals["count"].int == count)
  }

  @Test func totalsByPeriodAreATable() throws {
    let expected = [
      "Month    Fasts  Goals met  Average  Total  Start    End",
      "2026-01      1          1      16h    16h  20:00  12:00",
      "Start and End are the usual times.",
    ]
    #expect(try sandbox.ctl("stats", "--by", "month").lines == expected)
  }

  private func timesOfLastRow() throws -> String {
    let row = try #require(sandbox.ctl("history").lines.last)
    return row.words[1...4].joined(separator: " ")
  }
}
