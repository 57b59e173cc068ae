import Testing

@testable import Core

struct HistoryTests {
  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-02 07:00")
  }

  @discardableResult
  private func add(from start: String, to end: String) throws -> JSON {
    try bench.send("history.add", ["start": bench.typed(start), "end": bench.typed(end)])
  }

  /// Finishes a fast of 11 hours now.
  private func finishAFast() throws {
    try bench.send("start", ["at": bench.typed("20:00")])
    try bench.send("toggle")
  }

  @Test func theNightTheClocksGoBackIsAnHourLonger() throws {
    try bench.advance(to: "2026-10-26 07:00")
    let added = try add(from: "2026-10-24 20:00", to: "2026-10-25 12:00")
    #expect(bench.state.lastFast?.length == 17 * Length.hour)
    #expect(added["startOffset"].int == 2 * Length.hour)
    #expect(added["endOffset"].int == Length.hour)
  }

  @Test func aTimeThatIsSentBackKeepsItsOffsetInAnotherZone() throws {
    try bench.advance(to: "2026-10-26 07:00")
    let added = try add(from: "2026-10-24 20:00", to: "2026-10-25 12:00")
    bench.zone = .utc
    let updated = try bench.send(
      "history.update", ["id": "last", "start": added["start"], "end": "2026-10-25T13:00:00+01:00"])
    #expect(updated == added.with("end", "2026-10-25T12:00:00Z").with("altered", bench.now.json))
  }

  @Test func anEndBeforeTheStartIsRefused() throws {
    try add(from: "2026-02-28 20:00", to: "2026-03-01 12:00")
    let refusal = try bench.refusal(
      "history.update", ["id": 1, "end": bench.typed("2026-02-28 19:00")])
    #expect(refusal.message.contains("before the start"))
  }

  @Test func aStartInsideAnEarlierFastNamesIt() throws {
    try add(from: "2026-02-28 20:00", to: "2026-03-01 12:00")
    let refusal = try bench.refusal("start", ["at": bench.typed("yesterday 11:00")])
    #expect(refusal.code == .overlap)
    #expect(refusal.message.contains("#1"))
  }

  @Test func aFastMayStartWhenTheLastOneEnded() throws {
    try add(from: "2026-02-28 20:00", to: "2026-03-01 12:00")
    try bench.send("start", ["at": bench.typed("yesterday 12:00")])
    #expect(bench.state.fast.start == bench.state.lastFast?.end)
  }

  @Test func aPastFastMayNotOverlapTheRunningOne() throws {
    try bench.send("start", ["at": bench.typed("yesterday 12:00")])
    let refusal = try bench.refusal(
      "history.add", ["start": bench.typed("1:00"), "end": bench.typed("2:00")])
    #expect(refusal.code == .overlap)
  }

  @Test func anOverlapThatWasImportedDoesNotBlockOtherEdits() throws {
    try bench.importing(
      "start,end\n2026-01-01 20:00,2026-01-02 12:00\n2026-01-02 11:00,2026-01-03 03:00")
    let updated = try bench.send(
      "history.update", ["id": 2, "end": bench.typed("2026-01-03 04:00")])
    #expect(updated["number"] == 2)
    #expect(updated["end"] == "2026-01-03T03:00:00Z")
  }

  @Test func adjustingAFinishedTimerCorrectsItsRecord() throws {
    try finishAFast()
    try bench.send("adjust", ["goal": "10h"])
    #expect(bench.state.lastFast?.goal == 10 * Length.hour)
    #expect(bench.state.fast.goalReached)
  }

  @Test func correctingARecordCorrectsTheTimerThatShowsIt() throws {
    try finishAFast()
    try bench.send("adjust", ["goal": "10h"])
    try bench.send("history.update", ["id": 1, "start": bench.typed("22:00")])
    #expect(bench.state.fast.start == bench.state.lastFast?.start)
    #expect(!bench.state.fast.goalReached)
  }

  @Test func removingARecordMakesTheTimerThatShowsItIdle() throws {
    try finishAFast()
    try bench.send("adjust", ["goal": "10h"])
    try bench.send("history.remove", ["id": "last"])
    #expect(bench.state.fast.phase == .idle)
    #expect(bench.state.fast.goal == 10 * Length.hour)
  }
}
