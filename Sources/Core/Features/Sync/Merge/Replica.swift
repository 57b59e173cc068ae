/// Any number of ``SyncedRecord``s: all that a machine knows, what a file holds, or one change.
///
/// A record's key is its kind, a slash, and its key within that kind.
package struct Replica: Equatable, Sendable {
  private(set) var records: [ExactText: SyncedRecord] = [:]

  package init() {}

  package var isEmpty: Bool { records.isEmpty }
  package var count: Int { records.count }

  subscript(key: String) -> SyncedRecord? {
    records[ExactText(key)]
  }

  /// The records in the order of their keys.
  var sorted: [(key: String, record: SyncedRecord)] {
    let keys = records.keys.sorted { first, second in first.text.order(against: second.text) < 0 }
    return keys.compactMap { key in records[key].map { record in (key: key.text, record: record) } }
  }

  package mutating func merge(_ other: Replica) {
    if isEmpty {
      records = other.records
    } else {
      records.merge(other.records) { own, others in own.merged(with: others) }
    }
  }

  mutating func merge(_ record: SyncedRecord, at key: String) {
    guard !record.isEmpty else { return }
    records[ExactText(key)] = self[key]?.merged(with: record) ?? record
  }

  package func merged(with other: Replica) -> Replica {
    var merged = self
    merged.merge(other)
    return merged
  }
}
