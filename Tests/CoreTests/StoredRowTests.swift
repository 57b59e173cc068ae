import Testing

@testable import Core

/// What is committed can be loaded, and no field of it is made up without a word.
struct StoredRowTests {
  private static let id = "00000000-0000-4000-8000-000000000001"

  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-02 07:00")
  }

  @Test func aRowThatWouldNotLoadIsRefused() throws {
    bench.zone = Zone { _ in -Day.length }
    let refusal = try bench.refusal("start")
    #expect(refusal.message.hasPrefix("This cannot be stored in timers: "))
  }

  @Test func soIsOneWithAValueThatJSONCannotCarry() throws {
    let timer: JSON = [
      "phase": "paused", "goal": 60, "run": Self.id.json, "start": "2026-03-01T20:00:00Z",
      "pausedAt": "2026-03-01T20:00:00Z", "paused": ((1 << 53) - 1).json,
    ]
    try bench.send("import", ["records": ["timers": ["tea": timer]]])
    let refusal = try bench.refusal("resume", ["timer": "tea"])
    #expect(refusal.message.hasPrefix("This cannot be stored in timers: paused: "))
  }

  @Test func anImportedNumberCannotUseUpTheNumbers() throws {
    try importOne("todos", ["text": "high", "number": ((1 << 40) - 1).json])
    #expect(try bench.send("todo.add", ["text": "next"])["number"] == 2)
  }

  @Test(arguments: ["idle", "running"])
  func aTimerThatWronglyNamesARecordArrivesWithout(phase: JSON) throws {
    try importOne("history", ["start": "2026-02-01T20:00:00Z", "end": "2026-02-02T12:00:00Z"])
    let isIdle = phase == "idle"
    let timer: JSON = [
      "phase": phase, "goal": 60, "record": Self.id.json,
      "run": isIdle ? Self.id.json : "00000000-0000-4000-8000-000000000002",
      "start": isIdle ? .null : "2026-03-01T20:00:00Z",
    ]

    try bench.send("import", ["records": ["timers": ["fast": timer]]])

    #expect(bench.state.fast.phase.json == phase)
    #expect(bench.state.fast.record == nil)
  }

  @Test func twoTimersThatClaimOneRunEachGetARecord() throws {
    let timer: JSON = [
      "phase": "running", "goal": 60, "run": Self.id.json, "start": "2026-03-01T20:00:00Z",
    ]
    try bench.send("import", ["records": ["timers": ["tea": timer, "egg": timer]]])
    try bench.advance(to: "2026-03-02 07:00")
    #expect(bench.state.history.map(\.timer).sorted() == ["egg", "tea"])
  }

  // MARK: Missing fields

  @Test func anEntryWithNoTimeGetsThatOfTheImport() throws {
    let remarks = try importOne("entries", ["text": "undated"])
    #expect(bench.state.entries.first?.local.dayAndMinute == "2026-03-02 07:00")
    #expect(remarks == [#"1 record in entries had no "at", so the time of the import is used."#])
  }

  @Test func aToDoWithNoCreationTimeGetsThatOfTheImport() throws {
    let remarks = try importOne("todos", ["text": "undated"])
    #expect(bench.state.todos.first?.created == bench.now)
    #expect(remarks == [#"1 record in todos had no "created", so the time of the import is used."#])
  }

  @Test func nothingIsSaidOfARecordThatIsThereAlready() throws {
    try importOne("entries", ["text": "undated"])
    #expect(try importOne("entries", ["text": "undated"]) == [])
  }

  @Test func aMissingOffsetComesFromTheTimeOrElseTheZone() throws {
    let remarks = try importOne(
      "history", ["start": "2026-02-01T20:00:00+09:00", "end": "2026-02-02T12:00:00Z"])
    #expect(bench.state.history.first?.startOffset == 9 * Length.hour)
    #expect(bench.state.history.first?.endOffset == Length.hour)
    #expect(
      remarks == [#"1 record in history had no "endOffset", so this machine's time zone is used."#])
  }

  @Test(arguments: [("start", "end"), ("end", "start")])
  func aFastWithoutOneOfItsTimesIsRefused(given: String, missing: String) throws {
    let refusal = try #require(throws: Refusal.self) {
      try importOne("history", JSON.null.with(given, "2026-02-01T20:00:00Z"))
    }
    #expect(refusal.message.hasSuffix("It has no \"\(missing)\"."))
  }

  /// Imports a file with one record, and returns the remarks.
  @discardableResult
  private func importOne(_ kind: String, _ record: JSON) throws -> JSON {
    let records = JSON.null.with(Self.id, record.with("id", Self.id.json))
    let export: JSON = ["vigil": 1]
    return try bench.importing(export.with(kind, records).description).result["remarks"]
  }
}
