/// Records added and edited records as `Transaction.record` does, without making their rows whole.
///
/// An import or a retag does the same to thousands of records, whose rows then come out the same.
/// So each such row is worked out once, and the others share its body.
struct ShortRecorder {
  /// What decides a short row's new body, unless a text has changed.
  private struct Cause: Hashable {
    let kind: ObjectIdentifier
    let oldBody: ObjectIdentifier
    let difference: Difference
  }

  private struct Effect {
    let body: LedgerRow.Body
    /// The fields to send, or `nil` if nothing was written.
    let unsentGroup: UnsentChanges.Collector.Position?
    /// Kept so that no other body can get its identifier.
    let oldBody: LedgerRow.Body
  }

  /// The tags that the recorded records had or have.
  private(set) var tagNames: Set<ExactText> = []

  private let clock: WriteStamp
  /// Whether its writes lose to any edit that they have not seen.
  private let yields: Bool
  private var unsent = UnsentChanges.Collector()
  private var bodies = SharedBodies()
  private var effects: [Cause: Effect] = [:]
  /// The bodies for new records, by the time of their first versions.
  private var firstBodies: [Int: LedgerRow.Body] = [:]

  init(at clock: WriteStamp, yields: Bool) {
    self.clock = clock
    self.yields = yields
  }

  /// Returns `false`, and does nothing, unless the record is new to the ledger or has a short row.
  mutating func record(_ edit: Edit, as shape: SyncShape, in transaction: inout Transaction) -> Bool
  {
    guard shape.type.isNumbered, let record = edit.after else { return false }
    let key = shape.ledgerKey(for: edit.key)
    guard let stored = transaction.state.table(LedgerRow.self).row(key) else {
      let version = FirstVersion(of: key, as: shape, changed: record.version.changed)
      transaction.add(new: firstRow(for: record, version))
      unsent.add(key, fields: nil)
      tagNames.formUnion(edit.tagNames)
      return true
    }
    guard let old: LedgerRow = stored.record(), old.referent === edit.before,
      let difference = edit.difference, let effect = effect(of: difference, in: edit, on: old)
    else { return false }

    transaction.replace(
      stored, by: LedgerRow(key: old.key, body: effect.body, referent: record).row)
    if let group = effect.unsentGroup { unsent.add(old.key, to: group) }
    return true
  }

  /// Queues all that has been recorded.
  func finish(in transaction: inout Transaction) {
    transaction.queue(unsent.groups)
  }

  private mutating func firstRow(for record: any Row, _ version: FirstVersion) -> LedgerRow {
    if let body = firstBodies[version.time] {
      return LedgerRow(key: version.key, body: body, referent: record)
    }
    var entry = LedgerEntry(key: version.key)
    var writer = FieldWriter(entry, as: version.shape, at: clock)
    writer.claim(.held)
    entry.record = writer.change
    let row = LedgerRow(short: entry, firstVersionTime: version.time, referringTo: record)
    guard firstBodies.count < SharedBodies.limit else { return row }
    let shared = bodies.sharing(row)
    firstBodies[version.time] = shared.body
    return shared
  }

  private mutating func effect(of difference: Difference, in edit: Edit, on old: LedgerRow)
    -> Effect?
  {
    let cause = Cause(
      kind: ObjectIdentifier(edit.type), oldBody: ObjectIdentifier(old.body), difference: difference
    )
    if let known = effects[cause] {
      // Records that had the same edit to their tags have the same tags.
      if !difference.names.contains("tags") { tagNames.formUnion(edit.tagNames) }
      return known
    }
    guard let version = old.firstVersion, let before = edit.before, let after = edit.after else {
      return nil
    }
    tagNames.formUnion(edit.tagNames)

    let fields = version.shape.fields(in: difference.names, changedFrom: before, to: after)
    var entry = old.written
    let change = write(fields, to: &entry, of: version)
    let row = LedgerRow(short: entry, firstVersionTime: version.time, referringTo: after)

    let isShared = effects.count < SharedBodies.limit && version.shape.isSelfContained(difference)
    let effect = Effect(
      body: isShared ? bodies.sharing(row).body : row.body,
      unsentGroup: change.isEmpty ? nil : unsent.position(ofFields: change.fields),
      oldBody: old.body)
    if isShared { effects[cause] = effect }
    return effect
  }

  /// Writes the changed fields to the part of an entry that a short row has, and returns the change.
  private func write(
    _ fields: [SyncShape.ChangedField], to entry: inout LedgerEntry, of version: FirstVersion
  ) -> SyncedRecord {
    // The record no longer has the old values, so their first versions cannot be left out.
    let firstWrites = fields.compactMap { field in
      let isLeftOut = !field.old.isNull && entry.record.writes(to: field.name).isEmpty
      return isLeftOut ? version.write(of: field.old, to: field.name) : nil
    }
    entry.record = entry.record.merged(with: SyncedRecord(writes: firstWrites))

    var writer = FieldWriter(entry, as: version.shape, at: clock, versionTime: version.time)
    for field in fields {
      writer.write(field.new, over: field.old, to: field.name, replacesText: true, yields: yields)
    }
    if !yields, writer.hasEdited { writer.claim(.edited) }
    let change = writer.change
    entry.record = entry.record.merged(with: change)
    return change
  }
}

extension SyncShape {
  /// Whether the writes for a difference follow from it alone. A text's stamp depends on the
  /// record's key, and a group's value on its other members.
  fileprivate func isSelfContained(_ difference: Difference) -> Bool {
    let others = texts + groups.values.joined()
    return !difference.names.contains(where: others.contains)
  }
}
