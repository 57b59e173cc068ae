import Testing

@testable import Core

/// What the words of `ctl plan` and `ctl rest` mean, on Monday 2026-03-02.
struct PlanWordsTests {
  private func summary(_ grammar: String, _ text: String) throws -> String? {
    try Bench().query("parse", ["as": grammar.json, "text": text.json])["summary"].string
  }

  @Test(arguments: [
    ("mon-thu 16h 20:00", "Mon to Thu: 16h from 20:00"),
    ("Monday to Thursday 16:8 at 8 pm", "Mon to Thu: 16h from 20:00"),
    ("fri-mon for 14:10", "Mon and Fri to Sun: 14h"), ("mon from 14:10", "Mon: from 14:10"),
    ("mon, wed and fri omad 7pm", "Mon, Wed and Fri: 23h from 19:00"),
    ("sundays 19:00 36h", "Sun: 36h from 19:00"),
    ("weekdays 16h 30m", "Mon to Fri: 16h30m"),
    ("every day 14:10 14:10", "every day: 14h from 14:10"),
    ("mon 19:30", "Mon: from 19:30"), ("mon 18h none", "Mon: 18h with no time"),
    ("weekend off", "Sat and Sun: rest"),
  ])
  func aPlanIsRead(text: String, meaning: String) throws {
    #expect(try summary("plan", text) == "Plan \(meaning).")
  }

  @Test(arguments: [
    ("16h", "begins with its days"), ("mon- 16h", "begins with its days"),
    ("mon 14:10", "could be a goal or a time"), ("mon", "comes a goal"), ("mon 16", "needs a unit"),
    ("mon 16h 25:00", "is not a time"), ("mon 16h 8", "is not a time"),
  ])
  func anUnclearPlanIsRefused(text: String, reason: String) {
    let refusal = #expect(throws: Refusal.self) { try summary("plan", text) }
    #expect(refusal?.message.contains(reason) == true)
  }

  @Test(arguments: [
    ("", "Mon 2 Mar 2026"), ("monday", "Mon 2 Mar 2026"), ("saturday", "Sat 7 Mar 2026"),
    ("last saturday", "Sat 28 Feb 2026"), ("feb 20", "Fri 20 Feb 2026"),
    ("apr 3 to apr 6", "Fri 3 Apr to Mon 6 Apr 2026"),
    ("feb 27 to mar 4", "Fri 27 Feb to Wed 4 Mar 2026"),
    ("dec 24 to jan 2", "Wed 24 Dec 2025 to Fri 2 Jan 2026"),
    ("friday to tuesday", "Fri 6 Mar to Tue 10 Mar 2026"),
    ("aug 1 to aug 14 2026", "Sat 1 Aug to Fri 14 Aug 2026"),
    ("until friday", "Mon 2 Mar to Fri 6 Mar 2026"), ("fri-sun", "Fri 6 Mar to Sun 8 Mar 2026"),
    ("sat,sun", "Sat 7 Mar to Sun 8 Mar 2026"), ("this weekend", "Sat 7 Mar to Sun 8 Mar 2026"),
    ("mar 12 to 16", "Thu 12 Mar to Mon 16 Mar 2026"),
    ("mar 12-16", "Thu 12 Mar to Mon 16 Mar 2026"),
    ("since last friday", "Fri 27 Feb to Mon 2 Mar 2026"),
    ("this week", "Mon 2 Mar to Sun 8 Mar 2026"),
  ])
  func aRestIsRead(text: String, days: String) throws {
    #expect(try summary("rest", text) == "Rest: \(days).")
  }

  @Test(arguments: [
    ("aug 1 to aug 14", "could be in 2025 or in 2026"), ("3d", "could be past or ahead"),
    ("soon", "is not a day or a range"), ("mar 12 to mar 9", "and end before"),
    ("mar 20 to feb 27", "and end before"), ("saturday to tomorrow", "and end before"),
    ("mar 12 to 9", "and end before"), ("apr 12 to 31", "has no day 31"),
    ("mon,wed", "is not a day or a range"),
  ])
  func anUnclearRestIsRefused(text: String, reason: String) {
    let refusal = #expect(throws: Refusal.self) { try summary("rest", text) }
    #expect(refusal?.message.contains(reason) == true)
  }
}
