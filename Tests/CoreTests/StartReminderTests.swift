import Testing

@testable import Core

struct StartReminderTests {
  private static let config = "[reminders]\nstart = 20:00"

  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-02 07:00", config: Self.config)
  }

  @Test func itComesEachDayAtItsTime() throws {
    #expect(try bench.advance(to: "2026-03-02 19:59") == [])
    #expect(try bench.advance(to: "2026-03-02 20:00") == ["startReminder"])
    #expect(try bench.advance(to: "2026-03-03 20:00") == ["startReminder"])
    #expect(bench.state.notices.count == 1)
  }

  @Test func itsButtonStartsTheFast() throws {
    try bench.advance(to: "2026-03-02 20:00")
    try bench.press("Start")
    #expect(bench.state.fast.phase == .running)
  }

  @Test func aStartTakesItOffTheScreen() throws {
    try bench.advance(to: "2026-03-02 20:00")
    try bench.send("start")
    #expect(bench.state.notices.isEmpty)
  }

  @Test(arguments: ["finish", "reset"])
  func oneThatFellWithinAFastNeverComes(ending: String) throws {
    try bench.send("start")
    #expect(try bench.advance(to: "2026-03-02 20:30") == [])
    try bench.send(ending)
    #expect(try bench.advance(to: "2026-03-02 20:31") == [])
    #expect(try bench.advance(to: "2026-03-03 20:00") == ["startReminder"])
  }

  @Test func afterDaysAwayOnlyARecentOneComes() throws {
    bench.now = try Bench.instant("2026-03-05 21:00")
    try bench.configure(Self.config)
    #expect(try bench.advance(to: "2026-03-05 21:00") == ["startReminder"])
    #expect(try bench.advance(to: "2026-03-07 08:00") == [])
  }

  @Test func aTimeThatHasJustPassedWaitsForTomorrow() throws {
    try bench.advance(to: "2026-03-02 19:00")
    try bench.configure("[reminders]\nstart = 6:30pm")
    #expect(try bench.advance(to: "2026-03-02 23:00") == [])
    #expect(try bench.advance(to: "2026-03-03 18:30") == ["startReminder"])
  }

  @Test func itKeepsItsHourAcrossAClockChange() throws {
    try bench.advance(to: "2026-03-28 20:00")
    #expect(try bench.state.nextAlarm(in: .berlin)?.at == Bench.instant("2026-03-29 20:00"))
  }

  @Test(arguments: ["", "off", "no"])
  func itCanBeSwitchedOff(value: String) throws {
    try bench.configure("[reminders]\nstart = \(value)")
    #expect(bench.state.nextAlarm(in: .berlin) == nil)
  }
}
