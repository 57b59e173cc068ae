import Testing

@testable import Core

/// The bench's clock is on Monday, 2 March.
struct WeekdayRepeatTests {
  let bench: Bench

  init() throws {
    bench = try Bench()
  }

  @Test(arguments: [
    ("mon,wed,fri", "mon,wed,fri"), ("Fri, Mon", "mon,fri"), ("mon-thu", "mon,tue,wed,thu"),
    ("mon-fri", "weekdays"), ("weekends", "sat,sun"), ("every friday", "fri"), ("sun-sat", "daily"),
  ])
  func aRuleHasOneSpelling(typed: String, stored: String) throws {
    #expect(try Recurrence(typed).description == stored)
  }

  @Test(arguments: ["mon,funday", "mon-", ",", "mon tue"])
  func daysThatCannotBeReadAreRefused(typed: String) {
    #expect(throws: Refusal.self) { try Recurrence(typed) }
  }

  @Test func itBeginsOnTheFirstOfItsDaysAndKeepsToThem() throws {
    let sentence = try bench.type("todo", "Gym repeat:tue,thu,sun")
    #expect(sentence.hasSuffix("due tomorrow, repeating on Tue, Thu and Sun."))
    #expect(try dueDays(4) == ["2026-03-03", "2026-03-05", "2026-03-08", "2026-03-10"])
  }

  @Test func theWordsAfterItsDaysStayInTheText() throws {
    try bench.type("todo", "repeat:mon, wed all hands")
    #expect(bench.result["text"] == "all hands")
    #expect(bench.result["repeat"] == "mon,wed")
  }

  @Test(arguments: [
    ("20260302", ["2026-03-02", "2026-03-04", "2026-03-06", "2026-03-09"]),
    ("20260303", ["2026-03-03", "2026-03-05", "2026-03-07", "2026-03-10"]),
  ])
  func aCalendarsDaysAreThoseOfItsStarts(due: String, days: [JSON]) throws {
    try bench.importing(
      """
      BEGIN:VCALENDAR
      BEGIN:VTODO
      UID:gym
      SUMMARY:Gym
      DTSTART;VALUE=DATE:20260302
      DUE;VALUE=DATE:\(due)
      RRULE:FREQ=WEEKLY;WKST=SU;BYDAY=MO,WE,FR
      END:VTODO
      END:VCALENDAR
      """)
    #expect(try dueDays(4) == days)
  }

  @Test(arguments: [
    (":20260308T233000Z", "mon,wed"), (":20260308T233000", "tue,sun"),
    (":20260308T003000", "tue,sun"),
  ])
  func aCalendarsDaysAreThoseOfItsZone(due: String, rule: String) throws {
    let task = ["UID:a", "SUMMARY:Call", "DUE" + due, "RRULE:FREQ=WEEKLY;BYDAY=SU,TU"]
    let lines = ["BEGIN:VCALENDAR", "BEGIN:VTODO"] + task + ["END:VTODO", "END:VCALENDAR"]
    try bench.importing(lines.joined(separator: "\n"))
    #expect(bench.state.todos.first?.recurrence?.description == rule)
  }

  @Test(arguments: ["due", "done"])
  func bothExportsBringItBack(origin: String) throws {
    try bench.type("todo", "Gym repeat:mon,wed,fri repeatFrom:\(origin)")
    for text in try [bench.export.todoText, bench.export.calendar] {
      let other = try Bench()
      try other.importing(text)
      let item = try #require(other.state.todos.first)
      #expect(item.recurrence?.description == "mon,wed,fri")
      #expect(item.repeatFrom?.rawValue == origin)
    }
  }

  private func dueDays(_ count: Int) throws -> [JSON] {
    try (0..<count).map { _ in
      try bench.send("todo.update", ["id": "last", "completed": true])["due"]
    }
  }
}
