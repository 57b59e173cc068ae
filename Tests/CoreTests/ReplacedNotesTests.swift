import Testing

@testable import Core

/// An edit of a fast or a reading does not overwrite what has changed since it was read.
struct ReplacedNotesTests {
  let bench: Bench

  init() throws {
    bench = try Bench()
    try bench.send("history.add", ["start": bench.typed("01:00"), "end": bench.typed("06:00")])
    try bench.send("measurement.add", ["kind": "weight", "value": 80])
  }

  @Test(arguments: ["history.update", "measurement.update"])
  func aNoteThatWasWrittenMeanwhileStays(action: String) throws {
    try bench.send(action, ["id": 1, "note": "Theirs"])

    let refusal = try bench.refusal(action, ["id": 1, "note": "Mine", "replaces": ["note": .null]])

    #expect(refusal.code == .conflict)
  }

  @Test(arguments: ["history.update", "measurement.update"])
  func aNoteThatIsAsItWasReadIsReplaced(action: String) throws {
    let record = try bench.send(action, ["id": 1, "note": "Mine", "replaces": ["note": .null]])
    #expect(record["note"] == "Mine")
  }
}
