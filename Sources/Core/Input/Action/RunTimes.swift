/// Reads those of an action's times that belong to a run, such as `end=12:45` in a correction.
///
/// The rules are ``RunTimeReader``'s. This finds the run that they need, and ties the action to it.
struct RunTimes {
  private let fields: TypedFields
  private let state: State
  private let zone: Zone
  private let reader: RunTimeReader

  init(_ fields: TypedFields, _ input: TypedInput) {
    self.fields = fields
    state = input.state
    zone = input.stamp.zone
    reader = RunTimeReader(now: input.stamp.now, zone: zone)
  }

  /// The arguments by their names. Any time that is not here is read as it stands.
  func read(for actionName: String) throws -> [String: JSON] {
    switch actionName {
    case "history.add": try ofAddedRun()
    case "history.update": try ofCorrectedRecord()
    case "adjust": try ofAdjusted(timer)
    case "track.update": try ofAdjusted(state.stopwatch)
    case "finish", "save": try ofEndedTimer()
    case "sync.keep": try ofUnfinishedFast()
    default: [:]
    }
  }

  private func ofAddedRun() throws -> [String: JSON] {
    guard let start = fields["start"], let end = fields["end"] else { return [:] }
    let run = try reader.pastRun(start: start, end: end)
    return ["start": run.start.json, "end": run.end.json]
  }

  private func ofCorrectedRecord() throws -> [String: JSON] {
    guard let id = fields["id"], needingRun("start") != nil || needingRun("end") != nil else {
      return [:]
    }
    let record = try Fast.find(RecordReference(id), of: nil, in: state)
    var start = record.startMoment
    var arguments = ["id": record.id.json]
    if let text = fields["start"]?.nonEmpty {
      start = try Refusal.naming("start") { try reader.start(text, replacing: start) }
      arguments["start"] = start.json
    }
    if let text = needingRun("end") {
      arguments["end"] = try Refusal.naming("end") {
        try reader.end(text, from: start, replacing: record.endMoment).json
      }
    }
    return arguments
  }

  private func ofAdjusted(_ timer: GoalTimer?) throws -> [String: JSON] {
    guard let text = needingRun("start"), let timer, let run = timer.run else { return [:] }
    let start = try Refusal.naming("start") { try reader.start(text, replacing: timer.startMoment) }
    return ["start": start.json, "run": run.json]
  }

  /// A timer that has finished has an end already, which `save` corrects.
  private func ofEndedTimer() throws -> [String: JSON] {
    guard let text = needingRun("at"), let timer, let run = timer.run else { return [:] }
    let end = try Refusal.naming("at") {
      try reader.end(
        text, from: timer.startMoment, replacing: state.record(shownBy: timer)?.endMoment)
    }
    return ["at": end.json, "run": run.json]
  }

  private func ofUnfinishedFast() throws -> [String: JSON] {
    guard let text = needingRun("end") else { return [:] }
    let conflict = state.syncConflicts.first { $0.id == fields["id"]?.lowercased() }
    guard let start = conflict?.other.start else { return [:] }
    return [
      "end": try Refusal.naming("end") { try reader.firstEnd(text, after: zone.moment(start)).json }
    ]
  }

  private func needingRun(_ key: String) -> String? {
    guard let text = fields[key], RunTimeReader.needsRun(text) else { return nil }
    return text
  }

  private var timer: GoalTimer? { state.timers[fields["timer"]?.trimmed ?? GoalTimer.fast] }
}
