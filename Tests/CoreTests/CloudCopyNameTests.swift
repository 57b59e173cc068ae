import Testing

@testable import Core

/// The names of cloud copies, and which of them stay.
struct CloudCopyNameTests {
  @Test(arguments: [
    "vigil-4be1a09c22f7.0-7-20260101T000000Z.json",
    "vigil-4be1a09c22f7.2-7-20260101T235959Z.00ff00ff00ff00ff.sealed",
  ])
  func aNameIsReadAsItWasWritten(text: String) {
    #expect(CloudCopyName(text)?.text == text)
  }

  @Test(arguments: [
    "vigil-a.0-7-20260101T000000Z.json.draft", "vigil-a.0-7-20260101T000000Z.sealed",
    "vigil-a.0-7-yesterday.json", "vigil-a.0-07-20260101T000000Z.json", "vigil-a.0-7-.", "",
  ])
  func anyOtherFileIsNoCopy(text: String) {
    #expect(CloudCopyName(text) == nil)
  }

  @Test func daysAndMonthsAreKept() throws {
    let start = try Instant(json: "2025-01-01T00:00:00Z")
    var kept: [CloudCopyName] = []
    for rev in 0..<(4 * 400) {
      let time = start + rev * 6 * Length.hour
      kept.append(CloudCopyName(device: "a.0", rev: rev, time: time, keyID: nil))
      let expired = kept.expired(in: .utc)
      kept.removeAll(where: expired.contains)
    }

    let months = (3...12).map { "2025-\($0.padded(2))-01 18" } + ["2026-01-01 18"]
    let days = ["01-29", "01-30", "01-31", "02-01", "02-02", "02-03"].flatMap { day in
      ["2026-\(day) 00", "2026-\(day) 18"]
    }
    let today = ["00", "06", "12", "18"].map { "2026-02-04 \($0)" }
    let times = kept.map { String($0.time.description.prefix(13)).replacing("T", with: " ") }
    #expect(times == months + days + today)
  }
}
