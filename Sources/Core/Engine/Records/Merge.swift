/// What an import did.
package struct MergeReport: Sendable {
  /// The reply lists no more overlaps or remarks than this.
  private static let listLimit: Int = 100

  var added: Int = 0
  var duplicates: Int = 0
  var overlaps: [String] = []
  var remarks: [String] = []

  var json: JSON {
    [
      "added": added.json,
      "duplicates": duplicates.json,
      "overlaps": overlaps.count.json,
      "overlapping": Array(overlaps.prefix(Self.listLimit)).json,
      "remarks": Array(remarks.prefix(Self.listLimit)).json,
    ]
  }
}

extension Catalog {
  /// The visible kinds, each after those that it `mergesAfter`.
  fileprivate static let mergeOrder: [any Record.Type] = {
    var ordered: [any Record.Type] = []
    func add(_ type: any Record.Type) {
      guard !ordered.contains(where: { $0 == type }) else { return }
      for earlier in type.mergesAfter { add(earlier) }
      ordered.append(type)
    }
    for type in visibleTypes { add(type) }
    return ordered
  }()
}

extension Transaction {
  /// Adds what is new in `rows`, and changes nothing that is there. Each kind decides how.
  mutating func merge(_ rows: [any Row]) throws -> MergeReport {
    var report = MergeReport()
    let rowsByType = Dictionary(grouping: rows) { ObjectIdentifier($0.type) }
    for type in Catalog.mergeOrder {
      guard let rows = rowsByType[ObjectIdentifier(type)] else { continue }
      try type.merge(rows: rows, in: &self, report: &report)
    }
    return report
  }

  /// Adds the records that are not duplicates, and calls `didAdd` after each.
  ///
  /// A record is a duplicate if its id is there, or if one with its fingerprint is there that no
  /// other has been matched with. So two equal to-dos in a file stay two.
  mutating func mergeNumbered<Kind: Numbered>(
    _ incoming: [Kind], report: inout MergeReport,
    didAdd: (inout Transaction, Kind) throws -> Void
  ) throws {
    let incomingIDs = Set(incoming.map(\.id))
    var unmatched: [ExactText: Int] = [:]
    for existing in state.records(Kind.self) where !incomingIDs.contains(existing.id) {
      unmatched[ExactText(existing.fingerprint), default: 0] += 1
    }

    func takeMatch(for record: Kind) -> Bool {
      guard !unmatched.isEmpty else { return false }
      let fingerprint = ExactText(record.fingerprint)
      guard let count = unmatched[fingerprint] else { return false }
      unmatched[fingerprint] = count > 1 ? count - 1 : nil
      return true
    }

    // In the order of their numbers, so that each can keep its own.
    let ordered = incoming.sorted { first, second in first.number < second.number }
    for record in ordered {
      if state.records(Kind.self)[record.id] != nil || takeMatch(for: record) {
        report.duplicates += 1
        continue
      }
      let added = try insert(record)
      report.added += 1
      try didAdd(&self, added)
    }
  }
}
