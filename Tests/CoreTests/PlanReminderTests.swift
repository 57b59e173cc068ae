import Testing

@testable import Core

/// Reminders and the eating window under a plan. 2026-03-02 is a Monday.
struct PlanReminderTests {
  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-02 07:00")
    try bench.planUsualWeek(from: "2026-01-01")
  }

  /// The times of the reminders up to then.
  private func reminders(until end: String) throws -> [String] {
    var times: [String] = []
    while let alarm = bench.state.nextAlarm(in: .berlin), try alarm.at <= Bench.instant(end) {
      let time = Zone.berlin.local(max(alarm.at, bench.now))
      guard try bench.advance(to: time.dayAndMinute).contains("startReminder") else { continue }
      times.append("\(time.day.weekdayName) \(time.hoursAndMinutes)")
    }
    try bench.advance(to: end)
    return times
  }

  private var windowEnd: String? {
    bench.state.windowEnd(in: .berlin).map { Zone.berlin.local($0).dayAndMinute }
  }

  @Test func theyComeOnPlannedDaysAndStartNothing() throws {
    try bench.configure("[reminders]\nstart = 21:00")
    try bench.type("rest", "wednesday")
    let times = try reminders(until: "2026-03-09 07:00")
    #expect(times == ["Mon 20:00", "Tue 20:00", "Thu 20:00", "Sun 19:00"])
    #expect(bench.state.fast.phase == .idle)
    #expect(bench.state.history.isEmpty)
  }

  @Test func noneComesInsideALongerFast() throws {
    try bench.send("start", ["at": bench.typed("sunday 19:00")])
    #expect(try reminders(until: "2026-03-03 07:10") == [])
    try bench.send("finish")
    #expect(try reminders(until: "2026-03-03 23:00") == ["Tue 20:00"])
  }

  @Test func aDayWithoutATimeTakesTheDailyReminders() throws {
    try bench.type("plan", "mon-thu none")
    #expect(try reminders(until: "2026-03-03 07:00") == [])
    try bench.configure("[reminders]\nstart = 21:00")
    #expect(try reminders(until: "2026-03-04 07:00") == ["Tue 21:00"])
  }

  @Test func aTimeAfterMidnightIsInTheNightAfterItsDay() throws {
    try bench.type("plan", "mon-thu 16h 00:30")
    let times = try reminders(until: "2026-03-07 07:00")
    #expect(times == ["Tue 00:30", "Wed 00:30", "Thu 00:30", "Fri 00:30"])
  }

  @Test func aHolidaySilencesTheDailyReminderWithoutAWeeklyPlan() throws {
    try bench.configure("[reminders]\nstart = 21:00")
    try bench.type("plan", "off")
    try bench.type("rest", "today to mar 31")
    #expect(try reminders(until: "2026-04-02 07:00") == ["Wed 21:00"])
  }

  @Test func aPlanThatBeginsInYearsHasItsFirstReminderThen() throws {
    try bench.type("plan", "off")
    try bench.type("plan", "wed 16h 20:00", from: "2030-01-01")
    #expect(try bench.state.nextAlarm(in: .berlin)?.at == Bench.instant("2030-01-02 20:00"))
  }

  @Test func aTimeThatHasJustPassedIsNotOwed() throws {
    try bench.advance(to: "2026-03-02 19:00")
    try bench.type("plan", "mon 16h 18:30")
    #expect(try reminders(until: "2026-03-02 23:00") == [])
  }

  @Test func restTakesTodaysOffTheScreen() throws {
    try bench.advance(to: "2026-03-02 20:00")
    #expect(bench.state.notices.map(\.body) == ["Your plan has 16h from 20:00."])
    try bench.type("rest", "")
    #expect(bench.state.notices.isEmpty)
  }

  // MARK: The eating window

  @Test(arguments: [
    ("2026-02-22 19:00", 36, "2026-02-24 20:00"), ("2026-02-22 19:00", 20, "2026-02-23 20:00"),
    ("2026-02-24 21:00", 17, "2026-02-25 20:00"), ("2026-02-26 20:00", 16, "2026-03-01 19:00"),
    ("2026-02-24 17:00", 1, "2026-02-24 20:00"), ("2026-02-24 20:00", 25, "2026-02-26 20:00"),
    ("2026-02-22 19:00", 28, "2026-02-24 20:00"), ("2026-02-25 03:00", 18, "2026-02-26 20:00"),
  ])
  func theWindowRunsToTheNextPlannedStart(start: String, hours: Double, end: String) throws {
    try bench.addFast(start, hours: hours)
    #expect(windowEnd == end)
  }

  @Test(arguments: [
    ("2026-02-22 19:00", 36, "2026-02-24 19:00"), ("2026-02-26 20:30", 16, "2026-03-01 20:30"),
  ])
  func withoutTimesItEndsAtTheUsualHourOfAPlannedDay(start: String, hours: Double, end: String)
    throws
  {
    try bench.type("plan", "mon-thu none", from: "2026-01-01")
    try bench.type("plan", "sun none", from: "2026-01-01")
    try bench.addFast(start, hours: hours)
    #expect(windowEnd == end)
  }

  @Test func endingThePlanAfterAHolidayOpensNoWindow() throws {
    try bench.addFast("2026-02-24 20:00", hours: 12.5)
    try bench.type("rest", "feb 25 to mar 1")
    try bench.type("plan", "off")
    #expect(windowEnd == nil)
  }

  @Test func theWindowsEndAndThePlannedStartMakeOneNotice() throws {
    try bench.advance(to: "2026-03-03 08:00")
    try bench.addFast("2026-03-01 19:00", hours: 36)
    try bench.configure("[reminders]\nwindow = yes")
    #expect(
      try bench.advance(to: "2026-03-03 20:00").sorted() == ["startReminder", "windowClosed"])
    #expect(bench.state.notices.map(\.summary) == [StartReminder.summary])
  }

  // MARK: The phone

  @Test func thePhoneWaitsForTheNextPlannedStartAndFollowsAChange() throws {
    let phone = try PhoneBench(at: "2026-03-06 13:00")
    try phone.bench.planUsualWeek()
    try phone.work()
    #expect(try phone.waiting.values.map(\.dueAt) == [Bench.instant("2026-03-08 19:00")])
    #expect(phone.waiting.values.map(\.body) == ["Your plan has 36h from 19:00."])

    try phone.send("rest.add", ["from": "2026-03-08", "to": "2026-03-15"])
    #expect(phone.waiting.isEmpty)

    try phone.advance(to: "2026-03-13 21:00")
    #expect(try phone.waiting.values.map(\.dueAt) == [Bench.instant("2026-03-16 20:00")])
  }

  @Test func theReminderAfterARestDayLeavesTodaysOnThePhone() throws {
    let phone = try PhoneBench()
    try phone.bench.type("plan", "mon,wed,fri 16h 20:00")
    try phone.work()
    for (today, next) in [("02", "04"), ("04", "06")] {
      phone.steps = []
      try phone.advance(to: "2026-03-\(today) 20:00")
      #expect(try phone.waiting.values.map(\.dueAt) == [Bench.instant("2026-03-\(next) 20:00")])
      #expect(!phone.steps.contains(.withdraw(try #require(phone.delivered.last?.slot))))
    }
  }
}
