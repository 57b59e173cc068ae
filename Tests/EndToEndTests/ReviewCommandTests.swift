import Core
import Harness
import Testing

/// `ctl review`, on a week that has something of everything.
struct ReviewCommandTests {
  private static let awkwardText = "R&D <b> | *x* \u{1B}[2J"

  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.shell(
      """
      ctl plan mon-thu 16h 20:00 --from 2025-01-01; ctl plan sun 36h 19:00 --from 2025-01-01
      ctl history add '2025-03-02 19:00' +36h; ctl history add '2025-03-04 20:00' +16h30m
      ctl history add '2025-03-05 20:00' +13h; ctl history add '2025-03-09 19:00' +36h
      ctl weight 82 2025-02-26; ctl weight 81.6 2025-03-04; ctl weight 81.2 2025-03-08
      ctl history add '2025-03-04 10:00' +25m --timer pomodoro --goal 25m --note Report
      for day in 4 5 6; do
        ctl journal --at "2025-03-0$day 21:00" "Day $day"
        ctl todo add "Errand $day" due:today
      done
      """)
    let text = Self.awkwardText.json
    try sandbox.send(["action": "entry.add", "text": text, "at": "2025-03-07T08:00:00+01:00"])
    let done = (1...4).map { "x 2025-03-0\($0 + 2) 2025-03-01 Chore \($0)" }
    try sandbox.ctl("import", "-", input: done.joined(separator: "\n"))
  }

  @Test func aWeekFitsOneScreen() throws {
    sandbox.environment["COLUMNS"] = "80"
    let lines = try sandbox.ctl("review", "2025-W10").lines
    #expect(lines.count <= 24)
    #expect(lines.allSatisfy { $0.count <= 80 })
    #expect(lines.allSatisfy { !$0.contains("\u{1B}") })
  }

  @Test func eachDayStandsAgainstItsPlan() throws {
    let lines = try sandbox.ctl("review", "2025-W10").lines.map { $0.words.joined(separator: " ") }
    let expected = [
      "Fasts 3 begun, 65h30m in all. 3 of 5 planned days kept.",
      "Mon 3 Mar 16h from 20:00 ✓ within a longer fast", "Wed 5 Mar 16h from 20:00 13h",
      "Thu 6 Mar 16h from 20:00 none begun", "Fri 7 Mar rest", "Sun 9 Mar 36h from 19:00 36h ✓",
      "Tracked 25m in 1 run: \"Report\" 25m.",
    ]
    #expect(expected.filter { !lines.contains($0) } == [])
  }

  @Test func aNarrowTerminalLosesThePlansTimesAndNoResult() throws {
    sandbox.environment["COLUMNS"] = "40"
    let lines = try sandbox.ctl("review", "2025-W10").lines.map { $0.words.joined(separator: " ") }
    #expect(lines.contains("Mon 3 Mar 16h ✓ covered"))
  }

  @Test func markdownHasEverythingAndKeepsTextAsText() throws {
    let lines = try sandbox.ctl("review", "2025-W10", "--markdown").lines
    #expect(lines.first == "# 2025-W10, Mon 3 Mar to Sun 9 Mar 2025")
    #expect(lines.count { $0.hasPrefix("- [x] ") } == 4)
    #expect(lines.contains(#"> R\&D \<b\> \| \*x\* \#u{FFFD}\[2J  "#))
  }

  @Test func aStartThatHasPassedIsInThePastTense() throws {
    // The plan's day begins at 04:00, so today's start has always passed.
    try sandbox.ctl("plan", "daily", "16h", "04:00")
    #expect(try sandbox.ctl("review").output.contains("16h was planned for"))
  }

  @Test func itsJSONHasEachPart() throws {
    let review = try sandbox.ctl("review", "2025-03", "--json").jsonLines[0]
    #expect(review["completed"].array?.count == 4)
    for part in ["fasts", "weight", "time", "entries", "next"] {
      #expect(!review[part].isNull)
    }
  }
}
