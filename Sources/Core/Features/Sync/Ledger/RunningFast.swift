/// A fast that the ledger has as running. There are several if machines started one unaware of
/// each other.
struct RunningFast {
  /// Starts that are this close are taken for one fast, from the earlier.
  static let sameFastWindow: Int = 3 * Length.hour

  let entry: LedgerEntry
  /// As a record that has lasted no time yet.
  let fast: Fast

  /// Had its start arrived on time, a fast that was already running would have refused it.
  var wasStartedLate: Bool { entry.wasStartedLate }
}

extension LedgerEntry {
  /// Two machines may have read the same tap, and one of them have changed its fast since.
  var wasStartedLate: Bool {
    let writes = record.writes(to: SyncField.startedLate)
    return !writes.isEmpty && writes.allSatisfy { $0.value == true }
  }
}

extension State {
  /// The earliest start comes first.
  var runningFasts: [RunningFast] {
    let running = ledger.ordered(by: LedgerRow.onTimer).filter(\.isRunning)
    let fasts = running.compactMap { entry in
      entry.openFast.map { fast in RunningFast(entry: entry, fast: fast) }
    }
    return fasts.sorted { first, second in
      (first.fast.start, first.fast.id) < (second.fast.start, second.fast.id)
    }
  }
}

extension [RunningFast] {
  /// The one for the timer: the latest start, or an earlier one that is the same fast.
  var shown: Fast? { dropFirst(forgotten.count).first?.fast }

  /// Those that began too long before the latest start to be the same fast.
  var forgotten: [RunningFast] {
    guard let latest = dropFirst().last(where: { !$0.wasStartedLate }) else { return [] }
    return filter { latest.fast.start - $0.fast.start > RunningFast.sameFastWindow }
  }
}
