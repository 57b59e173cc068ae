import Testing

@testable import Core

struct MeasurementTests {
  private let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-31 08:00")
  }

  // MARK: Actions

  @Test func aValueIsStoredInTheUnitInWhichItWasGiven() throws {
    let result = try bench.send("measurement.add", ["kind": "Weight", "value": 179, "unit": "LBS"])
    #expect(result["kind"] == "weight")
    #expect(result["value"] == 179)
    #expect(result["unit"] == "lb")
  }

  @Test(arguments: [("weight", JSON.string("st")), ("water", "ml"), ("mood", .null)])
  func aBareNumberIsInTheKindsUsualUnit(kind: String, unit: JSON) throws {
    try bench.configure("[display]\nweight = st")
    #expect(try bench.send("measurement.add", ["kind": kind.json, "value": 12])["unit"] == unit)
  }

  @Test(arguments: [(0.0, "kg"), (-81, "kg"), (81, "ml"), (1e300, "kg")])
  func whatCannotBeAWeightIsRefused(value: Double, unit: String) throws {
    let refusal = try bench.refusal(
      "measurement.add", ["kind": "weight", "value": value.json, "unit": unit.json])
    #expect(refusal.code == .invalidArgument)
  }

  @Test func undoTakesBackAValueWithItsUnit() throws {
    let before = try add(81.4)
    try bench.send("measurement.update", ["id": "last", "value": 179, "unit": "lb"])
    try bench.undo()
    #expect(bench.state.measurements.map(\.json) == [before])
  }

  @Test func anExportBringsItsMeasurementsAlong() throws {
    try add(81.4)
    let other = try Bench()
    try other.importing(bench.exportText)
    #expect(other.state.json["measurements"] == bench.state.json["measurements"])
  }

  @Test func theLatestOfOneSecondIsTheOneAddedLast() throws {
    for value in [81.0, 82, 83, 84] { try add(value) }
    let latest = try [Reading](json: bench.query("measurements", ["kind": "weight", "limit": 2]))
    #expect(latest.map(\.value) == [83, 84])
  }

  // MARK: Slips

  @Test(
    arguments: [
      ([], 814, "81.4 kg"), ([81.2], 814, "81.4 kg"), ([81.2], 8.14, "81.4 kg"),
      ([81.2], 179, "179.0 lb"), ([81.2, 814], 8140, "81.4 kg"),
    ] as [([Double], Double, String)])
  func aSlipIsStoredAndPointedOut(earlier: [Double], value: Double, meant: String) throws {
    for weight in earlier { try add(weight) }
    #expect(try add(value)["value"] == value.json)
    #expect(remarks.hasSuffix("Was \(meant) meant?"))
  }

  @Test(arguments: [[], [83], [814]] as [[Double]])
  func aSoundWeightIsNot(earlier: [Double]) throws {
    for weight in earlier { try add(weight) }
    try add(81.4)
    #expect(remarks == "")
  }

  @Test func aSipOfWaterIsLikelyLitresAndNoMeasureForTheNext() throws {
    try bench.send("measurement.add", ["kind": "water", "value": 2])
    #expect(remarks.hasSuffix("Was 2 l meant?"))
    try bench.send("measurement.add", ["kind": "water", "value": 1500])
    #expect(remarks == "")
  }

  @Test func aMisspeltKindIsPointedOut() throws {
    try bench.send("measurement.add", ["kind": "wieght", "value": 81])
    #expect(remarks.hasSuffix("The nearest is \"weight\"."))
  }

  @Test func aChangeOverAYearIsNoSlip() throws {
    try add(110, on: "2025-03-01")
    try add(81.4)
    #expect(remarks == "")
  }

  // MARK: Trends

  @Test func absurdReadingsDoNotMoveTheTrend() throws {
    for day in 1...20 {
      try add([5: 814, 6: 8.1, 20: 176][day] ?? 80, on: "2026-03-\(day.padded(2))")
    }
    let trend = try trend(of: "weight")
    #expect(trend.outliers == [5, 6, 20])
    #expect(trend.days.compactMap(\.trend) == Array(repeating: 80, count: 17))
  }

  @Test func theTrendIsSmootherThanTheReadings() throws {
    for day in 1...21 { try add(day.isMultiple(of: 2) ? 79 : 81, on: "2026-03-\(day.padded(2))") }
    #expect(try trend(of: "weight").days[10].trend == 80)
  }

  @Test func theTrendStartsAnewAfterAGap() throws {
    for day in ["01-01", "01-02", "01-03"] { try add(84, on: "2026-" + day) }
    for day in ["03-01", "03-02"] { try add(80, on: "2026-" + day) }
    #expect(try trend(of: "weight").days.map(\.trend) == [84, 84, 84, 80, 80])
  }

  @Test func waterAddsUpByDayInOneUnit() throws {
    try bench.send("measurement.add", ["kind": "water", "value": 250])
    try bench.send("measurement.add", ["kind": "water", "value": .double(0.5), "unit": "l"])
    #expect(try trend(of: "water").days.map(\.value) == [750])
  }

  // MARK: Amounts

  @Test(arguments: [
    ("81.4", "81.4"), ("81,4 kg", "81.4 kg"), ("12st 11lb", "12 st 11 lb"),
    ("12 stone 13.97", "13 st 0 lb"), ("7h30m", "7.5 h"), ("7h30", "7.5 h"), ("1.500 l", "1.5 l"),
    ("-3.5°C", "-3.5 °C"),
  ])
  func anAmountIsRead(typed: String, shown: String) throws {
    #expect(try Amount.read(typed, of: nil)?.text == shown)
  }

  @Test(arguments: ["120/80", "1,500", "1.500ml", "12st 14lb", "81 82"])
  func whatIsNotOneAmountIsRefused(typed: String) {
    #expect(throws: Refusal.self) { try Amount.read(typed, of: nil) }
  }

  @discardableResult
  private func add(_ weight: Double, on day: String? = nil) throws -> JSON {
    let time = try day.map { try bench.typed($0 + " 07:00") }
    return try bench.send("measurement.add", ["kind": "weight", "value": weight.json, "at": time])
  }

  private var remarks: String {
    let remarks = bench.outcome.result.extras.first { $0.key == "remarks" }?.value.json.array ?? []
    return remarks.compactMap(\.string).joined()
  }

  private func trend(of kind: String) throws -> Trend {
    try Trend(json: bench.query("measurement.trend", ["kind": kind.json]))
  }
}
