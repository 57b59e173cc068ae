/// What one merge did here. The `sync.log` query lists these, and `sync.undo` takes one back.
package struct MergeNote: BookkeepingRecord, Fielded {
  package static let kind: String = Catalog.localPrefix + "merges"
  package static let blank: MergeNote = MergeNote(rev: 0, at: Instant(seconds: 0))
  package static let fields: [Field<MergeNote>] = [
    Field("rev", \.rev, required: true),
    Field("at", \.at, required: true),
    Field("machines", \.machines),
    Field("added", \.added),
    Field("changed", \.changed),
    Field("removed", \.removed),
    Field("changedFast", \.changedFast, sparse: true),
    Field("isJoin", \.isJoin, sparse: true),
  ]
  static let byRev: Index<MergeNote> = Index { $0.rev }
  package static let indexes: [Index<MergeNote>] = [byRev]

  /// The revision that it made.
  package private(set) var rev: Int
  package private(set) var at: Instant
  /// The names of the machines whose changes it brought.
  package fileprivate(set) var machines: [String] = []
  // How many fasts, to-dos, journal entries and measurements.
  package private(set) var added: Int = 0
  package private(set) var changed: Int = 0
  package private(set) var removed: Int = 0
  /// Whether it started, ended or corrected the running fast.
  package private(set) var changedFast: Bool = false
  package fileprivate(set) var isJoin: Bool = false

  package var key: String { String(rev) }

  /// As in "added 5 records, changed 1 and removed 0".
  package var counts: String {
    "added \(added.counted("record")), changed \(changed) and removed \(removed)"
  }

  var removesMany: Bool { removed >= Limit.removalsBeforeBackup }
}

extension MergeNote {
  /// Counts what a transaction has done so far.
  init(of transaction: Transaction) {
    self.init(rev: transaction.nextRev, at: transaction.now)
    let edits = transaction.edits.filter { $0.type.isNumbered }.net
    changed = edits.count { $0.before != nil && $0.after != nil }
    // A record that has only taken another machine's id keeps its number.
    let new = Set(edits.filter { $0.before == nil }.compactMap { $0.after?.kindAndNumber })
    let gone = Set(edits.filter { $0.after == nil }.compactMap { $0.before?.kindAndNumber })
    added = new.subtracting(gone).count
    removed = gone.subtracting(new).count
    if let (before, after) = transaction.fastChange {
      changedFast = before.runFields != after.runFields
    }
  }
}

extension Row {
  fileprivate var kindAndNumber: String? {
    numbered.map { record in "\(type.kind) \(record.number)" }
  }
}

extension State {
  var mergeNotes: Records<MergeNote> { records(MergeNote.self) }

  /// The revision of the merge that `sync.undo` means: the one that it names, or else the latest.
  package func mergeRev(_ named: Int?) throws -> Int {
    guard let named else {
      guard let latest = mergeNotes.last(by: MergeNote.byRev) else {
        throw Refusal(.notFound, "There is no merge to take back.")
      }
      return latest.rev
    }
    guard mergeNotes[String(named)] != nil else {
      throw Refusal(
        .notFound, "Revision \(named) is not one of the latest merges."
      ).suggesting(.query("sync.log", "lists them"))
    }
    return named
  }
}

extension Outcome {
  /// Whether it is a merge that removes so many records that the daemon makes a backup first.
  package var isLargeRemovalByMerge: Bool {
    guard events.contains(where: { $0.name == .syncMerged }) else { return false }
    return edits.changes(of: MergeNote.self).contains { $0.after?.removesMany == true }
  }
}

extension Transaction {
  /// Notes what this transaction's merge has done, and tells the user if it removed much.
  mutating func noteMerge(from senders: [Machine], isJoin: Bool) {
    var note = MergeNote(of: self)
    note.machines = senders.map(state.shownName)
    note.isJoin = isJoin
    put(note)
    if state.mergeNotes.count > Limit.loggedMerges,
      let oldest = state.mergeNotes.first(by: MergeNote.byRev)
    {
      remove(oldest)
    }

    guard note.removesMany else { return }
    let origin = note.machines.isEmpty ? "another machine" : note.machines.listed("and").sanitized
    var notice = Notice(
      summary: "Sync removed \(note.removed.counted("record"))",
      body: "They were removed on \(origin). A backup from before is made here.",
      hints: [.action("sync.undo", "brings them back on every machine", ["rev": note.rev.json])])
    notice.stays = true
    post(notice)
  }

  /// Takes back what a merge did to the user's records, as a change that travels.
  mutating func undoMerge(_ merge: Step) throws -> ActionResult {
    guard state.ledgerLink != nil else { throw Refusal.noSync }
    let edits = merge.edits.filter { $0.type.nature.isUsers }
    let step = Step(
      rev: merge.rev, summary: Event.Name.syncMerged.rawValue, edits: edits, isWhole: merge.isWhole)
    let reversion = try takeBack(Reversion(of: step, .undo))
    if self.edits.contains(where: { $0.type.nature.isUsers }) { raise(.syncUndo) }
    var note = MergeNote(of: self)
    note.isJoin = state.mergeNotes[String(merge.rev)]?.isJoin ?? false
    let done = note.json.with("at", nil).with("machines", nil)
    return ActionResult(done.with("rev", merge.rev.json).with("remarks", reversion.remarks.json))
  }
}

/// The `sync.log` query.
struct MergesQuestion: StateQuestion {
  static let query: Query = Query(
    "sync.log",
    summary: """
      The latest merges, oldest first: each one's `rev`, when it was, the `machines` that it came \
      from, and how many records it `added`, `changed` and `removed`.
      """
  ) { _ in MergesQuestion() }

  func answer(from state: State, at stamp: Stamp) -> [MergeNote] {
    Array(state.mergeNotes.ordered(by: MergeNote.byRev))
  }
}
