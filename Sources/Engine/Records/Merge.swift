/// A merge that is under way, as a kind's `merge` sees it.
package struct Merge {
  /// The file or copy that the records come from.
  package let source: MergeSource
  package var report: MergeReport
}

extension Catalog {
  /// The kinds in an export, each after those that it `mergesAfter`.
  fileprivate var mergeOrder: [any Record.Type] {
    var ordered: [any Record.Type] = []
    func add(_ type: any Record.Type) {
      guard !ordered.contains(where: { $0 == type }) else { return }
      for earlier in type.mergesAfter { add(earlier) }
      ordered.append(type)
    }
    for type in loggedTypes { add(type) }
    return ordered
  }
}

extension Transaction {
  /// Adds what is new in each source, and changes nothing that is there. Each kind decides how.
  ///
  /// Where sources have different versions of a record the newer is taken, and else the first.
  package mutating func merge(
    _ archives: [ArchiveContents], listsAllMatches: Bool = false
  ) throws -> MergeReport {
    let sources = try archives.map { try MergeSource($0, at: stamp, in: catalog) }
    var report = MergeReport(of: catalog, listsAllMatches: listsAllMatches)
    for type in catalog.mergeOrder {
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

  /// Adds the records that are not there already, and calls `didAdd` after each.
  ///
  /// ``Matches`` says which are there. `otherMatch` can find more, by a rule of the kind's own.
  package mutating func mergeNumbered<Kind: Numbered>(
    _ incoming: [Kind], report: inout MergeReport, otherMatch: (Kind) -> Kind? = { _ in nil },
    didAdd: (inout Transaction, Kind, inout MergeReport) throws -> Void
  ) throws {
    var matches = Matches(for: incoming, in: state)
    // In the order of their numbers, so that each can keep its own. Sorting the records themselves
    // would hold a second copy of them all.
    let numbers = incoming.map(\.number)
    let positions = incoming.indices.sorted { first, second in numbers[first] < numbers[second] }
    var lastNumber = state[Kind.lastNumber]
    defer { set(Kind.lastNumber, to: lastNumber) }
    for position in positions {
      let record = incoming[position]
      if let stored = state.records(Kind.self)[record.id] {
        report.count(record, asMatching: stored)
      } else if let stored = matches.take(for: record) ?? otherMatch(record) {
        put(PastMatch(of: record, with: stored))
        report.count(record, asMatching: stored)
      } else {
        let added = try insert(record, countingOn: &lastNumber)
        report.countAsAdded(added)
        try didAdd(&self, added, &report)
      }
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
