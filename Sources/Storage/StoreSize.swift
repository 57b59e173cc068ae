import Core

/// How much the user's records are, or by how much a change has made them more.
struct StoreSize {
  var records = 0
  /// Of their JSON text.
  var bytes = 0

  /// Counts a record of that many bytes, if there is one.
  mutating func add(_ recordBytes: Int?) {
    guard let recordBytes else { return }
    records += 1
    bytes += recordBytes
  }

  mutating func subtract(_ recordBytes: Int?) {
    guard let recordBytes else { return }
    records -= 1
    bytes -= recordBytes
  }

  static func + (size: StoreSize, growth: StoreSize) -> StoreSize {
    StoreSize(records: size.records + growth.records, bytes: size.bytes + growth.bytes)
  }

  /// A store that is past a limit already may still have changes that add nothing.
  func check(growingBy growth: StoreSize) throws(StoreIsFull) {
    let total = self + growth
    if growth.records > 0, total.records > Limit.records {
      throw StoreIsFull(
        limit: "\(Limit.records.grouped) records", total: total.records.grouped)
    }
    if growth.records > 0 || growth.bytes > Limit.text, total.bytes > Limit.storeBytes {
      throw StoreIsFull(
        limit: "\(Limit.storeBytes.asSize) of records",
        total: "\(total.bytes / 1.mebibytes + 1) MiB")
    }
  }
}

/// Says that a change was reduced, and is too much to be stored.
package struct StoreIsFull: Error {
  fileprivate let limit: String
  fileprivate let total: String

  package var refusal: Refusal {
    Refusal(
      .tooLarge,
      """
      Nothing was changed. An import or a large batch may bring the store to \(limit), and this \
      would make it \(total).
      """)
  }
}
