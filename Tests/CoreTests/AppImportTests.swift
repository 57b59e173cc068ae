import Formats
import Harness
import Testing

@testable import Core

/// The exports whose layout only their own app has.
struct AppImportTests {
  private let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-12-25 12:00")
  }

  // MARK: Weights

  @Test(arguments: [
    (
      "weights-date-rows.csv", "garmin",
      ["02T06:05 180.6 lb", "04T05:50 180.2 lb", "04T20:40 181.2 lb"]
    ),
    ("weights-title-line.csv", "samsung-health", ["03T07:10 82.4 kg", "04T07:12 82.1 kg"]),
    ("weights-spaces.txt", "trale", ["03T06:10 73.4 kg", "04T06:12 73.1 kg"]),
    ("health-export.xml", "apple-health", ["03T06:10 82.4 kg"]),
  ])
  func anAppsWeightsAreRead(name: String, format: String, expected: [String]) throws {
    let file = try bench.importing(importSample(name)).file
    #expect(file.format.rawValue == format)
    #expect(file.skipped == [])
    #expect(
      readings.map { "\($0.at.description.dropFirst(8).prefix(8)) \($0.amount.text)" } == expected)
    #expect(try bench.importing(importSample(name)).result["added"] == 0)
  }

  @Test func garminsReadingsNeverGoToTheDayAboveTheirOwn() throws {
    let text = try importSample("weights-date-rows.csv").replacing("Mar 2", with: "Mrz 2")
    #expect(try bench.importing(text).file.skippedRows.map(\.place) == ["line 6"])
  }

  @Test func samsungsTimesAreInUTC() throws {
    // Release 2 read the row as local time, when its columns were named.
    try bench.importing("date,weight (kg)\n2025-03-03 07:10+09:00,82.4")
    let text = """
      com.samsung.health.weight,1,3
      com.samsung.health.weight.start_time,com.samsung.health.weight.weight,time_offset
      2025-03-03 07:10:00.000,82.4,UTC+0900,
      2025-03-03 22:10:00.000,82.0,UTC+0900,
      """
    #expect(try bench.importing(text).result["added"] == 1)
    #expect(readings.last?.local.dayAndMinute == "2025-03-04 07:10")
  }

  @Test func samsungsFileIsKnownWithoutItsFirstLine() throws {
    let lines = try importSample("weights-title-line.csv").lines.dropFirst()
    #expect(try bench.importing(lines.joined(separator: "\n")).file.format == .samsungHealth)
  }

  @Test(arguments: [
    """
    <HealthData><Record type="HKQuantityTypeIdentifierBodyFatPercentage" unit="%" value="0.287"
    startDate="2025-03-03 07:10:00 +0100"/></HealthData>
    """,
    "type,unit,startDate,value\nHKQuantityTypeIdentifierBodyFatPercentage,%,2025-03-03 07:10,0.287",
  ])
  func applesFractionsArePercentages(text: String) throws {
    try bench.importing(text) { $0.kind = "BodyFatPercentage" }
    #expect(readings.map(\.amount) == [Amount(28.7, unit: "%")])
  }

  @Test func namedColumnsMayBeSeparatedBySpaces() throws {
    try bench.importing("2025-03-03 07:10  81.4\n2025-03-04 07:12 81.2") { options in
      options.columns = [.date: "1+2", .value: "3"]
      options.unit = "kg"
    }
    #expect(readings.map(\.amount.text) == ["81.4 kg", "81.2 kg"])
  }

  // MARK: Apple Health

  private static let health = """
    <?xml version="1.0" encoding="UTF-8"?>
    <!DOCTYPE HealthData [
    <!ATTLIST Record type CDATA #REQUIRED
    <!ELEMENT Record EMPTY>
    ]>
    <HealthData locale="en_US">
     <Record type="HKQuantityTypeIdentifierBodyMass" sourceName="Wä\u{B}ge" unit="lb" \
    startDate="2025-03-03 07:10:00 -0500" value="180.5"><MetadataEntry key="a" value="1"/></Record>
     <Record type="HKQuantityTypeIdentifierLeanBodyMass" unit="lb" \
    startDate="2025-03-03 07:11:00 -0500" value="140"/>
     <Record type="HKQuantityTypeIdentifierBodyMassIndex" unit="count" \
    startDate="2025-03-03 07:12:00 -0500" value="24.1"/>
     <Correlation><Record type="HKQuantityTypeIdentifierDietaryWater" unit="mL" \
    startDate="2025-03-03 09:00:00 -0500" value="250"/></Correlation>
     <Record type="HKQuantityTypeIdentifierDietaryWater" unit="mL" \
    startDate="2025-03-03 09:00:00 -0500" value="250"/>
     <Record type="HKQuantityTypeIdentifierBodyMass" unit="kg" startDate="soon" value="80"/>
    </HealthData>
    """

  @Test(arguments: [1, 7, 100_000])
  func appleHealthReadsTheSameInPiecesOfAnySize(size: Int) throws {
    let export = try HealthExport(Import.Options(now: bench.now, zone: .berlin))
    let bytes = Array(Self.health.utf8)
    for start in stride(from: 0, to: bytes.count, by: size) {
      try export.read(Array(bytes[start...].prefix(size)))
    }
    let file = try export.finish()
    #expect(file.rows.map { $0.record(as: Reading.self)?.amount.text } == ["180.5 lb", "250 ml"])
    #expect(file.repeats == [:])
    #expect(file.skipped == ["line 12: \"soon\" is not a date."])
    #expect(file.omissions.first?.hasPrefix("3 records of \"BodyMassIndex\"") == true)
  }

  @Test func anotherTypeOfAppleHealthCanBePicked() throws {
    try bench.importing(Self.health) { $0.kind = "BodyMassIndex" }
    #expect(readings.map { "\($0.kind) \($0.value)" } == ["BodyMassIndex 24.1"])
  }

  @Test func anAppleHealthExportThatIsCutOffIsRefused() throws {
    #expect(try refusal(of: String(Self.health.dropLast(40))).contains("cut off, at line 12"))
  }

  // MARK: Journals

  @Test func dayOneIsRead() throws {
    try bench.importing(importSample("journal-dayone.json"))
    #expect(entries.map(\.text) == ["Evening walk.\nIt rained.", "Slept well."])
    #expect(entries.map(\.tags) == [["walk"], []])

    let edited = try importSample("journal-dayone.json").replacing("well", with: "badly")
    #expect(try bench.importing(edited).result["added"] == 0)
  }

  @Test func dayOnesEscapesAndPhotosAreTakenOut() throws {
    let file = try bench.importing(
      #"""
      {"metadata":{},"entries":[{"creationDate":"2025-03-03T20:15:00Z","starred":true,
      "photos":[{}],"text":"![](dayone-moment://A1)\n\nTea\\. \\(Mint\\)\nC:\\\\tmp \\n"},
      {"creationDate":"2025-03-04T20:15:00Z","text":"![](dayone-moment:/video/B2)"}]}
      """#
    ).file
    #expect(entries.map(\.text) == ["Tea. (Mint) *\nC:\\tmp \\n"])
    #expect(file.skippedRows.map(\.place) == ["item 2"])
    #expect(file.omissions == ["The member \"photos\" of each entry."])
  }

  @Test func dayliosMoodsAreReadingsAndItsNotesEntries() throws {
    let file = try bench.importing(importSample("daylio.csv")).file
    let moods = readings.map {
      "\($0.kind) \($0.local.dayAndMinute) \($0.amount.text) \($0.note ?? "")"
    }
    #expect(
      moods == [
        "mood 2025-03-03 20:00 3 meh: work", "mood 2025-03-05 21:05 5 rad: friends, good meal",
      ])
    #expect(
      entries.map(\.text) == ["Early night", "Dinner\nSoup, then cake.\nHome by ten & asleep."])
    #expect(entries.last?.tags == ["friends", "good meal"])
    #expect(file.skipped.map { $0.contains("--moods") } == [true])

    let again = try bench.importing(importSample("daylio.csv")) { $0.moods = ["sleepy": 2] }
    #expect(again.result["added"] == 1)
    #expect(readings.map(\.value) == [3, 2, 5])
  }

  // MARK: Starts and stops

  @Test(arguments: [false, true])
  func aLogOfEventsGivesFastsInEitherOrder(isNewestFirst: Bool) throws {
    let lines = try importSample("fasts-as-events.csv").trimmed.lines
    let rows = isNewestFirst ? lines.dropFirst().reversed() : Array(lines.dropFirst())
    try bench.importing(([lines[0]] + rows).joined(separator: "\n"))
    #expect(bench.state.history.map(\.length).sorted() == [59_400, 129_600])
  }

  @Test func eventsWithNoPartnerAreNamed() throws {
    let file = try bench.importing(
      """
      timestamp;action;note;goal
      2025-03-01 12:00;stop;;
      2025-03-01 20:00;start;;
      2025-03-02 20:00;start;Tea;16
      2025-03-03 08:00;weigh;;
      2025-03-03 13:00;stop;Soup;
      2025-03-03 20:00;start;;
      """
    ).file
    #expect(bench.state.history.map { [$0.length, $0.goal] } == [[61_200, 57_600]])
    #expect(bench.state.lastFast?.note == "Tea\nSoup")
    #expect(file.skippedRows.map(\.place).sorted() == ["line 2", "line 3", "line 5", "line 7"])
  }

  @Test(arguments: [
    "date,event,project\n2025-03-03 09:00,start,Acme\n2025-03-03 17:00,stop,Acme",
    "date,event\n2025-03-03 12:00,Start eating\n2025-03-03 20:00,Stop eating",
  ])
  func aLogOfSomethingElseIsRefused(text: String) {
    #expect(throws: Refusal.self) { try bench.importing(text) }
  }

  // MARK: What is not read

  @Test(arguments: [
    (
      "com.samsung.shealth.sleep,1,3\nstart_time,end_time\n2025-03-03 20:00,2025-03-04 09:00",
      "Samsung"
    ),
    ("uuid,date,modifiedDate,timeZoneIdentifier,text\nA,2025-03-03,2025-03-03,UTC,Tea", "Day One"),
    ("\tDate:\t3 March 2025 at 20:15:00 CET\n\nTea", "Day One"),
    ("Activity Type,Date,Favorite,Title\nRunning,2025-03-03 07:00,false,Run", "Garmin"),
    ("<?xml version=\"1.0\"?>\n<ClinicalDocument>", "export.xml"),
  ])
  func aFileThatIsNotReadIsCalledByItsName(text: String, name: String) throws {
    let message = try refusal(of: text)
    #expect(message.contains(name))
    #expect(!message.contains("--start-column"))
  }

  // MARK: Options

  @Test(arguments: [
    "journal.jrnl", "todo.txt", "weights-deleted.csv", "tasks.ics", "health-export.xml",
  ])
  func aTagThatSelectsNothingIsRefused(name: String) throws {
    #expect(try refusal(of: importSample(name)) { $0.tag = "work" }.contains("--tag"))
  }

  @Test func otherOptionsThatDoNotApplyAreNamed() throws {
    let file = try bench.importing(importSample("todo.txt")) { options in
      (options.goal, options.unit, options.dateOrder) = (3600, "kg", .dayFirst)
    }.file
    #expect(file.guesses.map { $0.words[0] } == ["--goal", "--dates", "--unit"])

    let weights = try bench.importing(importSample("weights-date-rows.csv")) { $0.unit = "kg" }.file
    #expect(weights.guesses.contains("--unit is not used, since the file says \"lbs\"."))
  }

  private func refusal(of text: String, _ change: (inout Import.Options) -> Void = { _ in }) throws
    -> String
  {
    try #require(throws: Refusal.self) { try bench.importing(text, change) }.message
  }

  private var readings: [Reading] { bench.state.measurements.oldestFirst }
  private var entries: [Entry] { bench.state.entries.sorted { $0.number < $1.number } }
}
