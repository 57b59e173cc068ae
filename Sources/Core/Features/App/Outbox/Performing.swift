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

    let arrival = stamp
    let own = stamp.moved(to: entry.at.instant, in: entry.at.zone(near: stamp.zone))
    var request = try withWordsRead(entry, at: own)
    if let seen = entry.fast {
      request = try state.aim(request, at: seen, discards: entry.discardsFast)
    }
    let record = RecordInRequest(request)
    guard try record?.isStillToDo(entry, of: installation, in: state) ?? true else { return }
    let wasOwn = record?.isAsLeft(by: installation, in: state) ?? false

    // A to-do is completed at the phone's time. But the running fast's alerts go by the present.
    if entry.fast == nil, entry.name != "goal.set" { stamp = own }
    defer { stamp = stamp.moved(to: arrival.now, in: arrival.zone) }
    if record?.verb == .remove { request = request.with("replaces", nil) }
    _ = try perform(decode(withoutTimesAhead(request)))
    if let record, wasOwn || record.verb == .add {
      put(record.noted(asOwnOf: installation, in: state))
    }
  }

  private func withWordsRead(_ entry: PhoneOutbox.Entry, at stamp: Stamp) throws -> JSON {
    guard let words = entry.words.with("at", entry.at.json).object, !entry.words.isNull else {
      return entry.request
    }
    let arguments = try Arguments(
      Command("parse", arguments: words), for: ParseQuestion.query.parameters)
    let parsed = try ParseQuestion(arguments).answer(from: state, at: stamp)
    return parsed.action.merging(entry.request)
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
