// How an entry of an outbox becomes an ordinary action.
extension Transaction {
  /// A phone can change the day's records, and nothing about the store as a whole.
  private static let allowedActions: Set<String> = [
    "adjust", "reset", "goal.set", "history.add", "history.update", "history.remove",
    "plan.set", "plan.off", "rest.add", "rest.remove", "todo.add", "todo.update", "todo.remove",
    "entry.add", "entry.update", "entry.remove",
    "measurement.add", "measurement.update", "measurement.remove",
  ]

  mutating func perform(_ entry: PhoneOutbox.Entry, of installation: Installation) throws {
    guard Self.allowedActions.contains(entry.name) else {
      throw Refusal(
        .unknownAction, "This version of Vigil takes no \(entry.name.quoted) from a phone.")
    }
    guard !wasWiped(after: entry.at.instant) else { throw Refusal.wipedSince }

    var request = entry.request
    if let seen = entry.fast {
      request = try state.aim(request, at: seen, discards: entry.discardsFast)
    }
    let record = RecordInRequest(request)
    guard try record?.isStillToDo(isOwn: entry.isOfOwnRecord, of: installation, in: state) ?? true
    else { return }
    let wasOwn = record?.isAsLeft(by: installation, in: state) ?? false
    if record?.verb == .remove { request = request.with("replaces", nil) }
    try removeRewrittenRecord(of: entry, by: installation)

    // A to-do is completed at the phone's time. But the running fast's alerts go by the present.
    let arrival = stamp
    if entry.fast == nil, entry.name != "goal.set" {
      stamp = stamp.moved(to: entry.at.instant, in: entry.at.zone(near: stamp.zone))
    }
    defer { stamp = stamp.moved(to: arrival.now, in: arrival.zone) }
    request = try action(in: entry.words).merging(request)
    let result = try perform(decode(withoutTimesAhead(request)))

    let name = try String(json: request["action"])
    let subject = result.subject ?? events.first?.timer
    summary = subject.map { subject in "\(name) \(subject)" } ?? name
    if let record, wasOwn || record.verb == .add {
      put(record.noted(asOwnOf: installation, in: state))
    }
  }

  private mutating func removeRewrittenRecord(
    of entry: PhoneOutbox.Entry, by installation: Installation
  ) throws {
    guard let id = entry.rewrites, let (noun, _) = entry.name.halves(at: ".") else { return }
    let removal: JSON = ["action": "\(noun).remove".json, "id": id.json]
    guard let record = RecordInRequest(removal),
      try record.isStillToDo(isOwn: true, of: installation, in: state)
    else { return }
    _ = try perform(decode(removal))
  }

  /// What typed words ask for, as of the transaction's time.
  private func action(in words: JSON) throws -> JSON {
    guard !words.isNull, let members = words.with("at", stamp.zone.moment(now).json).object else {
      return [:]
    }
    let command = Command("parse", arguments: members)
    let question = try ParseQuestion(Arguments(command, for: ParseQuestion.query.parameters))
    return try question.answer(from: state, at: stamp).action
  }

  /// A phone's clock may be a little ahead, and with it the times that the user picks.
  private func withoutTimesAhead(_ request: JSON) -> JSON {
    ["at", "start", "end"].reduce(request) { request, name in
      guard let time = try? Moment(json: request[name]),
        time.instant.lies(after: now, upTo: now + Limit.clockDifference)
      else { return request }
      return request.with(name, Moment(now, offset: time.offset).json)
    }
  }

  private func decode(_ request: JSON) throws -> any ClientAction {
    let name = try String(json: request["action"])
    let command = Command(name, arguments: request.with("action", nil).object ?? JSONObject())
    guard case .perform(let action) = try Vocabulary.vigil.definition(of: name).decode(command)
    else {
      throw Refusal(.badRequest, "\(name) cannot come from a phone.")
    }
    return action
  }
}

extension Refusal {
  static let wipedSince = Refusal(.conflict, "The store has been wiped since.")
  static let changedSince = Refusal(.conflict, "It has been changed elsewhere meanwhile.")
}
