import Formats
import Harness
import Testing

@testable import Core

/// Tables of fasts as people and apps really write them.
struct FastTableTests {
  private let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-12-25 12:00")
  }

  @Test(arguments: [
    ("sheet-with-duration.csv", ["36h", "48h", "26h"]),
    ("zero-hours-disagree.csv", ["16h", "19h"]),
    ("actual-start-end.csv", ["16h20m"]),
    ("start-at-ended-at.csv", ["17h"]),
    ("dotted-dates.csv", ["16h", "16h"]),
    ("time-spellings.csv", ["16h", "16h", "16h", "16h"]),
  ])
  func aSampleHasItsLengths(name: String, expected: [String]) throws {
    try bench.importing(importSample(name))
    #expect(lengths == expected)
  }

  @Test(arguments: [
    ("Length", "36"), ("Hours fasted", "36"), ("Minutes", "2160"), ("Duration", "2160"),
    ("Duration", "1.5"), ("Total", "1d 12h"), ("Dauer", "36:00:00"), ("How long?", "36 hours"),
    ("Hours", "36:00"), ("duration_ms", "129600000"),
  ])
  func aLengthDecidesTheEndsDayWhateverItIsCalled(title: String, cell: String) throws {
    try bench.importing("Date,Start,End,\(title)\n2025-03-03,20:00,08:00,\(cell)")
    #expect(lengths == ["36h"])
  }

  @Test func hoursAndMinutesMayHaveAColumnEach() throws {
    try bench.importing("Start,Hours,Minutes\n2025-03-03 20:00,16,30")
    #expect(lengths == ["16h30m"])
  }

  @Test func aFastOfAYearIsPointedOut() throws {
    let file = try bench.importing("Start,End\n2025-03-15 20:00,2026-03-16 12:00").file
    #expect(file.remarks == ["The fast from 2025-03-15 20:00 lasts 365d 16h. Is a date mistyped?"])
  }

  @Test func aColumnThatDisagreesWithTheTimesIsNoLength() throws {
    let file = try bench.importing("Date,Start,End,Rating\n2025-03-03,20:00,08:00,4").file
    #expect(lengths == ["12h"])
    #expect(file.omissions == ["The column \"Rating\"."])
    #expect(file.guesses.contains { $0.contains("--length-column") })
  }

  @Test func eachEndWhoseDayIsInDoubtIsNamed() throws {
    let remarks = try bench.importing(importSample("zero-hours-disagree.csv")).file.remarks
    #expect(remarks.count { $0.contains("day is a guess") } == 2)
  }

  @Test(arguments: [
    "1741028400", "1741028400000", "2025-03-03 20.00", "03.03.2025 20:00 Uhr", "2025-03-03 20h00",
    "2025-03-03 8.00 pm", "2025-03-03 14:00 EST", "2025-03-03 (Mon) 20:00", "2025年3月3日 20:00",
    "Mon Mar 03 2025 20:00:00 GMT+0100 (Central European Standard Time)",
  ])
  func aTimeIsReadInAnySpelling(start: String) throws {
    try bench.importing("start,end\n\(start),2025-03-04T11:00:00Z")
    #expect(bench.state.lastFast?.start.description == "2025-03-03T19:00:00Z")
  }

  @Test func aDottedClockAfterMidnightIsNoPartOfADay() throws {
    try bench.importing("date;start;end\n2025-03-03;0.30;16.30")
    #expect(lengths == ["16h"])
  }

  @Test(arguments: [
    "start,end,timezone\n2025-03-03 20:00,2025-03-04 12:00,America/New_York",
    "start,end,UTC offset\n2025-03-03 20:00,12:00,-05:00",
    "start,end\n2025-03-03 20:00 America/New_York,2025-03-04 12:00",
    "Start Time (EST),End Time (EST)\n2025-03-03 20:00,2025-03-04 12:00",
    "utc_start,utc_end\n2025-03-04 01:00,2025-03-04 17:00",
    "Start (UTC),End (UTC)\n2025-03-04 01:00,2025-03-04 17:00",
  ])
  func aZoneInTheFileIsUsed(text: String) throws {
    try bench.importing(text) { $0.namedZone = Self.newYorkInWinter }
    #expect(bench.state.lastFast?.start.description == "2025-03-04T01:00:00Z")
    #expect(lengths == ["16h"])
  }

  @Test func aZoneThatIsNotKnownSkipsItsRow() throws {
    let file = try bench.importing("start,end,tz\n2025-03-03 20:00,2025-03-04 12:00,Home").file
    #expect(
      file.skipped == ["line 2: \"Home\" is not a time zone, such as Europe/Berlin or +01:00."])
    #expect(file.isFailure)
  }

  @Test func onlyTimesWithoutAZoneGetANoteOnIt() throws {
    let local = try bench.importing("start,end\n2025-03-03 20:00,2025-03-04 12:00").file
    let exact = try bench.importing("start,end\n2025-04-03T20:00Z,2025-04-04T12:00Z").file
    #expect(local.guesses.count == 1)
    #expect(exact.guesses == [])
  }

  @Test(arguments: ["5:2", "5:02", "05:02:00", "4:3", "16:9"])
  func aRatioThatIsNoLengthIsNoGoal(goal: String) throws {
    let file = try bench.importing("start,end,goal\n2025-03-19 20:00,2025-03-20 02:00,\(goal)").file
    #expect(bench.state.history.map(\.goal) == [nil])
    #expect(file.remarks.count == 1)
  }

  @Test(arguments: [
    "Start,End,Sleep Quality\n2025-03-03 23:00,2025-03-04 07:00,80%",
    "Project,Start date,Start time,End date,End time\nSite,2025-03-03,08:00,2025-03-03,21:00",
    "Start,Finish,Flights Climbed (count)\n03-Mar-2025 00:00,04-Mar-2025 00:00,12",
    "Start,Duration (s),Distance\n2025-03-03 18:00,1800,5.2",
    "Date,Start,End,Hours,Rate,Pay\n2025-03-03,09:00,17:00,8,20,160",
    #"[{"startTime":"2025-03-03T23:00:00","endTime":"2025-03-04T07:00:00","minutesAsleep":431}]"#,
    #"[{"start":"2025-03-03T09:00:00","end":"2025-03-03T10:00:00","attendees":3}]"#,
  ])
  func aTableOfSomethingElseIsRefused(text: String) throws {
    let refusal = try #require(throws: Refusal.self) { try bench.importing(text) }
    #expect(refusal.message.contains("not one of fasts"))
  }

  @Test(arguments: [(nil, ["16h", "17h"]), ("eating", ["8h"])])
  func rowsThatSayWhatTheyAreAreTakenAtTheirWord(tag: String?, expected: [String]) throws {
    let text = """
      Activity,Start,End
      Fasting,2025-03-03 20:00,2025-03-04 12:00
      Eating,2025-03-04 12:00,2025-03-04 20:00
      16:8,2025-03-04 20:00,2025-03-05 13:00
      """
    try bench.importing(text) { $0.tag = tag }
    #expect(lengths == expected)
  }

  @Test func fastsWithAWeightBesideThemAreFasts() throws {
    let text = "Start,End,Weight (kg)\n2025-03-03 20:00,2025-03-04 12:00,81.4"
    let file = try bench.importing(text).file
    #expect(lengths == ["16h"])
    #expect(file.guesses.contains { $0.contains("--value-column 'Weight (kg)'") })
  }

  // MARK: Naming columns

  private static let german = """
    Mein Fasten
    Tag;Beginn;Ende;Ziel;Notiz
    03.03.2025;20:00;12:00;16;gut
    """

  @Test func theRefusalListsTheTitlesAndTheOptions() throws {
    let refusal = try #require(throws: Refusal.self) { try bench.importing(Self.german) }
    #expect(refusal.message.contains(#""Tag", "Beginn", "Ende", "Ziel" and "Notiz""#))
    #expect(refusal.message.contains("--start-column"))
  }

  @Test(arguments: [
    [Import.ColumnRole.date: "tag", .start: "Beginn", .end: "ENDE", .goal: "Ziel", .note: "Notiz"],
    [.start: "Tag+Beginn", .end: "3", .goal: "4", .note: "5"],
    [.start: "1+2", .length: "4", .goal: "4", .note: "5"],
  ])
  func namedColumnsAreRead(columns: [Import.ColumnRole: String]) throws {
    try bench.importing(Self.german) { $0.columns = columns }
    #expect(lengths == ["16h"])
    #expect(bench.state.lastFast?.goal == 57600)
    #expect(bench.state.lastFast?.note == "gut")
  }

  @Test func aTableWithoutAHeaderKeepsItsFirstRow() throws {
    let text = "2025-03-03 20:00,2025-03-04 12:00\n2025-03-04 20:00,2025-03-05 13:00"
    try bench.importing(text) { $0.columns = [.start: "1", .end: "2"] }
    #expect(lengths == ["16h", "17h"])
  }

  @Test func aColumnThatIsNotThereIsNamed() throws {
    let refusal = try #require(throws: Refusal.self) {
      try bench.importing(Self.german) { $0.columns = [.start: "Anfang", .end: "Ende"] }
    }
    #expect(refusal.message.hasPrefix("The table has no column \"Anfang\"."))
  }

  // MARK: The account

  @Test func zerosOtherSectionsAreNamed() throws {
    let file = try bench.importing(importSample("zero-biodata.json")).file
    #expect(file.omissions.contains("The section \"active_minutes_data\", with 1 record."))
  }

  @Test func aRepeatedRowIsCounted() throws {
    let row = "2025-03-03 20:00,2025-03-04 12:00"
    let file = try bench.importing("start,end\n\(row)\nstart,end\n\(row)").file
    #expect(file.repeats == ["history": 1])
    #expect(file.skipped == [])
  }

  private var lengths: [String] {
    bench.state.history.sorted { $0.start < $1.start }.map { Length.text($0.length) }
  }

  @Sendable private static func newYorkInWinter(_ name: String) -> Zone? {
    name.lowercased() == "america/new_york" ? Zone { _ in -5 * Length.hour } : nil
  }
}
