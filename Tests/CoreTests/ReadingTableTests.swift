import Formats
import Harness
import Testing

@testable import Core

/// Files of weights and other readings. Each sample has 81.4 kg on 3 March and 81 kg on the 14th.
struct ReadingTableTests {
  private static let withoutUnit = [
    "fitbit.csv", "by-hand.csv", "openscale.csv", "openscale-3.csv",
  ]
  private static let withUnit = [
    "apple-by-day.csv", "apple-records.csv", "health-auto-export.csv", "withings.csv", "renpho.csv",
    "libra.csv",
  ]

  private let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-12-25 12:00")
  }

  @Test(arguments: withUnit + withoutUnit)
  func aLayoutGivesItsWeightsAndNothingElse(name: String) throws {
    try bench.importing(importSample("Weights/" + name)) { options in
      options.unit = Self.withoutUnit.contains(name) ? "kg" : nil
    }
    let found = readings.map {
      "\($0.kind) \($0.local.day) \($0.amount.converted(to: "kg").roughText)"
    }
    #expect(found == ["weight 2025-03-03 81.4 kg", "weight 2025-03-14 81.0 kg"])
    #expect(bench.state.history.isEmpty)
  }

  @Test(arguments: withoutUnit)
  func aUnitIsNeverGuessed(name: String) throws {
    try bench.configure("[display]\nweight = kg")
    let refusal = try #require(throws: Refusal.self) {
      try bench.importing(importSample("Weights/" + name))
    }
    #expect(refusal.message.contains("--unit"))
  }

  @Test func theFilesUnitGoesBeforeTheUsers() throws {
    let file = try bench.importing(importSample("Weights/apple-by-day.csv")) { $0.unit = "kg" }.file
    #expect(readings.map(\.unit) == ["lb", "lb"])
    #expect(file.guesses.contains("--unit is not used, since the file says \"lb\"."))
  }

  @Test func aTimeInItsOwnColumnIsRead() throws {
    try bench.importing(importSample("Weights/openscale-3.csv")) { $0.unit = "kg" }
    #expect(readings.map(\.local.hoursAndMinutes) == ["07:00", "07:00"])
  }

  @Test func zerosRepeatedWeightsCountOnce() throws {
    let file = try bench.importing(
      """
      {"weight_data":[{"id":1,"log_dtm":"2025-03-04T06:00:00Z","weightKG":80.1},
      {"id":2,"log_dtm":"2025-03-03T06:00:00Z","weightKG":80.5},
      {"id":3,"log_dtm":"2025-03-04T06:00:00Z","weightKG":80.10001},
      {"id":4,"log_dtm":"2025-03-05T06:00:00Z","weightKG":0.0}]}
      """
    ).file
    #expect(readings.map(\.value) == [80.5, 80.1])
    #expect(readings.map(\.number) == [1, 2])
    #expect(file.repeats == ["measurements": 1])
    #expect(file.skippedRows.map(\.kind) == ["measurements"])
  }

  @Test func anotherValueInTheSameSecondIsNamed() throws {
    let text = "date,weight (kg)\n2025-03-03 07:00:05,81.4\n2025-03-03 07:00:05,79"
    #expect(try bench.importing(text).file.skippedRows.map(\.place) == ["line 3"])
  }

  @Test(arguments: [("Water (ml)", [50.0, 50, 80]), ("Weight (kg)", [50, 80])])
  func readingsOfOneMinuteWithNoSecondsAreKept(title: String, values: [Double]) throws {
    let text = "Date,\(title)\n2025-03-04 10:00,50\n2025-03-04 10:00,50\n2025-03-04 10:00,80"
    try bench.importing(text)
    bench.zone = .tokyo
    try bench.importing(text)
    #expect(readings.map(\.value) == values)
  }

  @Test func theSecondWeightOfAMinuteIsNotDoubledByARepeat() throws {
    let rows = "\n2025-03-04 10:00,80\n2025-03-04 10:00,81"
    let file = try bench.importing("Date,Weight (kg)" + rows + rows).file
    #expect(readings.map(\.value) == [80, 81])
    #expect(file.repeats == ["measurements": 2])
  }

  @Test func aMarkThatIsNeitherYesNorNoIsAskedAbout() throws {
    let text = "date,weight (kg),deleted\n2025-03-03,80,ei\n2025-03-04,81,0000-00-00 00:00:00"
    let file = try bench.importing(text).file
    #expect(file.skipped.map { $0.contains("\"ei\" does not say whether") } == [true])
  }

  @Test func aReadingThatRelease2HadWithoutItsOuncesIsKnownInAnotherZone() throws {
    try bench.importing("date,lbs\n2025-03-03,160\n2025-03-10,159")
    bench.zone = .tokyo
    let result = try bench.importing(importSample("weights-pounds-ounces.csv")).result
    #expect([result["added"], result["differing"]] == [0, 2])
  }

  @Test func aReadingFromAnotherAppInTheSameSecondIsOne() throws {
    try bench.importing(importSample("Weights/withings.csv"))
    #expect(try bench.importing(importSample("Weights/libra.csv")).result["added"] == 0)
  }

  @Test func readingsOfOneDayWithoutTimesAreAllKept() throws {
    try bench.importing("date,Water (ml)\n2025-03-03,250\n2025-03-03,250")
    #expect(readings.map(\.amount.text) == ["250 ml", "250 ml"])
  }

  @Test(arguments: [
    "Date,Weight\n2025-03-03,12st 11lb", "Date,Stones,Pounds\n2025-03-03,12,11",
    "Fecha,Tömeg (st)\n2025-03-03,12.7857",
    #"[{"date":"2025-03-03","time":"07:00:00","weight":"12 st 11"}]"#,
  ])
  func stonesAreRead(text: String) throws {
    try bench.importing(text)
    #expect(readings.map(\.amount.text) == ["12 st 11 lb"])
  }

  @Test(arguments: [
    "Date,Exercise,Weight (kg),Reps\n2025-03-03,Squat,80,5",
    "Date,Fat mass (kg)\n2025-03-03,18.2", "Date,Goal weight (kg)\n2025-03-03,75",
  ])
  func otherWeightsAreNotTheBodys(text: String) {
    #expect(throws: Refusal.self) { try bench.importing(text) }
  }

  @Test(arguments: [
    ("date,lbs,oz\n2025-03-03,160,12", "160.75 lb"),
    ("Date,Weight (lb),Weight (oz)\n2025-03-03,160,", "160 lb"),
    ("Date,Weight\n2025-03-03,160 lb 12 oz", "160.75 lb"),
    ("Date,st,lb,oz\n2025-03-03,12,11,8", "12 st 11.5 lb"),
    ("oz,date,lbs\n12,2025-03-03,160", "160.75 lb"),
    ("Date,Pounds,Stones\n2025-03-03,11,12", "12 st 11 lb"),
    ("Date,kg,g\n2025-03-03,81,400", "81.4 kg"),
    ("Date,Weight (lb),Weight (oz)\n2025-03-03,160,2560", "160 lb"),
    ("Date,Weight (lb),Water (oz)\n2025-03-03,160,8", "160 lb"),
  ])
  func smallerUnitsAreJoined(text: String, amount: String) throws {
    try bench.importing(text)
    #expect(readings.map { $0.amount.text.replacing(".0 ", with: " ") } == [amount])
  }

  @Test func aDeletedReadingIsSkipped() throws {
    let file = try bench.importing(importSample("weights-deleted.csv")).file
    #expect(readings.map(\.value) == [75.7, 75.4])
    #expect(file.skipped == ["line 3: It was deleted."])
    #expect(file.omissions == [])
  }

  @Test(arguments: [
    "date,weight (kg),deleted_at\n2025-03-03,80,2025-03-04\n2025-03-04,81,",
    "date,weight (kg),Status\n2025-03-03,80,Deleted\n2025-03-04,81,active",
    "date;weight (kg);Is deleted\n2025-03-03;80;WAHR\n2025-03-04;81;FALSCH",
    """
    [{"startTime":1741032000000,"endTime":1741089600000,"isDeleted":true},
    {"startTime":1741132000000,"endTime":1741189600000,"isDeleted":false}]
    """,
  ])
  func otherMarksOfDeletionAreKnown(text: String) throws {
    let file = try bench.importing(text).file
    #expect([file.rows.count, file.skipped.count] == [1, 1])
  }

  @Test func aRowWithAnotherSeparatorIsQuoted() throws {
    let file = try bench.importing(importSample("weights-tabs-and-spaces.tsv")).file
    #expect(readings.map(\.value) == [82.4, 81.9])
    #expect(file.skipped[0].hasPrefix("line 3: \"2025-03-04      82.1\" has no tab"))
  }

  @Test(arguments: ["My weight,2025", "Weight log,,", "Weight,kg\nMy weight,2025"])
  func aTitleLineIsNotTheHeader(title: String) throws {
    let file = try bench.importing(title + "\nDate,Weight (lb),Note\n2025-03-03,160,Tea").file
    #expect(readings.map { "\($0.amount.text) \($0.note ?? "")" } == ["160.0 lb Tea"])
    #expect(file.skipped == [])
  }

  @Test func aShortYearThatMayBeFirstIsAskedAbout() throws {
    let text = "Date,Weight (kg)\n25-03-03,81.4\n25-03-14,81.2"
    let refusal = try #require(throws: Refusal.self) { try bench.importing(text) }
    #expect(refusal.message.contains("--dates ymd"))

    try bench.importing(text) { $0.dateOrder = .yearFirst }
    #expect(readings.map(\.local.day.description) == ["2025-03-03", "2025-03-14"])
  }

  @Test func oneUserOfASharedScaleCanBePicked() throws {
    let text = "Date,User,Weight (kg)\n2025-03-03,1,61\n2025-03-03,2,68"
    #expect(try bench.importing(text).file.guesses.contains { $0.contains("--tag picks one") })
    try bench.undo()
    try bench.importing(text) { $0.tag = "2" }
    #expect(readings.map(\.value) == [68])
  }

  @Test(arguments: [
    "Date,Starting weight (kg),Current weight (kg)\n2025-03-03,90,81.4",
    "Date,Goal weight (kg),Actual (kg)\n2025-03-03,75,81.4",
    "timestamp,weight grams\n2025-03-03T07:00:00Z,81400",
  ])
  func theWeightOfTheDayIsFound(text: String) throws {
    try bench.importing(text)
    #expect(readings.map(\.amount.text) == ["81.4 kg"])
  }

  @Test func aRowInsertedAboveOthersOfItsDayIsTheOneAdded() throws {
    try bench.importing("Date,Water (ml)\n2025-03-03,250\n2025-03-03,500")
    try bench.importing("Date,Water (ml)\n2025-03-03,750\n2025-03-03,500\n2025-03-03,250")
    #expect(readings.map(\.value).sorted() == [250, 500, 750])
  }

  @Test func aNamedColumnIsAKindOfItsOwn() throws {
    let text = "date,weight,Ketones (mmol/L)\n2025-03-03,81.4,1.2"
    try bench.importing(text) { $0.columns = [.value: "ketones"] }
    #expect(readings.map { "\($0.kind) \($0.amount.text)" } == ["ketones 1.2 mmol/L"])
  }

  @Test func vigilsOwnTableComesBackWhole() throws {
    try bench.send("measurement.add", ["kind": "water", "value": 250, "note": "=1+1, \"cold\""])
    try bench.send("measurement.add", ["kind": "water", "value": 250])
    try bench.send("measurement.add", ["kind": "@Mood", "value": 0])
    try bench.send("measurement.add", ["kind": "cold", "value": .double(-0.00003), "unit": "°C"])
    try bench.send(
      "measurement.add", ["kind": "weight", "value": .double(12.785714285714286), "unit": "st"])

    let other = try Bench(at: "2026-12-25 12:00")
    let file = try other.importing(bench.export.measurementsCSV).file
    #expect(other.state.json["measurements"] == bench.state.json["measurements"])
    #expect(file.omissions + file.guesses == [])
    #expect(try bench.importing(bench.export.measurementsCSV).result["added"] == 0)
  }

  private var readings: [Reading] { bench.state.measurements.oldestFirst }
}
