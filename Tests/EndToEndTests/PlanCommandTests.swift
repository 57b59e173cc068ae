import Core
import Harness
import Posix
import Testing

/// `ctl plan` and `ctl rest`, and how the screens show a rest day.
struct PlanCommandTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func thePlanShowsItsWeekAndWhatIsToCome() throws {
    try sandbox.shell(
      """
      ctl plan mon-thu 16h 20:00 --from 2025-01-01; ctl plan sun 36h 7pm --from 2025-01-01
      ctl plan off --from 2025-06-01; ctl rest 2025-04-18 to 2025-04-21
      """)
    let expected = """
      From Sat 1 Mar 2025:
      Day  Goal  Start
      Mon  16h   20:00  within Sunday's fast
      Tue  16h   20:00
      Wed  16h   20:00
      Thu  16h   20:00
      Fri  rest
      Sat  rest
      Sun  36h   19:00

      From Sun 1 Jun 2025 there is no plan.

      Rest: Fri 18 Apr to Mon 21 Apr 2025.

      """
    #expect(try sandbox.ctl("plan", "--from", "2025-03-01").output == expected)
  }

  @Test func unclearWordsAreWrongUsage() throws {
    let errors = try sandbox.ctl("plan", "16h", status: 2).errors
    #expect(errors.contains("ctl plan mon-thu 16h 20:00"))
  }

  @Test func theDayAndTheBarSayThatTodayIsARestDay() throws {
    try sandbox.shell("ctl plan daily 18h; ctl rest")
    #expect(try sandbox.ctl().output.hasPrefix("Fast idle.\nToday      rest day"))
    let bar = try sandbox.ctl("bar", "--once", "--for", "waybar").jsonLines[0]
    #expect(bar["text"] == "rest day")
    #expect(bar["class"] == "rest")
  }

  @Test func aBarFollowsTheEndOfARestDayByItself() throws {
    // A zone in which it is between 06:00 and 07:00, so that the day can be set to end soon.
    let offset = 6 - Zone.utc.local(.now).hour
    sandbox.environment["TZ"] = "ZZZ\(-offset)"
    try sandbox.restart()
    let zone = Zone { _ in offset * Length.hour }
    let end = zone.local(Instant.now + 4)
    try sandbox.configure("[fast]\nday_ends = \(end.text(separator: " ").words[1])")
    try sandbox.ctl("rest", (end.day + -1).description)

    let bar = try sandbox.spawn(["ctl", "bar"])
    try eventually(equals: "fast idle") { bar.lines.last }
    // On a slow machine the day is over before the bar has started.
    #expect([["rest day", "fast idle"], ["fast idle"]].contains(bar.lines))
  }
}
