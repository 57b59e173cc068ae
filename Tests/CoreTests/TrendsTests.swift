import Testing

@testable import Core

/// The `trends` query, and what `today` has for a client that draws.
struct TrendsTests {
  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-11 12:00")
  }

  private func addFast(endingOn day: Day, hours: Int, goal: String = "16h") throws {
    let end = try Bench.instant("\(day) 10:00")
    let start = end - hours * Length.hour
    try bench.send("history.add", ["start": start.json, "end": end.json, "goal": goal.json])
  }

  private func addWeight(_ value: Double, on day: Day) throws {
    let time = try bench.typed("\(day) 07:00")
    try bench.send("measurement.add", ["kind": "weight", "value": value.json, "at": time])
  }

  @Test func anEmptyStoreHasTodayAndNothingAroundIt() throws {
    let trends = try bench.query("trends", ["kind": "weight"])

    #expect(trends["from"] == "2026-03-11")
    #expect(trends["to"] == "2026-03-11")
    #expect(trends["earlier"].isNull)
    #expect(trends["later"].isNull)
    #expect(trends["bars"] == [])
    #expect(trends["medianSeconds"].isNull)
    #expect(trends["series"]["lines"] == [])
  }

  @Test func aWeekHasABarForEachDayWithAFast() throws {
    try addFast(endingOn: Day("2026-03-08"), hours: 20)
    try addFast(endingOn: Day("2026-03-09"), hours: 17)
    try addFast(endingOn: Day("2026-03-11"), hours: 14)

    let trends = try bench.query("trends", ["period": "week"])

    #expect(trends["from"] == "2026-03-09")
    #expect(trends["earlier"] == "2026-03-08")
    #expect(trends["later"].isNull)
    #expect(trends["count"] == 2)
    #expect(trends["goalsMet"] == 1)
    #expect(trends["medianSeconds"] == 55_800)
    #expect(trends["bars"].array?.map { bar in bar["from"] } == ["2026-03-09", "2026-03-11"])
    #expect(trends["bars"].array?.map { bar in bar["seconds"] } == [61_200, 50_400])
  }

  @Test func theFirstPeriodLeadsOnlyOnwards() throws {
    try addFast(endingOn: Day("2026-02-10"), hours: 17)

    let trends = try bench.query("trends", ["period": "month", "day": "2026-02-20"])

    #expect(trends["earlier"].isNull)
    #expect(trends["later"] == "2026-03-01")
  }

  @Test func aBarOfMixedGoalsIsOneRealFast() throws {
    try addFast(endingOn: Day("2026-03-03"), hours: 37, goal: "36h")
    try addFast(endingOn: Day("2026-03-05"), hours: 16)
    try addFast(endingOn: Day("2026-03-06"), hours: 17)

    let trends = try bench.query("trends", ["period": "year"])

    #expect(trends["by"] == "week")
    #expect(trends["bars"].array?.map { bar in bar["seconds"] } == [61_200])
    #expect(trends["bars"].array?.map { bar in bar["goal"] } == [57_600])
    #expect(trends["shades"].array?.count == 365)
  }

  @Test func underAPlanAFastIsOnTheDayWhenItBegan() throws {
    try bench.send("plan.set", ["days": ["sunday"], "goal": "16h", "from": "2026-03-01"])
    try addFast(endingOn: Day("2026-03-09"), hours: 16)

    let trends = try bench.query("trends")

    #expect(trends["from"] == "2026-03-08")
    #expect(trends["kept"] == 1)
    #expect(trends["bars"].array?.map { bar in bar["from"] } == ["2026-03-08"])
  }

  @Test func yearsOfWeightsAreThinnedAndKeepTheirEnds() throws {
    let last = try Day("2026-03-11")
    for ago in 0..<1200 {
      try addWeight(80 + Double(ago) / 200, on: last + -ago)
    }

    let trends = try bench.query("trends", ["kind": "weight", "limit": 3])
    let line = try #require(trends["series"]["lines"].array?.first?.array)

    #expect(trends["by"] == "month")
    #expect(line.count == 301)
    #expect(line.first?["day"] == (last + -1199).json)
    #expect(line.last?["day"] == last.json)
    #expect(trends["series"]["count"] == 1200)
    #expect(trends["series"]["readings"].array?.count == 3)
  }

  @Test func aLineIsNotDrawnAcrossAGap() throws {
    for day in ["2025-11-01", "2025-11-02", "2026-03-09", "2026-03-10"] {
      try addWeight(80, on: Day(day))
    }

    let series = try bench.query("trends", ["kind": "weight", "lastDays": 365])["series"]

    #expect(series["lines"].array?.map { line in line.array?.count } == [2, 2])
  }

  @Test func readingsAreWordedInTheUnitThatIsShown() throws {
    try addWeight(81.2, on: Day("2026-03-10"))
    try bench.configure("[display]\nweight = st")

    let series = try bench.query("trends", ["kind": "weight"])["series"]

    #expect(series["readings"].array?.first?["text"] == "12 st 11 lb")
    #expect(series["trendText"] == "12 st 11 lb")
    #expect(series["changeText"].isNull)
  }

  @Test(arguments: [
    Command("trends", ["lastDays": 0]), Command("trends", ["lastDays": Int.max.json]),
    Command("trends", ["day": "2026-03-01"]), Command("trends", ["period": "week", "lastDays": 7]),
  ])
  func anUnclearRangeIsRefused(query: Command) {
    #expect(throws: Refusal.self) { try bench.query(query) }
  }

  @Test(arguments: ["0001-01-01", "9999-12-31"], ["week", "year"])
  func theEndsOfTheCalendarCanBeAskedFor(day: String, period: String) throws {
    let trends = try bench.query("trends", ["period": period.json, "day": day.json])
    #expect(trends["count"] == 0)
  }

  @Test func todayHasTheGoalOfTheNextStartAlsoAfterAFastWithAnother() throws {
    try bench.send("start", ["goal": "20h", "keep": false, "at": bench.typed("01:00")])
    try bench.send("finish")

    #expect(try bench.query("today")["startGoal"] == 57_600)
  }

  @Test func todaySaysWhetherSharingIsSetUp() throws {
    #expect(try bench.query("today")["canShare"] == false)
    try bench.configure("[share]\nurl = https://ntfy.invalid/friends")
    #expect(try bench.query("today")["canShare"] == true)
  }
}
