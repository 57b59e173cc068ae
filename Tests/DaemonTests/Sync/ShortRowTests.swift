import Harness
import Testing

@testable import Core

/// A short row is only another way to keep an entry, so nothing may depend on which way is taken.
struct ShortRowTests {
  /// Two copies of one store. In the second, every row is made whole before each action.
  private struct Twins {
    var short: State
    var whole: State
    var steps: [Step] = []
    var stamp: Stamp

    mutating func send(_ json: JSON) throws {
      for entry in whole.ledger {
        whole.set(LedgerRow.self, entry.key, LedgerRow(whole: entry).row)
      }
      stamp = Stamp(now: stamp.now + 60, entropy: UInt64(stamp.now.seconds))
      let request = Request(line: json.bytes[...], from: .client, in: .vigil)
      guard case .change(let change) = try request.kind.get(),
        let action = try? change.action(at: stamp, findStep: { _ in steps.popLast() }),
        let outcome = try? short.reduce(action)
      else { return }
      _ = try whole.reduce(action)
      if outcome.isUndoable {
        let edits = outcome.edits.filter(\.isLogged)
        steps.append(Step(rev: outcome.rev, summary: outcome.summary, edits: edits))
      }
    }
  }

  private func twins() async throws -> Twins {
    let pair = try await Pair { laptop, _ in
      for number in 1...12 {
        let tags: JSON = number.isMultiple(of: 3) ? ["0"] : ["0", "a/b"]
        try laptop.send("todo.add", ["text": "Errand \(number)", "tags": tags])
        try laptop.send("entry.add", ["text": "Day \(number)", "tags": tags])
      }
    }
    return Twins(short: pair.desktop.state, whole: pair.desktop.state, stamp: pair.desktop.stamp())
  }

  private func unsent(in state: State) throws -> Replica {
    let file = SyncFile(lines: state.unsentLines(besides: Replica()))
    return try SyncFile(bytes: file.bytes).replica
  }

  @Test(arguments: 0..<6) func bothWaysRecordTheSame(seed: Int) async throws {
    var random = Seeded(seed)
    var twins = try await twins()
    for _ in 1...60 {
      let action = random.oneIn(5) ? ["action": "undo"] : Workload.action(&random)
      try twins.send(action)

      #expect(Array(twins.short.ledger) == Array(twins.whole.ledger), "\(action)")
      #expect(try unsent(in: twins.short) == unsent(in: twins.whole), "\(action)")
    }
  }

  @Test func recordsWithTheSamePastShareOneBody() async throws {
    var twins = try await twins()

    try twins.send(["action": "tag.rename", "name": "0", "to": "home"])

    let rows = twins.short.ledger.rows.filter { $0.key.hasPrefix("todos/") }
    #expect(rows.count == 12)
    #expect(Set(rows.map { ObjectIdentifier($0.body) }).count == 2)
  }

  @Test func aTextThatWasRemovedBeforeItWasSentNeverGoesOut() async throws {
    var twins = try await twins()

    try twins.send(["action": "todo.add", "text": "A secret"])
    try twins.send(["action": "todo.remove", "id": "last"])

    let lines = twins.short.unsentLines(besides: Replica())
    #expect(!String(decoding: lines.bytes, as: UTF8.self).contains("secret"))
    #expect(twins.short.unsentKeys.count == 1)
  }
}
