/// What a reducer works on: the state, the time, and a list of what it has done so far.
///
/// Every write is noted as an ``Edit``. That one list becomes the SQL write, the patch for
/// watchers, the row in the log and the undo step, so an action costs only what it changes.
///
/// Features write their rules as extensions of this type.
package struct Transaction: Sendable {
  /// The state with every write so far.
  package private(set) var state: State
  /// The time, the zone and the supply of ids.
  package var stamp: Stamp
  /// The time that altered records are stamped with. A library caller need not give one.
  package var alterationTime: Instant?
  /// When the user acted, if word of it has come only now, as it does from the phone.
  package var eventTime: Instant?
  /// What the log calls the change, if one of the daemon's own actions makes it for the user.
  package var summary: String?
  /// What has been taken back, if this is an undo or a redo.
  package var reversion: Reversion?

  /// Every write so far, in order.
  package private(set) var edits: [Edit] = []
  /// Everything that has happened so far, in order.
  package private(set) var events: [Event] = []
  /// Where each name first stands in `events`. Features ask for a name once per edit, and a batch
  /// has thousands of both.
  private var firstEventIndices: [Event.Name: Int] = [:]
  /// Whether an action that undo can take back has written anything.
  package private(set) var isUndoable: Bool = false

  package init(_ state: State, at stamp: Stamp) {
    self.state = state
    self.stamp = stamp
    alterationTime = stamp.now
  }

  package var catalog: Catalog { state.catalog }
  package var now: Instant { stamp.now }
  /// The revision that this change will have, if it makes one.
  package var nextRev: Int { state.rev + 1 }
  package var preferences: Preferences { state.preferences }
  package var wording: Wording { state.preferences.wording(at: now, in: stamp.zone) }

  // MARK: Writing

  /// Adds a record, or replaces the one that has its key.
  ///
  /// Fields of that record which this release does not know stay as they are.
  package mutating func put<Kind: Record>(_ record: Kind) {
    let old = state.table(Kind.self).row(record.key)
    let new = record.row.carrying(old?.unknownFields)
    make(Edit(type: Kind.self, key: record.key, before: old, after: new))
  }

  /// Adds a record that is known not to be there, which spares `put`'s search for it.
  package mutating func add<Kind: Record>(new record: Kind) {
    make(Edit(type: Kind.self, key: record.key, before: nil, after: record.row))
  }

  package mutating func remove<Kind: Record>(_ record: Kind) {
    write(Kind.self, record.key, nil)
  }

  /// Sets a row of any kind, or removes it. A write that changes nothing is no edit.
  package mutating func write(_ type: any Record.Type, _ key: String, _ row: (any Row)?) {
    make(Edit(type: type, key: key, before: state.table(type).row(key), after: row))
  }

  /// Replaces a row that has just been read, which spares `put`'s search for it.
  package mutating func replace(_ old: any Row, by new: any Row) {
    make(Edit(type: old.type, key: old.key, before: old, after: new))
  }

  private mutating func make(_ wanted: Edit) {
    var edit = wanted
    edit.keepDifference()
    guard edit.changesSomething else { return }
    state.set(edit.type, edit.key, edit.after)
    edits.append(edit)
  }

  mutating func setPreferences(_ preferences: Preferences) {
    state.preferences = preferences
  }

  /// Forgets the versions that numbered records had in between, which no feature looks at.
  ///
  /// - Returns: How many edits that saved.
  mutating func mergeEditsOfNumberedRecords() -> Int {
    let types = Set(catalog.numberedTypes.map { ObjectIdentifier($0) })
    let numbered = edits.filter { types.contains(ObjectIdentifier($0.type)) }
    let merged = numbered.net
    edits = edits.filter { !types.contains(ObjectIdentifier($0.type)) } + merged
    return numbered.count - merged.count
  }

  /// Takes back every write.
  package mutating func rollBack() {
    state.rewind(edits)
    edits = []
    dropEvents(from: 0)
  }

  // MARK: Events

  /// Notes that something happened to a record, or to the store as a whole.
  package mutating func raise(
    _ name: Event.Name, id: String? = nil, details: JSONObject = JSONObject()
  ) {
    if !hasRaised(name) { firstEventIndices[name] = events.count }
    events.append(Event(name, id: id, details: details))
  }

  /// Whether an event of this name is among those so far.
  package func hasRaised(_ name: Event.Name) -> Bool {
    firstEventIndices[name] != nil
  }

  /// Runs one action's reducer. If it wrote nothing then nothing happened, so its events go.
  package mutating func run<Value>(
    isUndoable canBeUndone: Bool, _ reducer: (inout Transaction) throws -> Value
  ) throws -> Value {
    let editsBefore = edits.count
    let eventsBefore = events.count
    let value = try reducer(&self)
    if edits.count == editsBefore {
      dropEvents(from: eventsBefore)
    } else if canBeUndone {
      isUndoable = true
    }
    return value
  }

  /// Drops the events if the writes cancel each other out, as a start and a reset do.
  package mutating func dropEventsIfNothingChanged() {
    if !edits.net.contains(where: \.isLogged) { dropEvents(from: 0) }
  }

  private mutating func dropEvents(from index: Int) {
    events.removeSubrange(index...)
    firstEventIndices = firstEventIndices.filter { $0.value < index }
  }
}

extension Transaction {
  package mutating func removeAll(_ type: any Record.Type) {
    for row in state.table(type).rows {
      write(type, row.key, nil)
    }
  }
}
