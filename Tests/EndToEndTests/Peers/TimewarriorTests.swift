import Core
import Harness
import Testing

/// The same week's work in the real timewarrior and in Vigil. The clocks go forward on its Sunday.
struct TimewarriorTests {
  /// Start, end, tags and annotation.
  private static let week = [
    ("2026-03-22T22:30:00", "2026-03-23T01:10:00", "acme release", "Began the week before"),
    ("2026-03-23T09:00:00", "2026-03-23T12:15:30", "acme", "Write the report"),
    ("2026-03-23T13:00:00", "2026-03-23T13:20:00", "", "Mail"),
    ("2026-03-25T14:00:00", "2026-03-25T15:00:00", "beta call", ""),
    ("2026-03-26T23:00:00", "2026-03-27T02:45:10", "beta release", "Rollback, then \"retry\""),
    ("2026-03-28T23:00:00", "2026-03-29T04:00:00", "acme", "Through the clock change"),
    ("2026-03-29T23:30:00", "2026-03-30T00:30:00", "call", ""),
  ]

  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.shell("mkdir .timewarrior; touch .timewarrior/timewarrior.cfg")
    for (start, end, tags, annotation) in Self.week {
      try sandbox.run(["timew", "track", start, "-", end] + tags.words)
      if !annotation.isEmpty { try sandbox.run(["timew", "annotate", "@1", annotation]) }
    }
  }

  @Test func anImportHasEveryTagAndAnnotationOnce() throws {
    try sandbox.shell("for pass in 1 2; do timew export | ctl import --timer track -; done")
    let runs = try [Fast](json: sandbox.ctl("history", "--timer", "track", "--json").json)
    #expect(runs.map { $0.tags.joined(separator: " ") } == Self.week.map(\.2))
    #expect(runs.map { $0.note ?? "" } == Self.week.map(\.3))
  }

  @Test(arguments: [true, false], ["", "acme", "beta release", "call"])
  func eachDayHasTheTotalOfTheSummary(isImported: Bool, tags: String) throws {
    if isImported {
      try sandbox.shell("timew export | ctl import --timer track -")
    } else {
      try typeTheWeek()
    }
    let filter = tags.words.map { "+" + $0 }
    let sheet = try sandbox.run(["ctl", "timesheet", "2026-W13", "--by", "day", "--json"] + filter)
    let ours = try [Timesheet.Row](json: sheet.json).map { row in
      "\(row.day) \(Length.clock(row.seconds, withSeconds: true))"
    }
    #expect(!ours.isEmpty)
    #expect(try ours == dayTotals(ofTags: tags))
  }

  @Test func anIntervalThatWasChangedSinceIsNamedAsAnOverlap() throws {
    try sandbox.shell("timew export | ctl import --timer track -; timew lengthen @1 10min")
    let report = try sandbox.shell("timew export | ctl import --timer track -").output
    #expect(report.contains("1 added, 6 already there, 0 skipped, 1 overlap kept"))
  }

  @Test func startsAndStopsMakeTheSameIntervals() throws {
    try sandbox.shell(
      """
      timew start 2026-04-01T09:00 mail; ctl track 2026-04-01 09:00 +mail
      timew start 2026-04-01T09:40 acme report; ctl track 2026-04-01 09:40 +acme +report
      timew stop 2026-04-01T12:00; ctl track stop 2026-04-01 12:00
      timew continue 2026-04-01T13:00; ctl track continue --at 2026-04-01 13:00
      timew tag @1 draft; ctl track label +draft
      timew stop 2026-04-01T15:00; ctl track stop 2026-04-01 15:00
      timew modify end @1 2026-04-01T14:30; ctl track edit last --end 14:30
      timew start 2026-04-01T16:00 oops; ctl track 2026-04-01 16:00 +oops
      timew cancel; ctl track cancel
      """)
    let shape = #"jq -c '.[] | [(.start, .end | gsub("[-:]"; "")), (.tags | sort)]'"#
    let theirs = try sandbox.shell("timew export 2026-04-01 - 2026-04-02 | \(shape)").lines
    #expect(theirs.count == 3)
    #expect(try sandbox.shell("ctl track list --json | \(shape)").lines == theirs)
  }

  @Test func theOpenIntervalGoesOnWithTheCommandInTheReport() throws {
    try sandbox.shell("timew start 2026-04-01T09:00 'two words' acme")
    let report = try sandbox.shell("timew export | ctl import --timer track -").output
    let command = try #require(report.split(separator: "go on with it: ").last?.lines.first)
    try sandbox.shell(command)
    let stopwatch = try sandbox.ctl("track", "--json").json["stopwatch"]
    #expect(stopwatch["start"] == "2026-04-01T07:00:00Z")
    #expect(stopwatch["tags"] == ["acme", "two words"])
  }

  private func typeTheWeek() throws {
    for (start, end, tags, annotation) in Self.week {
      try sandbox.run(
        ["ctl", "track", "add", start, end, annotation] + tags.words.map { "+" + $0 })
    }
  }

  /// In the summary, a day's first line has its date, and its last line ends in four times.
  private func dayTotals(ofTags tags: String) throws -> [String] {
    var day = ""
    var totals: [String] = []
    for line in try sandbox.shell("timew summary 2026-03-23 - 2026-03-30 \(tags)").lines {
      let words = line.words
      if let date = words.first(where: { $0.hasPrefix("2026-") }) { day = date }
      if words.count(where: { $0.contains(":") }) == 4, let total = words.last {
        totals.append("\(day) \(total)")
      }
    }
    return totals
  }
}
