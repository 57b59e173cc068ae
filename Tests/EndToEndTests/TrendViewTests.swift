import Core
import Harness
import Testing

/// The statistics and the report, on fasts from 20 December 2023 to 10 January and in June 2024.
struct TrendViewTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    let days =
      try (0..<22).map { try Day("2023-12-20") + $0 } + (0..<5).map { try Day("2024-06-10") + $0 }
    let rows = days.map { "\($0 + -1) 20:00,\($0) 12:00" }
    try sandbox.ctl("import", "-", input: "start,end\n" + rows.joined(separator: "\n"))
  }

  @Test func periodsHaveTheirChangeAndTheirUsualTimes() throws {
    let lines = try sandbox.ctl("stats", "--by", "year").lines
    #expect(lines[2].words == ["2024", "15", "+3", "0", "16h", "±0", "10d", "20:00", "12:00"])
  }

  @Test func aNarrowTerminalLosesWholeColumns() throws {
    sandbox.environment["COLUMNS"] = "36"
    let lines = try sandbox.ctl("stats", "--by", "month").lines
    #expect(lines[2].words == ["2024-01", "10", "-2", "16h", "±0"])
  }

  @Test func aYearIsComparedWithTheOneBefore() throws {
    let lines = try sandbox.ctl("stats", "--year", "2024").lines
    #expect(lines[1].words == ["Fasts", "15", "+3"])
  }

  @Test func theCalendarHasEachDayOfTheYearThatIsAskedFor() throws {
    let rows = try sandbox.ctl("stats", "--year", "2024").lines.suffix(8).dropLast()
    #expect(rows.joined().count { "·▓".contains($0) } == 366)
  }

  @Test func withoutARangeTheChartsAreWhereTheFastsAre() throws {
    let lines = try sandbox.ctl("stats").lines
    #expect(lines.suffix(8).dropLast().joined().count { $0 == "▓" } == 27)
    #expect(lines.contains { $0.words.starts(with: ["Dec", "2023"]) || $0.contains("Jan 2024") })
  }

  @Test func theBarsHaveTheYearWhereItChanges() throws {
    let output = try sandbox.ctl("stats", "--from", "2023-12-30", "--to", "2024-01-02").output
    for label in ["Sat 30 Dec 2023", "Sun 31 Dec  ", "Mon 01 Jan 2024", "Tue 02 Jan  "] {
      #expect(output.contains(label))
    }
  }

  @Test func theReportsLineBreaksAcrossAGap() throws {
    let page = try sandbox.ctl("report", "2024").output
    #expect(page.split(separator: "<polyline").count - 1 == 2)
  }

  @Test func aFirstFortnightFillsTheChart() throws {
    let page = try sandbox.ctl("report", "2023").output
    #expect(page.contains("cx=\"0%\""))
    #expect(page.contains("cx=\"100%\""))
  }

  @Test func aYearInTheMiddleIsDrawnWhole() throws {
    try sandbox.ctl("weight", "81.4", "2025-06-11")
    #expect(try sandbox.ctl("report", "2024").output.contains(">Dec</text>"))
  }

  @Test func aReportIsOfTheLatestYearThatHasAnything() throws {
    #expect(try sandbox.ctl("report").output.contains("<h1>Fasts in 2024</h1>"))
  }

  @Test func allYearsAreOnOnePageWithTheirWeights() throws {
    try sandbox.ctl("weight", "81.4", "2024-06-11")
    try sandbox.ctl("weight", "85", "2021-06-11")
    let page = try sandbox.ctl("report", "--all").output
    for part in [
      "id=\"y2021\"", "id=\"y2023\"", "id=\"y2024\"", "<td>81.4 kg</td>", "Weight in kg",
    ] {
      #expect(page.contains(part))
    }
  }
}
