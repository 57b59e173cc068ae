import Core
import Harness
import Testing

/// A fast that began in Tokyo and ended in Berlin, where the user is.
struct TravelledFastTests {
  let sandbox: Sandbox
  let reply: String

  init() throws {
    sandbox = try Sandbox()
    try sandbox.ctl("start", "2025-03-10T20:00:00+09:00")
    reply = try sandbox.ctl("stop", "2025-03-11 08:30").output
  }

  @Test func theReplyHasTheClocksOfEachPlace() {
    #expect(reply.contains("20h30m, Mon 10 Mar 2025 20:00 +09:00 to Tue 11 Mar 2025 08:30, "))
  }

  @Test(arguments: [
    "history", "history show 1", "history --template '{start} {end}'", "status", "report",
    "export --format markdown", "history edit 1 --note Flight", "adjust 18h",
    "bar --once --template '{start} {end}'",
  ])
  func everyScreenHasTheSameReading(command: String) throws {
    let output = try sandbox.shell("ctl \(command)").output
    #expect(output.contains("20:00 +09:00"))
    #expect(output.contains("08:30"))
    #expect(!output.contains("+01:00"))
  }

  @Test(arguments: ["history", "status", "adjust 18h"])
  func inAnotherZoneItIsTheOtherEndThatIsMarked(command: String) throws {
    let output = try sandbox.shell("TZ=Asia/Tokyo ctl \(command)").output
    #expect(output.contains("08:30 +01:00"))
    #expect(!output.contains("+09:00"))
  }

  @Test func aLongNoteGivesWayToTheOffset() throws {
    try sandbox.ctl(
      "history", "edit", "1", "--note", String(repeating: "A long flight. ", count: 9))
    sandbox.environment["COLUMNS"] = "80"
    #expect(
      try sandbox.shell("TZ=UTC ctl history").output.contains(
        "20:00 +09:00  2025-03-11 08:30 +01:00"))
  }

  @Test func aClockChangeAtHomeIsNotMarked() throws {
    try sandbox.ctl("history", "add", "2025-03-29 20:00", "+16h")
    let row = try sandbox.ctl("history").lines[2].words
    #expect(row.prefix(6) == ["2", "2025-03-29", "20:00", "2025-03-30", "13:00", "16:00"])
  }
}
