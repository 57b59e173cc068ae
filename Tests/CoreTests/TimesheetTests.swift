import Formats
import Harness
import Testing

@testable import Core

struct TimesheetTests {
  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-08 20:00")
  }

  @Test func aRunIsSplitAtMidnight() throws {
    try track("add 2026-03-01 23:00 01:30 Release", "add tuesday 22:00 +27h Outage")
    #expect(
      try rows() == [
        "03-02 Release 90", "03-03 Outage 120", "03-04 Outage 1440", "03-05 Outage 60",
      ])
  }

  @Test func aDayWithAClockChangeHasItsOwnLength() throws {
    try bench.advance(to: "2026-03-31 12:00")
    try track("add 2026-03-28 23:00 2026-03-30 01:00 Watch")
    #expect(
      try rows(["from": "2026-03-28"]) == ["03-28 Watch 60", "03-29 Watch 1380", "03-30 Watch 60"])
  }

  @Test func midnightIsThatOfThePlace() throws {
    try track("add 2026-03-03T07:00:00+09:00 2026-03-03T10:00:00+09:00 Tokyo")
    #expect(try rows() == ["03-03 Tokyo 180"])
  }

  @Test func aSharedMinuteCountsForTheLaterRunAndNotForAPomodoro() throws {
    try track("add monday 9:00 12:00 Report")
    #expect(try bench.type("track", "add monday 10:00 10:30 Call").contains("It overlaps #1"))
    try bench.send(
      "history.add",
      [
        "timer": "pomodoro", "start": bench.typed("monday 11:50"),
        "end": bench.typed("monday 12:15"),
        "goal": "25m", "note": "Round",
      ])
    #expect(try rows() == ["03-02 Report 150", "03-02 Call 30", "03-02 Round 15"])
  }

  @Test func aRunThatGoesOnCountsUpToNow() throws {
    try track("19:15 Mail")
    #expect(try rows() == ["03-08 Mail 45"])
    #expect(try bench.query("today")["secondsTracked"] == 2700)
  }

  @Test func tagsNestAndTheTotalCountsARunOnce() throws {
    try track(
      "add monday 9:00 10:00 A +work.acme +call", "add monday 10:00 10:30 B +work.beta +work",
      "add monday 11:00 11:10 C")
    #expect(
      try rows(["by": "tag"]) == [
        "03-02 call 60", "03-02 work 90", "03-02 work.acme 60", "03-02 work.beta 30", "03-02 - 10",
      ])
    #expect(try bench.query("timesheet", ["by": "tag"])["totalSeconds"] == 6000)
    #expect(try rows(["tags": ["Work"], "withoutTags": ["call"]]) == ["03-02 B 30"])
  }

  @Test func aLabelIsNoFormulaInASpreadsheet() throws {
    try track("add monday 9:00 9:20 =1+1, twice", "add monday 10:00 10:15 +acme")
    let csv = Export.csv(of: try Timesheet(json: bench.query("timesheet")), by: .label)
    #expect(
      csv.lines == [
        "day,label,seconds,hours", #"2026-03-02,"'=1+1, twice",1200,0.3333"#,
        "2026-03-02,'+acme,900,0.25", "",
      ])
  }

  @Test(arguments: Timesheet.Grouping.allCases)
  func itsOwnCSVIsNotTakenForRecords(grouping: Timesheet.Grouping) throws {
    try track("add monday 9:00 9:20 Call +acme")
    let sheet = try Timesheet(json: bench.query("timesheet", ["by": grouping.json]))
    let refusal = try #require(throws: Refusal.self) {
      try bench.importing(Export.csv(of: sheet, by: grouping))
    }
    #expect(refusal.message.hasPrefix("This is a timesheet"))
  }

  @Test func theHistoryAsCSVBringsTheTagsBack() throws {
    try track(
      "add monday 9:00 9:20 +acme +call", "add monday 10:00 11:00 Odd +a,b +=c",
      "add monday 12:00 13:00 Plain")
    let other = try Bench(at: "2026-03-08 20:00")
    try other.importing(bench.export.csv)
    #expect(other.trackedRuns == bench.trackedRuns)
  }

  @Test(arguments: 1...20)
  func eachMinuteOfAnyRunsCountsOnce(seed: Int) throws {
    var random = Seeded(seed)
    let monday = try Bench.instant("2026-03-02 00:00")
    var minutes: Set<Int> = []
    for _ in 0..<30 {
      let first = random.number(below: 4000)
      let span = first..<first + random.number(below: 400)
      minutes.formUnion(span)
      try bench.send(
        "history.add",
        [
          "timer": random.pick(["track", "pomodoro"]), "goal": .null,
          "start": (monday + span.lowerBound * 60).json,
          "end": (monday + span.upperBound * 60).json,
          "note": random.pick(["a", "b"]),
        ])
    }
    let sheet = try Timesheet(json: bench.query("timesheet"))
    #expect(sheet.rows.map(\.seconds).reduce(0, +) == minutes.count * 60)
  }

  private func track(_ lines: String...) throws {
    for words in lines {
      try bench.type("track", words)
    }
  }

  /// Each row's day, label and minutes.
  private func rows(_ arguments: KeyValuePairs<String, JSON?> = [:]) throws -> [String] {
    try Timesheet(json: bench.query("timesheet", arguments)).rows.map { row in
      "\(row.day.description.dropFirst(5)) \(row.label ?? "-") \(row.seconds / 60)"
    }
  }
}
