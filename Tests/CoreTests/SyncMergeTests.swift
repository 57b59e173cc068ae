import Harness
import Testing

@testable import Core

/// The laws that let files come late, twice and in any order.
struct SyncMergeTests {
  static let seeds = 0..<300

  /// So few keys, fields, stamps and values that they often meet, also in ways that no run of
  /// Vigil would bring about.
  func replica(_ random: inout Seeded) -> Replica {
    func stamp() -> WriteStamp {
      WriteStamp(time: random.pick([0, 1, 2, 3, .max]), writer: random.pick(["a", "b", "0"]))
    }
    let fields = [".text", "span", "deleted", "tags/1", ".caf\u{E9}", ".cafe\u{301}"]
    let values: [JSON] = [
      .null, true, "milk", "caf\u{E9}", "cafe\u{301}", ["end": 2], [.double(1.5)],
    ]

    var replica = Replica()
    for _ in 0..<random.number(below: 5) {
      let writes = (0..<random.number(below: 5)).map { _ in
        let field = random.pick(fields)
        let value = random.pick(values)
        return SyncedRecord.Write(field: field, stamp: stamp(), value: value)
      }
      let replacements = (0..<random.number(below: 3)).map { _ in
        let field = random.pick(fields)
        return SyncedRecord.Replacement(field: field, stamp: stamp())
      }
      let key = random.pick(["todos/1", "todos/2", "quotes/1"])
      replica.merge(SyncedRecord(writes: writes, replacements: replacements), at: key)
    }
    return replica
  }

  func forAll(_ law: (Replica, Replica, Replica) throws -> Bool) rethrows -> [Int] {
    try Self.seeds.filter { seed in
      var random = Seeded(seed)
      return try !law(replica(&random), replica(&random), replica(&random))
    }
  }

  @Test func mergingIsCommutative() {
    let failures = forAll { first, second, _ in
      first.merged(with: second) == second.merged(with: first)
    }
    #expect(failures == [])
  }

  @Test func mergingIsAssociative() {
    let failures = forAll { first, second, third in
      first.merged(with: second).merged(with: third)
        == first.merged(with: second.merged(with: third))
    }
    #expect(failures == [])
  }

  @Test func mergingIsIdempotent() {
    let failures = forAll { first, second, _ in
      let merged = first.merged(with: second)
      return merged.merged(with: second) == merged && first.merged(with: first) == first
    }
    #expect(failures == [])
  }

  @Test func theDifferenceDoesAsWellAsTheWhole() {
    let failures = forAll { own, target, _ in
      target.merged(with: own.subtracting(target)) == target.merged(with: own)
    }
    #expect(failures == [])
  }

  @Test func whatHasBeenMergedIsNoNews() {
    let failures = forAll { first, second, _ in
      first.subtracting(first.merged(with: second)).isEmpty
    }
    #expect(failures == [])
  }

  @Test func aFileReadsAsItWasWritten() throws {
    let failures = try forAll { replica, _, _ in
      try SyncFile(bytes: SyncFile(replica: replica).bytes).replica == replica
    }
    #expect(failures == [])
  }

  @Test(arguments: [0, 1_000, 9_000_000])
  func aWriteOutranksWhatItKnowsOfWhateverTheClockSays(clock: Int) {
    let future = WriteStamp(time: 8_000_000, writer: "z")
    let old = SyncedRecord(writes: [.init(field: ".text", stamp: future, value: "old")])
    var entry = LedgerEntry(key: "todos/1", record: old)
    var writer = FieldWriter(entry, as: .todos, at: WriteStamp(time: clock, writer: "a"))
    writer.set(".text", to: "new") { _ in false }
    entry.record = entry.record.merged(with: writer.change)
    #expect(entry.value(of: ".text") == "new")
  }

  @Test func aThousandEditsLeaveOneStampBehind() {
    var entry = LedgerEntry(key: "todos/1")
    for number in 0..<1000 {
      var writer = FieldWriter(entry, as: .todos, at: WriteStamp(time: number, writer: "a"))
      writer.set(".text", to: number.json)
      entry.record = entry.record.merged(with: writer.change)
    }
    #expect(entry.record.replacements.count == 1)
  }

  /// A group that lacked one would let a merge tear them apart.
  @Test func fieldsThatBelongTogetherMergeAsOne() {
    for shape in SyncShape.ofRecords {
      for linked in shape.type.linkedFields {
        #expect(shape.groups.values.contains(where: Set(linked).isSubset), "\(linked)")
      }
    }
  }

}

extension Replica {
  /// The part of this that would be news to `other`.
  fileprivate func subtracting(_ other: Replica) -> Replica {
    var news = Replica()
    for (key, record) in records {
      news.merge(other.records[key].map(record.subtracting) ?? record, at: key.text)
    }
    return news
  }
}
