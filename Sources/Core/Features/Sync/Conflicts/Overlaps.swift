/// Two fasts that share time, each by its id. Both are kept until one is corrected.
struct FastOverlap {
  /// The one that starts first. Either may be the running fast.
  let earlier: String
  let later: String
}

extension State {
  /// A fast is compared with only so many of those before it, so that thousands which all overlap
  /// are no burden. The rest are found as these are corrected.
  private static let overlapsPerFast: Int = 8

  /// The overlaps that nobody has accepted, oldest first.
  var openOverlaps: [FastOverlap] {
    var spans = history.ordered(by: Fast.fastsByEnd).map { (id: $0.id, span: $0.span) }
    if fast.isActive, let run = fast.run, let start = fast.start {
      spans.append((run, .onwards(from: start)))
    }
    var overlaps: [FastOverlap] = []
    for (position, run) in spans.enumerated() {
      for other in spans[..<position].suffix(Self.overlapsPerFast)
      where other.span.overlaps(run.span) {
        let (earlier, later) = run.span.start < other.span.start ? (run, other) : (other, run)
        let overlap = FastOverlap(earlier: earlier.id, later: later.id)
        if !isAccepted(overlap) { overlaps.append(overlap) }
      }
    }
    return overlaps
  }

  func isAccepted(_ overlap: FastOverlap) -> Bool {
    let (run, other) = overlap.idsInOrder
    return ledgerEntry(.history, run).value(of: SyncField.beside(other)) == true
  }
}

extension FastOverlap {
  /// In an order that no correction changes.
  var idsInOrder: (String, String) { (min(earlier, later), max(earlier, later)) }
}

extension Transaction {
  /// An overlap that a store had before it joined, or that a file brought, is no conflict.
  mutating func acceptOverlaps(where isAccepted: (FastOverlap) -> Bool) {
    for overlap in state.openOverlaps where isAccepted(overlap) {
      let (run, other) = overlap.idsInOrder
      change(state.ledgerEntry(.history, run), as: .history) { writer in
        writer.set(SyncField.beside(other), to: true)
      }
    }
  }

  mutating func acceptImportedOverlaps() {
    guard isImport else { return }
    var imported = Set(edits.changes(of: Fast.self).compactMap { $0.after?.id })
    if let (before, after) = fastChange, before.run != after.run, let run = after.run {
      imported.insert(run)
    }
    acceptOverlaps { imported.contains($0.earlier) || imported.contains($0.later) }
  }
}
