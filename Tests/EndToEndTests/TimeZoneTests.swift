import Core
import Harness
import Testing

/// Times are read in the caller's zone, and stay there. A sandbox is in Berlin.
struct TimeZoneTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func aFastAcrossAClockChangeIsReadWithBothOffsets() throws {
    let record = try addFastAcrossTheClockChange()
    #expect(record["start"] == "2025-10-25T18:00:00Z")
    #expect(record["end"] == "2025-10-26T11:00:00Z")
  }

  @Test func aTimeThatHappensTwiceIsRefused() throws {
    let errors = try sandbox.ctl("send", "start", "at=2025-10-26 02:30", status: 1).errors
    #expect(errors.contains("2025-10-26 02:30 happens twice here"))
  }

  @Test func theHistoryKeepsItsLocalTimesAfterAJourney() throws {
    _ = try addFastAcrossTheClockChange()
    sandbox.environment["TZ"] = "Asia/Kolkata"

    let history = try sandbox.ctl("history").output

    #expect(history.contains("2025-10-25 20:00 +02:00  2025-10-26 12:00 +01:00   17:00"))
  }

  @Test func aStartTakesTheCallersOffsetAndNotTheDaemons() throws {
    let fiveAndAHalfHours = 5 * 3600 + 30 * 60
    sandbox.environment["TZ"] = "Asia/Kolkata"

    let timer = try sandbox.ctl("send", "start", "goal=36h", "at=25h ago", "--json").json["result"]

    #expect(timer["startOffset"].int == fiveAndAHalfHours)
  }

  @Test func theStatusCountsHoursPastADayInAnotherZone() throws {
    sandbox.environment["TZ"] = "Asia/Kolkata"
    try sandbox.ctl("send", "start", "goal=36h", "at=25h ago")

    let status = try sandbox.ctl("status").output

    #expect(status.contains("Elapsed    25:00"))
    #expect(status.contains("Remaining  11:00"))
  }

  private func addFastAcrossTheClockChange() throws -> JSON {
    let ctl = try sandbox.ctl(
      "send", "--json", "history.add", "start=2025-10-25 20:00", "end=2025-10-26 12:00")
    return try ctl.json["result"]
  }
}
