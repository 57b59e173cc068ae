/// What can be done with measurements.
enum MeasurementAction: ClientAction {
  case add(id: String?, kind: String, Amount, at: Moment?, note: String?)
  case update(RecordReference, Changes, replacing: ReplacedValues)
  case remove(RecordReference)

  /// What is to be different about a reading. The rest stays as it is.
  struct Changes {
    let kind: String?
    let value: Double?
    let unit: Update<String>
    let at: Moment?
    let note: Update<String>
  }

  var isUndoable: Bool { true }

  func reduce(in transaction: inout Transaction) throws -> ActionResult {
    switch self {
    case .add(let id, let kind, var amount, let at, let note):
      let time = try transaction.pastTime(at, called: "time")
      amount.unit = amount.unit ?? transaction.preferences.measurements.unit(of: kind)
      let new = try Reading(
        id: id ?? transaction.stamp.nextID(), kind: kind, at: time.instant, offset: time.offset,
        amount: amount, note: note)
      let reading = try transaction.insert(new)
      transaction.raise(.measurementAdd, id: reading.id)
      return transaction.result(pointingOut: reading)

    case .update(let reference, let changes, let replaced):
      let old = try transaction.state.find(Reading.self, reference)
      let reading = try transaction.changed(old, by: changes)
      try replaced.check(changing: old, to: reading, called: "reading")
      transaction.put(reading)
      transaction.raise(.measurementUpdate, id: reading.id)
      guard reading.amount != old.amount else { return ActionResult(record: reading) }
      return transaction.result(pointingOut: reading)

    case .remove(let reference):
      let reading = try transaction.state.find(Reading.self, reference)
      transaction.remove(reading)
      transaction.raise(.measurementRemove, id: reading.id)
      return ActionResult(record: reading)
    }
  }
}

extension Transaction {
  fileprivate func changed(_ old: Reading, by changes: MeasurementAction.Changes) throws -> Reading
  {
    let time =
      try newTime(changes.at, replacing: old.at, called: "time")
      ?? PastTime(instant: old.at, offset: old.offset)
    let amount = Amount(changes.value ?? old.value, unit: changes.unit.applied(to: old.unit))
    var reading = try Reading(
      id: old.id, kind: changes.kind ?? old.kind, at: time.instant, offset: time.offset,
      amount: amount, note: changes.note.applied(to: old.note))
    reading.number = old.number
    reading.altered = old.altered
    if reading != old { reading.altered = alterationTime }
    return reading
  }

  /// The reply to an action that stored a reading, with a remark if that looks like a slip.
  fileprivate func result(pointingOut reading: Reading) -> ActionResult {
    var result = ActionResult(record: reading)
    if let remark = state.remarkOnSlip(in: reading) { result.extras.append(("remarks", [remark])) }
    return result
  }
}

extension Reading {
  /// Here `last` is the latest of `kind`. A number of another kind is most likely a slip.
  package static func find(_ reference: RecordReference, of kind: String?, in state: State) throws
    -> Reading
  {
    guard let kind else { return try state.find(Reading.self, reference) }
    if reference.isLast {
      guard let latest = state.latestReadings(of: kind, limit: 1).last else {
        throw Refusal(.notFound, "There is no reading of \(kind.quoted) yet.")
      }
      return latest
    }
    let reading = try state.find(Reading.self, reference)
    guard kind.lowercased() == reading.kind.lowercased() else {
      throw Refusal.invalid(
        "#\(reading.number) is a reading of \(reading.kind.quoted), and not of \(kind.quoted).")
    }
    return reading
  }
}
