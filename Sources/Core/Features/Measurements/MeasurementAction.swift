/// What can be done with measurements.
enum MeasurementAction: ClientAction {
  case add(id: String?, kind: String, Amount, at: Moment?, note: String?)
  case update(RecordReference, Changes)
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

    case .update(let reference, let changes):
      let old = try transaction.state.find(Reading.self, reference)
      let reading = try transaction.changed(old, by: changes)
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
    var time = PastTime(instant: old.at, offset: old.offset)
    // A script that edits a reading sends its time back in UTC. That must not move its day.
    if let at = changes.at, at.instant != old.at || at.offset != nil {
      time = try pastTime(at, called: "time")
    }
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
    let neighbours = state.neighbours(of: reading)
    let knownKinds = Quantity.allCases.map(\.rawValue)
    if reading.quantity == nil, neighbours.isEmpty, knownKinds.hasNearMiss(of: reading.kind) {
      let remark =
        "\(reading.kind.quoted) is a new kind.\(knownKinds.suggestion(for: reading.kind))"
      result.extras.append(("remarks", [remark]))
    }
    guard Outliers.isFar(reading, from: neighbours, needing: 1) else { return result }

    var remark = "That is an unusual number."
    let sound = Outliers.usual(among: neighbours)
    let middle = sound.map { $0.amount.converted(to: reading.unit).value }.median
    if let middle {
      remark = "That is far from the other readings, of about "
      remark += Amount(middle, unit: reading.unit).roughText + "."
    }
    if let meant = reading.likelyMeant(among: sound) { remark += " Was \(meant.text) meant?" }
    result.extras.append(("remarks", [remark]))
    return result
  }
}

extension State {
  /// How far from a reading its neighbours are looked for, which bounds the search for a rare kind.
  private static let neighbourhood: Int = 2 * 366 * Day.length

  /// The readings of its kind that are nearest in time, and can be compared with it.
  fileprivate func neighbours(of reading: Reading) -> [Reading] {
    func nearest(in times: ClosedRange<Int>, reversed: Bool) -> [Reading] {
      let others = readings(of: reading.kind, in: times, reversed: reversed).lazy.filter { other in
        other.id != reading.id && other.amount.converted(to: reading.unit).unit == reading.unit
      }
      return Array(others.prefix(Outliers.neighbourCount))
    }

    let time = reading.at.seconds
    let earlier = nearest(in: (time - Self.neighbourhood)...time, reversed: true)
    let later = nearest(in: (time + 1)...(time + Self.neighbourhood), reversed: false)
    let nearestFirst = (earlier + later).sorted { first, second in
      abs(first.at - reading.at) < abs(second.at - reading.at)
    }
    return Array(nearestFirst.prefix(Outliers.neighbourCount))
  }
}

extension Reading {
  /// The amount with its point moved or in another unit, if that would fit among its neighbours.
  fileprivate func likelyMeant(among neighbours: [Reading]) -> Amount? {
    // With nothing to compare, 814 could as well be pounds, while 2 ml can only be litres.
    let units = neighbours.isEmpty && quantity == .weight ? [] : quantity?.units ?? []
    let candidates =
      units.map { Amount(value, unit: $0.rawValue) }
      + [value / 10, value / 100, value * 10].map { Amount($0, unit: unit) }
    return candidates.first { candidate in
      var trial = self
      trial.value = candidate.value
      trial.unit = candidate.unit
      return !Outliers.isFar(trial, from: neighbours, needing: 1)
    }
  }
}
