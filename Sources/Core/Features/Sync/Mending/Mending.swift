// Merging field by field can leave what no user meant: a fast with one machine's start and the
// other's end, say, or a series with two open to-dos. Mending puts that right with further writes.
//
// Any machine may mend, and several may at once. So a mend depends only on what the ledger holds,
// its writes yield to edits that it has not seen, and whatever it displaces stays as a conflict.
// As mends are ordinary writes, a machine on 2.0.0 shows their results too.
extension Transaction {
  /// Mends the entries that have news, and makes the state show them.
  mutating func mendAndShow(_ news: [LedgerEntry]) {
    guard !news.isEmpty else { return }
    let firstEdit = edits.count
    for entry in news {
      mend(entry.key)
    }
    setAsideForgottenFasts()
    shareGoalOfTwinStarts()
    let mended = entriesChanged(since: firstEdit)
    let mendedKeys = Set(mended.map(\.key))
    let entries = news.filter { !mendedKeys.contains($0.key) } + mended
    show(entries)

    // These compare one record with another, so the state has to have them.
    let firstComparingEdit = edits.count
    foldDuplicateFasts(among: entries)
    mendSeries(of: entries)
    show(entriesChanged(since: firstComparingEdit))
  }

  /// Each rule reads the entry as the one before has left it.
  private mutating func mend(_ key: String) {
    guard let shape = SyncShape.of(key: key), shape.type != GoalTimer.self else { return }
    if let entry = state.ledger[key] { mendRemoval(of: entry, as: shape) }
    if let entry = state.ledger[key] { mendCopies(in: entry, as: shape) }
    if shape.type == Fast.self { mendSpans(of: key) }
  }

  /// Makes each fast that a later start has overtaken a conflict that asks for its end.
  mutating func setAsideForgottenFasts() {
    for forgotten in state.runningFasts.forgotten {
      guard let span = forgotten.entry.span else { continue }
      change(forgotten.entry, as: .history, yields: true) { writer in
        writer.set(SyncField.span, to: span.asUnfinished.json)
        writer.set(SyncField.setAside, to: true)
      }
    }
  }
}
