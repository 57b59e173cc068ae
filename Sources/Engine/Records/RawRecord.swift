/// A record that is kept as JSON, because this release cannot read it as it is.
///
/// In the state that is a record of a later release's kind. It is stored, exported and imported
/// under that kind's own name, so the later release finds it where it belongs.
///
/// On its way into an import it may also be a record of a known kind that lacks a field. The merge
/// makes a ``Completion`` of that.
package struct RawRecord: Record {
  package static let kind: String = "unknown"
  package static let nature: Nature = .carried
  package static var schema: JSON { JSON.schema }

  /// The text of its ``Address``.
  package private(set) var key: String = ""
  package let json: JSON

  package init(json: JSON) throws {
    guard !json.isNull else { throw json.isNot("a record") }
    self.json = json
  }

  package init(at address: Address, json: JSON) throws {
    guard try address.kind.asName().isSame(as: address.kind), address.kind.halves(at: "/") == nil,
      address.kind != Archive.versionKey
    else { throw Refusal.invalid("\(address.kind.quoted) cannot be the name of a kind.") }
    try self.init(key: address.text, json: json)
  }

  package mutating func adopt(key: String) {
    self.key = key
  }

  package var address: Address { Self.address(of: key) }

  package static func address(of key: String) -> Address {
    let halves = key.halves(at: "/")
    return Address(kind: halves?.before ?? key, key: halves?.after ?? "")
  }

  package static func merge(
    _ records: [RawRecord], in transaction: inout Transaction, _ merge: inout Merge
  ) {
    let stored = transaction.state.records(RawRecord.self).map(\.address)
    let storedKinds = Set(stored.map(\.kind))
    let singleKinds = Set(stored.filter { $0.key == Layout.singleKey }.map(\.kind))

    var counts: [String: Int] = [:]
    for record in records {
      let address = record.address
      // A kind is either one record or a collection, so the two never mix.
      let occupiedKinds = address.key == Layout.singleKey ? storedKinds : singleKinds
      let isThere = transaction.state.records(RawRecord.self)[record.key] != nil
      guard !isThere, !occupiedKinds.contains(address.kind) else { continue }
      transaction.put(record)
      counts[address.kind, default: 0] += 1
    }
    for (kind, count) in counts.sorted(by: <) {
      merge.report.remark(
        """
        This release does not know \(kind.quoted). \
        It keeps \(count.counted("record")) of that kind, for exports and for a later release.
        """)
    }
  }
}
