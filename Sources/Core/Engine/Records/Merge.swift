/// A merge that is under way, as a kind's `merge` sees it.
package struct Merge {
  /// The file or copy that the records come from.
  let source: MergeSource
  var report: MergeReport
}

extension Catalog {
  /// The kinds in an export, each after those that it `mergesAfter`.
  fileprivate static let mergeOrder: [any Record.Type] = {
    var ordered: [any Record.Type] = []
    func add(_ type: any Record.Type) {
      guard !ordered.contains(where: { $0 == type }) else { return }
      for earlier in type.mergesAfter { add(earlier) }
      ordered.append(type)
    }
    for type in loggedTypes { add(type) }
    return ordered
  }()
}

extension Transaction {
  /// Adds what is new in each source, and changes nothing that is there. Each kind decides how.
  ///
  /// Where sources have different versions of a record the newer is taken, and else the first.
  mutating func merge(_ archives: [ArchiveContents]) throws -> MergeReport {
    let sources = try archives.map { try MergeSource($0, at: stamp) }
    var report = MergeReport()
    for type in Catalog.mergeOrder {
      for (source, rows) in zip(sources, sources.newestRows(of: type)) where !rows.isEmpty {
        var merge = Merge(source: source, report: report)
        let editsBefore = edits.count
        try type.merge(rows: rows, in: &self, &merge)
        finishMerging(rows, editsSince: editsBefore, &merge)
        report = merge.report
      }
    }
    return report
  }

  /// Adds the records that are not duplicates, and calls `didAdd` after each.
  ///
  /// A record is a duplicate if its id is there, or one with its fingerprint that can be matched
  /// with it.
  mutating func mergeNumbered<Kind: Numbered>(
    _ incoming: [Kind], report: inout MergeReport,
    didAdd: (inout Transaction, Kind, inout MergeReport) throws -> Void
  ) throws {
    var matches = Matches(for: incoming, among: state.records(Kind.self))
    // In the order of their numbers, so that each can keep its own.
    let ordered = incoming.sorted { first, second in first.number < second.number }
    for record in ordered {
      if state.records(Kind.self)[record.id] != nil || matches.take(for: record) {
        report.duplicates += 1
        continue
      }
      let added = try insert(record)
      report.added += 1
      try didAdd(&self, added, &report)
    }
  }

  /// For the rows that were taken: keeps their unknown fields, and says what was made up for them.
  private mutating func finishMerging(
    _ rows: [any Row], editsSince start: Int, _ merge: inout Merge
  ) {
    let source = merge.source
    let unusual = rows.filter { $0.unknownFields != nil || !source.guesses(about: $0).isEmpty }
    guard let type = unusual.first?.type else { return }
    let written = Set(edits[start...].map(RecordID.init))

    var guessCounts: [Completion.Guess: Int] = [:]
    var unknownNames: Set<String> = []
    for row in unusual where written.contains(RecordID(row)) {
      for guess in source.guesses(about: row) {
        guessCounts[guess, default: 0] += 1
      }
      guard let fields = row.unknownFields else { continue }
      write(type, row.key, state.table(type).row(row.key)?.carrying(fields))
      unknownNames.formUnion(fields.keys)
    }

    let byField = guessCounts.sorted { first, second in first.key.field < second.key.field }
    for (guess, count) in byField {
      merge.report.remark(
        """
        \(count.counted("record")) in \(type.kind) had no \(guess.field.quoted), \
        so \(guess.meaning) is used.
        """)
    }
    for name in unknownNames.sorted() {
      merge.report.remark(
        "This release does not know the field \(name.quoted) in \(type.kind). It is kept as it is.")
    }
  }
}

/// The stored records that incoming ones with other ids can be the same as.
private struct Matches<Kind: Numbered> {
  private var countsByFingerprint: [ExactText: Int] = [:]

  init(for incoming: [Kind], among stored: Records<Kind>) {
    // Where twins are possible, a record that comes again under its own id is matched already.
    let matchedByID = Kind.allowsTwins ? Set(incoming.map(\.id)) : []
    for record in stored where !matchedByID.contains(record.id) {
      countsByFingerprint[ExactText(record.fingerprint), default: 0] += 1
    }
  }

  /// Whether a stored record matches. Where twins are possible, each matches only once.
  mutating func take(for record: Kind) -> Bool {
    guard !countsByFingerprint.isEmpty else { return false }
    let fingerprint = ExactText(record.fingerprint)
    guard let count = countsByFingerprint[fingerprint] else { return false }
    if Kind.allowsTwins { countsByFingerprint[fingerprint] = count > 1 ? count - 1 : nil }
    return true
  }
}
