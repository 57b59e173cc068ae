import Testing

@testable import Core

/// Changing the plan, and the goals that follow from it. 2026-03-02 is a Monday.
struct PlanTests {
  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-02 07:00")
  }

  // MARK: Changes

  @Test func aChangeLeavesEarlierDaysAsTheyWere() throws {
    try bench.planUsualWeek()
    try bench.advance(to: "2026-03-11 07:00")
    try bench.type("plan", "mon-thu 18:6 6pm")

    #expect(try bench.planned(on: "2026-03-01") == nil)
    #expect(try bench.planned(on: "2026-03-10") == "16h from 20:00")
    #expect(try bench.planned(on: "2026-03-11") == "18h from 18:00")
    #expect(try bench.planned(on: "2026-03-15") == "36h from 19:00")
  }

  @Test func whatIsNotGivenStaysAsEachDayHasIt() throws {
    try bench.planUsualWeek()
    let sentence = try bench.type("plan", "sun-tue 18h")
    #expect(sentence.hasPrefix("Planned Mon and Tue: 18h from 20:00. Planned Sun: 18h from 19:00."))
    try bench.type("plan", "tue,wed 21:00")
    try bench.type("plan", "thu none")
    let days = try ["2026-03-03", "2026-03-04", "2026-03-05"].map(bench.planned)
    #expect(days == ["18h from 21:00", "16h from 21:00", "16h"])
    #expect(
      try bench.refusal("plan.set", ["days": ["fri"], "start": "20:00"]).message.contains("no goal")
    )
  }

  @Test func aTimeIsKeptToTheMinuteAsItIsStored() throws {
    try bench.send("plan.set", ["days": ["mon"], "goal": "16h", "start": "20:00:30"])
    #expect(try bench.state.nextAlarm(in: .berlin)?.at == Bench.instant("2026-03-02 20:00"))
  }

  @Test func aPlanDatedBackChangesNoRecord() throws {
    let fast = try bench.addFast("2026-02-22 19:00", hours: 20)
    try bench.planUsualWeek(from: "2026-01-01")
    #expect(bench.state.history[fast.id] == fast)
  }

  @Test func theDaysThatAPlanDoesNotNameAreRestDaysAndItSaysSo() throws {
    let sentence = try bench.type("plan", "weekdays 16h")
    #expect(try bench.planned(on: "2026-03-07") == "rest")
    #expect(sentence.hasSuffix("Until you plan them, the other days are rest days."))
  }

  @Test func aPlanOfRestAloneLeavesTheOtherDaysAsTheyAre() throws {
    try bench.type("plan", "weekends rest")
    #expect(try bench.planned(on: "2026-03-06") == nil)
    #expect(try bench.planned(on: "2026-03-07") == "rest")
  }

  @Test func aChangeReplacesOneThatWasToComeAndSaysSo() throws {
    try bench.type("plan", "mon 18h", from: "next month")
    let sentence = try bench.type("plan", "mon 16h")
    #expect(try bench.planned(on: "2026-04-06") == "16h")
    #expect(sentence.contains("replaces what was planned for those days from Wed 1 Apr 2026"))
  }

  @Test func aChangeUnderAClockThatSteppedBackStillStands() throws {
    try bench.type("plan", "mon 16h", from: "2026-01-01")
    bench.now = bench.now - Length.hour
    try bench.type("plan", "mon 18h")
    #expect(try bench.planned(on: "2026-03-02") == "18h")
  }

  @Test func theSamePlanAgainChangesNothing() throws {
    try bench.planUsualWeek()
    #expect(try bench.type("plan", "tue 16h 8pm") == "Nothing changed: that already was the plan.")
    #expect(try bench.type("plan", "sat rest") == "Nothing changed: that already was the plan.")
  }

  @Test func aTimeThatIsAlsoTheDailyRemindersIsKeptWithoutThat() throws {
    try bench.configure("[reminders]\nstart = 20:00")
    try bench.type("plan", "mon 16h")
    try bench.type("plan", "mon 16h 20:00")
    try bench.configure("")
    #expect(try bench.planned(on: "2026-03-02") == "16h from 20:00")
  }

  @Test func afterOffANewPlanHasNothingOfTheOld() throws {
    try bench.planUsualWeek(from: "2026-01-01")
    try bench.type("plan", "off")
    #expect(try bench.planned(on: "2026-03-01") == "36h from 19:00")
    #expect(try bench.planned(on: "2026-03-02") == nil)

    try bench.type("plan", "mon 18h")
    #expect(try bench.planned(on: "2026-03-08") == "rest")
  }

  @Test func undoTakesAChangeBack() throws {
    try bench.planUsualWeek()
    try bench.type("plan", "off")
    try bench.undo()
    #expect(try bench.planned(on: "2026-03-08") == "36h from 19:00")
  }

  @Test func anExportHasThePlanAndImportsOnce() throws {
    try bench.planUsualWeek(from: "2026-01-01")
    try bench.type("plan", "mon 18h")
    try bench.type("rest", "2026-04-03 to 2026-04-06")

    let other = try Bench()
    try other.importing(bench.exportText)
    #expect(
      try other.query("plan", ["from": "2026-01-01"]) == bench.query("plan", ["from": "2026-01-01"])
    )
    #expect(try other.importing(bench.exportText).result["added"] == 0)
  }

  @Test func theWeekSaysWhichDayALongFastCovers() throws {
    try bench.planUsualWeek()
    let days = try PlanOverview(json: bench.query("plan")).weeks[0].days
    #expect(days.map(\.coveredBy) == [.sunday, nil, nil, nil, nil, nil, nil])
  }

  @Test(
    arguments: [
      ["days": ["mon"]], ["days": ["mon"], "goal": "16h", "rest": true],
      ["days": ["mon"], "rest": true, "start": "20:00"], ["days": [], "goal": "16h"],
      ["days": ["moon"], "goal": "16h"], ["days": ["mon"], "goal": "16h", "start": "25:00"],
    ] as [JSON])
  func aChangeThatMakesNoSenseIsRefused(arguments: JSON) throws {
    let command = Command("plan.set", arguments: try #require(arguments.object))
    #expect(throws: Refusal.self) { try bench.send(batch: [command]) }
    #expect(bench.state.plan.isEmpty)
  }

  @Test func moreChangesThanTheLimitAreRefused() throws {
    func records(_ count: Int) throws -> JSON {
      let changes = try (1...count).map { order in
        let id = Identifier.derived(from: String(order))
        return (
          id,
          try PlanChange(
            id: id, from: Day("2026-01-01"), weekdays: [.monday], plan: .rest, order: order
          ).json
        )
      }
      return ["plan": .object(JSONObject(changes))]
    }
    #expect(
      try bench.refusal("import", ["records": records(Limit.planChanges + 1)]).code == .tooLarge)
    try bench.send("import", ["records": records(Limit.planChanges)])
    #expect(try bench.refusal("plan.set", ["days": ["mon"], "goal": "16h"]).code == .tooLarge)
  }

  // MARK: Rest dates

  @Test func aRestDateOutlastsAChangeOfTheWeek() throws {
    try bench.type("rest", "wednesday")
    try bench.planUsualWeek()
    #expect(try bench.planned(on: "2026-03-04") == "rest")
    #expect(try bench.planned(on: "2026-03-11") == "16h from 20:00")
  }

  @Test func oneDateCanBeTakenOutOfAHoliday() throws {
    try bench.type("rest", "next week")
    try bench.type("rest", "rm mar 11")
    let rests = try PlanOverview(json: bench.query("plan")).rest.map(\.days.phrase)
    #expect(rests == ["Mon 9 Mar to Tue 10 Mar 2026", "Thu 12 Mar to Sun 15 Mar 2026"])
  }

  @Test(arguments: ["", "today", "tonight", "monday"])
  func inTheSmallHoursRestIsForTheEveningBefore(words: String) throws {
    try bench.advance(to: "2026-03-03 01:00")
    #expect(try bench.type("rest", words) == "Mon 2 Mar 2026 is a rest day.")
  }

  @Test func aRestOfMoreThanAYearIsRefused() throws {
    let refusal = try bench.refusal("rest.add", ["from": "0001-01-01", "to": "9999-01-01"])
    #expect(refusal.code == .tooLarge)
  }

  // MARK: Goals

  @Test(
    arguments: [
      ("2026-03-08 00:30", 16), ("2026-03-08 04:00", 36), ("2026-03-09 00:30", 36),
      ("2026-03-09 20:00", 16),
    ], ["", "[fast]\nsunday = 36h"])
  func aStartTakesTheGoalOfADayThatLastsUntilFour(start: (String, Int), config: String) throws {
    try config.isEmpty ? bench.planUsualWeek() : bench.configure(config)
    try bench.advance(to: start.0)
    #expect(try bench.query("status")["goal"].int == start.1 * Length.hour)
    try bench.send("start")
    #expect(bench.state.fast.goal == start.1 * Length.hour)
  }

  @Test func theEndOfTheDayCanBeSet() throws {
    try bench.configure("[fast]\nday_ends = 00:00")
    try bench.planUsualWeek()
    try bench.advance(to: "2026-03-08 00:30")
    try bench.send("start")
    #expect(bench.state.fast.goal == 36 * Length.hour)
  }

  @Test(arguments: ["", "[fast]\nsunday = 36h"])
  func anAddedFastTakesTheGoalThatItsDayHad(config: String) throws {
    try config.isEmpty ? bench.planUsualWeek(from: "2026-01-01") : bench.configure(config)
    if config.isEmpty { try bench.type("plan", "sun 24h") }
    let fast = try bench.addFast("2026-02-22 19:00", hours: 20)
    #expect(fast.goal == 36 * Length.hour)
    #expect(!fast.meetsGoal)
  }

  @Test func thePlanComesBeforeTheConfiguredGoals() throws {
    try bench.configure("[fast]\nmonday = 20h")
    try bench.type("plan", "mon 18h")
    try bench.send("start")
    #expect(bench.state.fast.goal == 18 * Length.hour)
  }

  @Test(arguments: [(nil, 36), ("20h", 20)] as [(String?, Int)])
  func aStartMovedToAnotherDayTakesItsGoalUnlessItHasItsOwn(own: String?, hours: Int) throws {
    try bench.planUsualWeek(from: "2026-01-01")
    try bench.send("start", ["goal": own?.json, "keep": false])
    try bench.send("adjust", ["start": bench.typed("sunday 19:00")])
    #expect(bench.state.fast.goal == hours * Length.hour)
  }

  @Test func aRunningFastKeepsItsGoal() throws {
    try bench.planUsualWeek()
    try bench.send("start")
    try bench.send("goal.set", ["goal": "20h"])
    let sentence = try bench.type("plan", "mon 18h")
    #expect(bench.state.fast.goal == 16 * Length.hour)
    #expect(sentence.hasSuffix("The fast that is running keeps its 16h."))
  }

  @Test func aTapTakesItsDaysGoalAlsoAfterItsFastHasEnded() throws {
    let phone = try PhoneBench()
    try phone.bench.planUsualWeek()
    phone.isRunning = false
    try phone.tap(.start, at: "2026-03-09 00:30")
    try phone.tap(.finish, at: "2026-03-09 20:30")
    try phone.launch()
    #expect(phone.state.history.map(\.goal) == [36 * Length.hour])
  }
}
