// A merge is not recorded, so these write to the ledger themselves, and then show it.
extension Transaction {
  /// Drops a run that a late action made, whether it is running or has finished.
  mutating func discardRunInLedger(_ run: String) {
    changeRunAndShow(run) { writer in
      writer.clear(SyncField.onTimer)
      guard writer.entry.span?.stage != .cancelled || writer.entry.isUnfinished else { return }
      writer.set(SyncField.span, to: RunSpan.cancelled.json)
    }
  }

  /// Takes back a finish. Another machine's cancel then stands, unless the start was corrected.
  mutating func reopenRunInLedger(_ run: String) {
    changeRunAndShow(run) { writer in
      writer.clear(SyncField.onTimer)
      let spans = writer.entry.record.writes(to: SyncField.span).map { RunSpan($0.value) }
      let isCorrected = !writer.entry.value(of: SyncField.correctedStart).isNull
      let cancelled = spans.first { $0.stage == .cancelled && !isCorrected }
      guard let span = cancelled ?? writer.entry.span?.asRunning else { return }
      writer.set(SyncField.span, to: span.json, yields: true)
    }
  }

  mutating func changeRunAndShow(_ run: String, _ body: (inout FieldWriter) -> Void) {
    let firstEdit = edits.count
    change(state.ledgerEntry(.history, run), as: .history, body)
    mendAndShow(entriesChanged(since: firstEdit))
    recountConflicts()
  }
}
