// The ledger begins when a store first sets up or joins, and ends only with a wipe. So joining
// again after a leave is like having been offline.
extension Transaction {
  /// Records every record as a first version, and merges what the target holds.
  mutating func beginLedger(with incoming: Replica) {
    eraseLedger()
    noteThatLedgerHasClaims()
    noteKnownShapes()
    for type in Catalog.vigil.numberedTypes {
      noteNumbersBeforeSync(of: type)
      adoptIDs(of: type, from: incoming)
    }
    var recorder = shortRecorder
    for shape in SyncShape.ofRecords {
      for row in state.table(shape.type).rows {
        let addition = Edit(type: shape.type, key: row.key, before: nil, after: row)
        if shape.type == Fast.self {
          recordRun(row.key)
        } else if !recorder.record(addition, as: shape, in: &self) {
          record(row, as: shape, key: row.key)
        }
      }
    }
    recorder.finish(in: &self)
    if state.fast.isActive, let run = state.fast.run { recordRun(run) }
    recordStopwatch(replacing: nil)
    acceptOverlaps { _ in true }
    noteEmptyFieldsOfTies(with: incoming)

    // A machine that joins takes the goal that the others have chosen.
    merge(incoming)
    if state.syncedLastingGoal == nil, state.fast.chosenGoal != nil { recordLastingGoal() }
  }

  /// Merges what a target holds with a ledger from before, which may be of another group.
  mutating func continueLedger(with incoming: Replica) {
    let own = ownStamp
    let knowsThisMachine = incoming.records.values.contains { record in
      record.writes.contains { $0.stamp.isFromSameMachine(as: own) }
    }
    if !knowsThisMachine {
      for type in Catalog.vigil.numberedTypes {
        adoptIDs(of: type, from: incoming)
      }
      recordChanges()
    }
    merge(incoming)
  }

  mutating func eraseLedger() {
    removeAll(LedgerRow.self)
    removeAll(UnsentChanges.self)
  }

  /// Stores that were kept alike by hand or by the cloud copy can have one record under two ids.
  /// The store that joins then takes the other's id, so that the two merge.
  private mutating func adoptIDs<Kind: Numbered>(of _: Kind.Type, from incoming: Replica) {
    guard !state.records(Kind.self).isEmpty else { return }
    let theirs = incoming.sorted.compactMap { key, record -> Kind? in
      let entry = LedgerEntry(key: key, record: record)
      guard let shape = SyncShape.of(key: key), shape.type == Kind.self, entry.isRecord else {
        return nil
      }
      // One that is not valid matches nothing. Showing it notes that it waits.
      return try? shape.row(at: key, from: entry.standingWrites).record()
    }
    var matches = Matches(for: theirs, in: state)
    for their in theirs where state.records(Kind.self)[their.id] == nil {
      guard let own = matches.take(for: their), !own.differs(from: their),
        incoming[Kind.address(of: own.id).text] == nil,
        let row = state.table(Kind.self).row(own.id),
        let renamed = try? Kind.row(key: their.id, json: row.json.with("id", their.id.json))
      else { continue }
      guard state.ledger.rows[Kind.address(of: their.id).text] == nil else { continue }
      remove(own)
      write(Kind.self, their.id, renamed)
      if let run = renamed.record(as: Fast.self), var timer = state.timers[run.timer],
        timer.record == own.id
      {
        timer.finish(with: run)
        put(timer)
      }
    }
  }
}
