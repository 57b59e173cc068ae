import Harness
import Testing

@testable import Core

/// Repeating to-dos. The clock starts on Monday 2 March 2026, in Berlin.
struct RepeatTests {
  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-02 07:00")
  }

  @Test(arguments: [
    ("daily", "2026-03-06"), ("weekdays", "2026-03-06"), ("weekly", "2026-03-12"),
    ("monthly", "2026-04-05"), ("yearly", "2027-03-05"), ("3d", "2026-03-08"), ("2w", "2026-03-19"),
    ("6mo", "2026-09-05"), ("2y", "2028-03-05"),
  ])
  func completingAddsTheNext(rule: String, due: String) throws {
    try add(due: "2026-03-05", repeat: rule)
    #expect(try completeLast().due?.description == due)
  }

  @Test(arguments: ["2027-04-30", "2027-04-12"])
  func eomKeepsToTheLastDayOfEachMonth(due: String) throws {
    try add(due: due, repeat: "eom")
    var items = Array(bench.state.todos)
    for _ in 0..<3 { items.append(try completeLast()) }
    let days = ["2027-04-30", "2027-05-31", "2027-06-30", "2027-07-31"]
    #expect(items.map(\.due?.description) == days)
    #expect(items.allSatisfy { $0.recurrenceText == "monthly on the last day" })
  }

  @Test(arguments: [("2027-02-28", "2027-03-31"), ("2027-02-27", "2027-03-27")])
  func eomOutlastsAMoveToAnotherLastDay(moved: String, next: String) throws {
    try add(due: "2027-01-31", repeat: "eom")
    try bench.send("todo.update", ["id": 1, "due": moved.json])
    #expect(try completeLast().due?.description == next)
  }

  @Test func eomWithNoDateIsDueThisMonthAndKeepsATime() throws {
    let plain = try bench.send("todo.add", ["text": "Rent", "repeat": "eom"])
    #expect(plain["due"] == "2026-03-31")
    try add(due: "2026-03-05T17:00:00+01:00", repeat: "monthly")
    let timed = try bench.send("todo.update", ["id": "last", "repeat": "eom"])
    #expect(timed["dueAt"] == "2026-03-31T15:00:00Z")
    let refusal = try bench.refusal(
      "todo.update", ["id": 1, "repeat": "eom", "repeatFrom": "done"])
    #expect(refusal.message.contains("repeatFrom"))
  }

  @Test func theNextIsTheSameToDo() throws {
    try bench.send(
      "todo.add",
      [
        "text": "Bins", "due": "2026-03-05", "repeat": "weekly", "tags": ["home"], "priority": "B",
        "annotations": ["the blue one"],
      ])
    let next = try completeLast()
    let fields = ["number", "text", "completed", "tags", "priority", "annotations", "repeat"]
    let expected: [JSON] = [2, "Bins", false, ["home"], "B", ["the blue one"], "weekly"]
    #expect(fields.map { next.json[$0] } == expected)
  }

  @Test func completingIsOneChangeWithThreeEvents() throws {
    try add(due: "2026-03-05", repeat: "weekly")
    try completeLast()
    #expect(bench.events == ["todo.update", "todo.done", "todo.add"])
    #expect(bench.state.rev == 2)
  }

  @Test func oneUndoTakesBackBoth() throws {
    try add(due: "2026-03-05", repeat: "weekly")
    let before = bench.state
    try completeLast()
    try bench.undo()
    #expect(bench.state == before)
  }

  @Test(arguments: ["due", "done"])
  func reopeningAndCompletingAgainAddsNoSecond(origin: String) throws {
    try add(due: "2026-03-05", repeat: "weekly", from: origin)
    try completeLast()
    try bench.advance(to: "2026-03-20 07:00")
    try bench.send("todo.update", ["id": 1, "completed": false])
    try bench.send("todo.update", ["id": 1, "completed": true])
    #expect(bench.state.todos.count == 2)
  }

  @Test func aSeriesGoesOnIfItsNextWasRemovedAfterASlip() throws {
    try add(due: "2026-03-05", repeat: "weekly")
    try completeLast()
    try bench.send("todo.update", ["id": 1, "completed": false])
    try bench.send("todo.remove", ["id": 2])
    #expect(try completeLast().due?.description == "2026-03-12")
  }

  @Test(arguments: [
    ("2026-01-05", "weekly", "2026-03-02"), ("2026-01-04", "weekly", "2026-03-08"),
    ("2025-01-31", "monthly", "2026-03-31"), ("0001-01-01", "daily", "2026-03-02"),
    ("2026-01-02", "weekdays", "2026-03-02"), ("2016-02-29", "yearly", "2027-02-28"),
  ])
  func theNextIsNeverInThePast(due: String, rule: String, expected: String) throws {
    try add(due: due, repeat: rule)
    #expect(try completeLast().due?.description == expected)
  }

  @Test(arguments: [("06:00", "2026-03-03 06:00"), ("08:00", "2026-03-02 08:00")])
  func aTimeThatHasPassedTodayIsInThePast(time: String, expected: String) throws {
    try add(due: "2026-02-20T\(time):00+01:00", repeat: "daily")
    #expect(try completeLast().dueAt == Bench.instant(expected))
  }

  @Test(arguments: [
    ("2027-01-31", "monthly", ["2027-02-28", "2027-03-31", "2027-04-30", "2027-05-31"]),
    ("2028-01-30", "monthly", ["2028-02-29", "2028-03-30", "2028-04-30", "2028-05-30"]),
    ("2027-02-28", "monthly", ["2027-03-28", "2027-04-28", "2027-05-28", "2027-06-28"]),
    ("2026-08-31", "6mo", ["2027-02-28", "2027-08-31", "2028-02-29", "2028-08-31"]),
    ("2028-02-29", "yearly", ["2029-02-28", "2030-02-28", "2031-02-28", "2032-02-29"]),
    ("2026-03-05", "weekdays", ["2026-03-06", "2026-03-09", "2026-03-10", "2026-03-11"]),
  ])
  func aSeriesKeepsItsDay(due: String, rule: String, expected: [String]) throws {
    try add(due: due, repeat: rule)
    let days = try expected.map { _ in try completeLast().due?.description }
    #expect(days == expected)
  }

  @Test func aNewDueDateIsWhatTheSeriesGoesOnFrom() throws {
    try add(due: "2027-01-31", repeat: "monthly")
    try completeLast()
    try bench.send("todo.update", ["id": 2, "due": "2027-02-15"])
    #expect(try completeLast().due?.description == "2027-03-15")
  }

  @Test(arguments: [
    ("2026-03-28T17:00:00+01:00", ["2026-03-29T15:00:00Z", "2026-03-30T15:00:00Z"]),
    ("2026-10-24T17:00:00+02:00", ["2026-10-25T16:00:00Z", "2026-10-26T16:00:00Z"]),
    // The clocks skip 02:30 on 29 March, and show it twice on 25 October.
    ("2026-03-28T02:30:00+01:00", ["2026-03-29T01:30:00Z", "2026-03-30T00:30:00Z"]),
    ("2026-10-24T02:30:00+02:00", ["2026-10-25T00:30:00Z", "2026-10-26T01:30:00Z"]),
  ])
  func aDueTimeStaysLocalAcrossAClockChange(due: String, expected: [String]) throws {
    try add(due: due, repeat: "daily")
    let times = try expected.map { _ in try completeLast().dueAt?.description }
    #expect(times == expected)
  }

  @Test func fromDoneCountsFromTheDayOfCompletion() throws {
    try add(due: "2026-02-01", repeat: "monthly", from: "done")
    #expect(try completeLast().due?.description == "2026-04-02")
  }

  @Test func completingTwiceInADayFromDoneStillLeavesOneOpen() throws {
    try add(due: "2026-03-02", repeat: "daily", from: "done")
    try completeLast()
    try completeLast()
    #expect(bench.state.todos.filter { !$0.completed }.map(\.due?.description) == ["2026-03-03"])
  }

  @Test func withNoDateTheNextCountsFromCompletion() throws {
    try bench.send("todo.add", ["text": "Bins", "repeat": "3d"])
    #expect(try completeLast().due?.description == "2026-03-05")
  }

  @Test(
    arguments: [
      ("2026-03-05", "2026-03-03", "2026-03-12", "2026-03-10"),
      ("2026-03-05", "2026-03-07", "2026-03-12", nil),
      (nil, "2026-03-03", nil, "2026-03-10"),
    ] as [(String?, String, String?, String?)])
  func aWaitMovesWithItsSeries(due: String?, wait: String, nextDue: String?, nextWait: String?)
    throws
  {
    try bench.send(
      "todo.add", ["text": "x", "repeat": "weekly", "due": due.json, "wait": wait.json])
    let next = try completeLast()
    #expect([next.due?.description, next.wait?.description] == [nextDue, nextWait])
  }

  @Test func aWaitMovesWithADueDateThatIsPutOff() throws {
    try bench.send(
      "todo.add", ["text": "x", "repeat": "weekly", "due": "2026-03-05", "wait": "2026-03-04"])
    let moved = try bench.send("todo.update", ["id": 1, "due": "2026-03-20"])
    #expect(moved["wait"] == "2026-03-19")
  }

  @Test func twoStoresAddTheSameNext() throws {
    try add(due: "2026-03-05", repeat: "weekly")
    let other = try Bench(at: "2026-03-04 18:00")
    try other.importing(bench.exportText)
    let theirs = try other.send("todo.update", ["id": 1, "completed": true])["next"]
    #expect(try completeLast().id.json == theirs)
  }

  @Test(arguments: ["9999-12-31", "9999-12-29T12:00:00+01:00"])
  func aSeriesEndsWithTheCalendar(due: String) throws {
    try add(due: due, repeat: "3d")
    try bench.send("todo.update", ["id": 1, "completed": true])
    #expect(bench.state.todos.count == 1)
  }

  @Test func takingTheRuleAwayEndsTheSeries() throws {
    try add(due: "2026-03-05", repeat: "weekly", from: "done")
    let result = try bench.send(
      "todo.update", ["id": 1, "repeat": .some(.null), "completed": true])
    #expect(bench.state.todos.count == 1)
    #expect(result["repeatFrom"].isNull)
  }

  @Test(arguments: [
    "", "sometimes", "0d", "1000d", "12h", "-1d", "1.5w", "2", "99999999999999999999d",
  ])
  func aRuleThatCannotBeHeldIsRefused(rule: String) throws {
    let refusal = try bench.refusal("todo.add", ["text": "x", "repeat": rule.json])
    #expect(refusal.message.hasPrefix("repeat: "))
  }

  @Test func countingFromDoneNeedsARule() throws {
    let refusal = try bench.refusal("todo.add", ["text": "x", "repeatFrom": "done"])
    #expect(refusal.message.contains("does not repeat"))
  }

  @Test func theLibraryRunsTheSameRule() throws {
    try add(due: "2026-03-05", repeat: "weekly")
    let item = try #require(bench.state.todos.first)
    let state = try bench.state.alter(.update(.item(item.alter(.completed(true)))), at: bench.now)
    #expect(state.todos.count == 2)
  }

  /// The rule skips ahead by arithmetic. This walks there one occurrence at a time.
  @Test func skippingAheadAgreesWithWalking() throws {
    var random = Seeded(16)
    for _ in 0..<500 {
      let unit = random.pick([CalendarUnit.day, .week, .month, .year])
      let count = 1 + random.number(below: 7)
      let rule = try #require(Recurrence(every: count, unit))
      let start = Day(number: 18_000 + random.number(below: 1500))
      let earliest = start + (random.number(below: 3000) - 100)

      let walked = (1...).lazy.compactMap { unit.adding($0 * count, to: start) }.first {
        $0 >= earliest
      }
      let found = rule.occurrence(after: start, notBefore: earliest, dayOfMonth: start.dayOfMonth)
      #expect(found == walked, "\(rule) from \(start), not before \(earliest)")
    }
  }

  private func add(due: String, repeat rule: String, from origin: String? = nil) throws {
    try bench.send(
      "todo.add",
      ["text": "Bins", "due": due.json, "repeat": rule.json, "repeatFrom": origin?.json])
  }

  /// Returns the to-do that completing the latest one added.
  @discardableResult
  private func completeLast() throws -> Item {
    let completed = try bench.send("todo.update", ["id": "last", "completed": true])
    return try #require(bench.state.todos[completed["next"].string ?? ""])
  }
}
