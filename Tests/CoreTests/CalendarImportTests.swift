import Formats
import Harness
import Testing

@testable import Core

/// A calendar's zones, and the ends of its rules. It is Monday 2 March 2026, in Berlin.
struct CalendarImportTests {
  private let bench: Bench

  init() throws {
    bench = try Bench()
  }

  // MARK: Zones

  @Test(arguments: [
    ("20250114T090000", "2025-01-14T14:00:00Z"), ("20250714T090000", "2025-07-14T13:00:00Z"),
    ("20250309T015900", "2025-03-09T06:59:00Z"), ("20250309T030000", "2025-03-09T07:00:00Z"),
    // RFC 5545 takes the first of a repeated hour, and a skipped one at the offset before it.
    ("20251102T013000", "2025-11-02T05:30:00Z"), ("20250309T023000", "2025-03-09T07:30:00Z"),
  ])
  func aTimeIsInTheZoneThatTheFileDefines(written: String, instant: String) throws {
    let text = try importSample("tasks-windows-zone.ics")
    let file = try bench.importing(text.replacing("20250114T090000", with: written)).file
    #expect(try item.dueAt?.description == instant)
    #expect(file.guesses == [])
  }

  @Test(arguments: [
    "RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=-1SU;BYMONTH=3",
    "RRULE:FREQ=YEARLY;BYMONTH=3;BYMONTHDAY=25,26,27,28,29,30,31;BYDAY=SU",
    "RRULE:FREQ=YEARLY;BYMINUTE=0;BYHOUR=2;BYDAY=SU;BYMONTH=3;BYSETPOS=-1",
    "RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3;UNTIL=20250330T010000Z",
    "RDATE:20240331T020000,20250330T020000",
  ])
  func aClockChangeIsReadInEachSpelling(line: String) throws {
    try importZone(summer: line, dues: ["20250329T120000", "20250330T120000"])
    #expect(dueTimes == ["2025-03-29T11:00:00Z", "2025-03-30T10:00:00Z"])
  }

  @Test func aClockChangeThatHasEndedNoLongerApplies() throws {
    let rule = "RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3;UNTIL=20180325T010000Z"
    try importZone(summer: rule, dues: ["20180701T120000", "20250701T120000"])
    #expect(dueTimes == ["2018-07-01T10:00:00Z", "2025-07-01T11:00:00Z"])
  }

  @Test func aZoneThatCannotBeReadCostsItsTasks() throws {
    let file = try importZone(summer: "RRULE:FREQ=MINUTELY", dues: ["20250329T120000"])
    #expect(file.skipped.map { $0.contains("cannot be read") } == [true])
  }

  @Test(arguments: ["CET", "/mozilla.org/20050126_1/Europe/Berlin", "Europe/Berlin"])
  func aZoneThatIsNotDefinedIsLookedUp(name: String) throws {
    bench.zone = .tokyo
    try importing(task("DUE;tzid=\(name):20250701T120000"))
    #expect(dueTimes == ["2025-07-01T10:00:00Z"])
  }

  @Test(arguments: ["DTSTART", "DUE"])
  func aRepeatedHourIsRemarkedOnOnce(name: String) throws {
    let file = try importing(task("\(name):20261025T023000", "RRULE:FREQ=WEEKLY"))
    #expect(file.remarks.map { $0.contains("happened twice") } == [true])
  }

  // MARK: Ends

  @Test func aRuleWithAnEndRepeats() throws {
    let file = try bench.importing(importSample("tasks-until.ics")).file
    #expect(file.remarks.map { $0.contains("until:2099-06-01") } == [true])
    try bench.send("todo.update", ["id": 1, "completed": true])
    #expect(try item.due?.description == "2099-01-12")
  }

  @Test(arguments: [
    ("FREQ=WEEKLY;COUNT=3", "2026-03-20"), ("FREQ=MONTHLY;COUNT=2", "2026-04-06"),
    ("FREQ=DAILY;BYDAY=MO,TU,WE,TH,FR;COUNT=2", "2026-03-09"),
    ("FREQ=DAILY;UNTIL=20260310T080000Z", "2026-03-10"),
    ("FREQ=DAILY;UNTIL=20260310T075959Z", "2026-03-09"),
  ])
  func theEndIsNamed(rule: String, day: String) throws {
    try importing(task("DTSTART:20260306T090000", "DUE:20260306T170000", "RRULE:" + rule))
    #expect(try item.text == "Bins until:\(day)")
    #expect(try item.recurrence != nil)
  }

  @Test(arguments: ["COUNT=1", "COUNT=3", "UNTIL=20260201"])
  func aSeriesThatIsOverDoesNotRepeat(end: String) throws {
    let file = try importing(task("DUE;VALUE=DATE:20260105", "RRULE:FREQ=WEEKLY;" + end))
    #expect(try item.recurrence == nil)
    #expect(file.remarks.map { $0.contains("its rule ends") } == [true])
  }

  @Test func aSeriesWithAllItsDatesLeftOutHasNoToDo() throws {
    let lines = task("DUE:20260305", "RRULE:FREQ=DAILY;COUNT=2", "EXDATE:20260305,20260306")
    #expect(try importing(lines).skipped.map { $0.contains("no occurrence left") } == [true])
  }

  @Test func aDateThatIsLeftOutIsInItsOwnZone() throws {
    bench.zone = .tokyo
    try importing(
      task(
        "DTSTART;TZID=CET:20260306T200000", "DUE;TZID=CET:20260306T210000",
        "RRULE:FREQ=WEEKLY;BYDAY=FR", "EXDATE;TZID=CET:20260306T200000"))
    #expect(dueTimes == ["2026-03-13T20:00:00Z"])
  }

  private var item: Item {
    get throws { try bench.state.find(Item.self, RecordReference("last")) }
  }

  private var dueTimes: [String] { bench.state.todos.compactMap(\.dueAt?.description).sorted() }

  private func task(_ properties: String...) -> [String] {
    ["BEGIN:VTODO", "UID:\(properties[0])", "SUMMARY:Bins"] + properties + ["END:VTODO"]
  }

  /// The zone has Outlook's name, and stands below the tasks.
  @discardableResult
  private func importZone(summer: String, dues: [String]) throws -> Import {
    let tasks = dues.flatMap { task("DUE;TZID=\"(UTC+01:00) Bern, Rom; Wien\":" + $0) }
    let zone = [
      "BEGIN:VTIMEZONE", #"TZID:(UTC+01:00) Bern\, Rom\; Wien"#, "BEGIN:STANDARD",
      "DTSTART:16010101T030000", "TZOFFSETFROM:+0200", "TZOFFSETTO:+0100",
      "RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10", "END:STANDARD", "BEGIN:DAYLIGHT",
      "DTSTART:16010101T020000", "TZOFFSETFROM:+0100", "TZOFFSETTO:+0200", summer, "END:DAYLIGHT",
      "END:VTIMEZONE",
    ]
    bench.zone = .tokyo
    return try importing(tasks + zone)
  }

  @discardableResult
  private func importing(_ lines: [String]) throws -> Import {
    let text = (["BEGIN:VCALENDAR"] + lines + ["END:VCALENDAR"]).joined(separator: "\r\n")
    return try bench.importing(text) { options in
      options.namedZone = { ["CET", "Europe/Berlin"].contains($0) ? .berlin : nil }
    }.file
  }
}
