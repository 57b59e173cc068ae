import Harness
import Testing

@testable import Core
@testable import Engine

struct TreeTests {
  private static let stepCount = 6000

  /// A table, and a dictionary from key to rank that has had the same changes.
  private struct Pair {
    var table = Table()
    var model: [String: Int] = [:]

    mutating func set(_ key: String, rank: Int?) {
      let record = rank.map { Receipt(key: key, number: $0) }
      table.set(key, to: record?.row)
      model[key] = rank
    }
  }

  /// The table mostly grows in the first half of the steps, and mostly shrinks in the second.
  @Test(arguments: [(1, true), (2, false), (3, false), (4, false)])
  func behavesLikeADictionaryAndLeavesItsCopiesAlone(seed: Int, growsInOrder: Bool) {
    var random = Seeded(seed)
    var pair = Pair()
    var copies: [Pair] = []
    let keyCount = growsInOrder ? Self.stepCount / 2 : 600
    for step in 0..<Self.stepCount {
      let isGrowing = step < Self.stepCount / 2
      let key = growsInOrder && isGrowing ? step : random.number(below: keyCount)
      let isUnusual = random.oneIn(10)
      let removes = isGrowing ? isUnusual : !isUnusual
      pair.set(key.padded(4), rank: removes ? nil : random.number(below: 50))
      if (step + 1).isMultiple(of: 500) { copies.append(pair) }
    }
    for copy in copies {
      expectAgreement(copy)
    }
  }

  private func expectAgreement(_ pair: Pair) {
    let records = Records<Receipt>(pair.table)
    #expect(records.count == pair.model.count)
    #expect(records.map(\.key) == pair.model.keys.sorted())
    #expect(pair.model.allSatisfy { key, rank in records[key]?.number == rank })

    let ranks = 10...30
    let ranked = pair.model.filter { ranks.contains($0.value) }
      .sorted { first, second in (first.value, first.key) < (second.value, second.key) }
      .map(\.key)
    let forwards = records.ordered(by: Receipt.byAge, in: ranks).map(\.key)
    let backwards = records.ordered(by: Receipt.byAge, in: ranks, reversed: true).map(\.key)
    #expect(forwards == ranked)
    #expect(backwards == ranked.reversed())
  }
}
