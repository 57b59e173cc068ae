/// One of the app's actions that has been fetched. It is applied as a change of its own, so it is a
/// step for undo and runs its own hooks.
struct QueuedAction: BookkeepingRecord, Fielded {
  static let kind = Catalog.localPrefix + "appActions"
  static let blank = QueuedAction(key: "", installation: "", entry: .blank)
  static let fields: [Field<QueuedAction>] = [
    Field("key", \.key), Field("installation", \.installation),
    Field("entry", \.entry, required: true),
  ]

  /// These sort in the order of arrival.
  var key: String
  var installation: String
  var entry: PhoneOutbox.Entry
}

extension QueuedAction: DaemonAction {
  /// Of any but a start or a finish.
  static let cause = "phone.change"

  /// The id tells this alarm from that of the next action.
  var command: Command {
    Command(
      entry.deed?.cause ?? Self.cause, ["at": entry.at.instant.json, "tap": entry.id.json])
  }

  func reduce(in transaction: inout Transaction) {
    guard transaction.state.records(Self.self)[key] != nil else { return }
    transaction.remove(self)
    guard let refusal = transaction.carryOut(self),
      var installation = transaction.state.installations[installation]
    else { return }
    installation.refusals.append(refusal)
    transaction.put(installation)
  }
}

extension PhoneOutbox.Entry {
  /// A start or a finish is a ``LateAction``, as a tap is.
  var deed: LateAction.Deed? { LateAction.Deed(rawValue: name) }

  /// Whether the cause is in the entry's own words, values or time, and not in other records.
  fileprivate func isAtFault(in refusal: Refusal) -> Bool {
    if refusal == .wipedSince { return true }
    // A fast's times are also invalid while they overlap another fast, which can be corrected.
    let isAboutFast = fast != nil || name == "history.add"
    return refusal.code == .invalidArgument && !isAboutFast
  }
}

extension State {
  var nextQueuedAction: QueuedAction? { records(QueuedAction.self).first { _ in true } }
}

extension Transaction {
  /// The app's action that this change applies, if it is such a change.
  var appliedAction: QueuedAction? {
    guard let edit = edits.first, edit.type == QueuedAction.self else { return nil }
    return edit.before?.record()
  }

  mutating func queue(_ arriving: PhoneOutbox.Entry, of installation: Installation) {
    var entry = arriving
    // However far the phone's clock is ahead, what it tells of has happened by now.
    entry.at = Moment(min(entry.at.instant, now), offset: entry.at.offset)
    let key = nextQueueKey(for: QueuedAction.self)
    put(QueuedAction(key: key, installation: installation.key, entry: entry))

    // It is known from now on, since the verdict on a start depends on the finish that follows it.
    guard let deed = entry.deed else { return }
    var action = LateAction(id: entry.id, deed: deed, at: entry.at.instant, expires: now)
    action.offset = entry.at.offset
    action.goal = try? Length.goal(json: entry.request["goal"])
    action.meant = entry.fast
    receive(action)
  }

  /// Returns why it did not apply, if the user has to know.
  fileprivate mutating func carryOut(_ queued: QueuedAction) -> Installation.Refused? {
    let entry = queued.entry
    guard let installation = state.installations[queued.installation] else { return nil }
    if entry.deed != nil { return carryOutLateAction(of: entry) }
    // It is tried on a copy, so that a refusal leaves nothing half done.
    var attempt = self
    do {
      if let number = entry.undoes {
        try attempt.undoAction(number, of: installation)
      } else {
        try attempt.perform(entry, of: installation)
      }
      // A change that the engine refused would stay queued, ahead of every alarm.
      for edit in attempt.edits.net {
        try edit.checkThatItLoads()
      }
    } catch {
      let refusal = Refusal(error)
      return Installation.Refused(
        number: entry.number, reason: refusal.message, isPermanent: entry.isAtFault(in: refusal))
    }
    self = attempt
    return nil
  }

  private mutating func carryOutLateAction(of entry: PhoneOutbox.Entry) -> Installation.Refused? {
    guard var action = state.lateActions[entry.id] else { return nil }
    if action.fate == .waiting {
      action = carryOut(action)
      raise(action.fate == .applied ? .phoneTap : .phoneIgnored)
    }
    let hasEnded = entry.fast.flatMap(state.run(like:)).flatMap { run in state.history[run] } != nil
    let reason: String? =
      switch action.fate {
      case .waiting, .applied, .undone, .doubled: nil
      case .alreadyRunning: "A fast was already running."
      case .notRunning where hasEnded: "That fast had been ended by then, and keeps that end."
      case .notRunning: "That fast was not running then."
      case .unfinished: "A later fast has begun, and this one has no end before it."
      case .superseded: "That fast was corrected or discarded afterwards."
      case .conflicting: "Its time does not fit the recorded fasts."
      case .erased: Refusal.wipedSince.message
      }
    return reason.map { reason in
      Installation.Refused(
        number: entry.number, reason: reason, isPermanent: action.fate == .erased,
        lateAction: action.key)
    }
  }
}
