import Client
import Core
import Host

/// Reads those of an action's times that belong to a run, such as `end=12:45` in a correction.
///
/// The rules are ``RunTimeReader``'s. This finds the run that they need.
struct RunTimes {
  private let action: TypedAction
  private let reader: RunTimeReader = RunTimeReader(now: .now, zone: .system)

  init(_ action: TypedAction) {
    self.action = action
  }

  /// The times by their arguments' names. Any that is not here is read as it stands.
  func read(for actionName: String) throws -> [String: Moment] {
    switch actionName {
    case "history.add": try ofAddedRun()
    case "history.update": try ofCorrectedRecord()
    case "adjust": try ofAdjustedTimer()
    case "finish", "save": try ofEndedTimer()
    case "sync.keep": try ofUnfinishedFast()
    default: [:]
    }
  }

  private func ofAddedRun() throws -> [String: Moment] {
    guard let start = action["start"], let end = action["end"] else { return [:] }
    let run = try reader.pastRun(start: start, end: end)
    return ["start": run.start, "end": run.end]
  }

  private func ofCorrectedRecord() throws -> [String: Moment] {
    guard let id = action["id"], needingRun("start") != nil || needingRun("end") != nil else {
      return [:]
    }
    let record = try Connection().record(Fast.self, id)
    var start = Moment(record.start, offset: record.startOffset)
    var times: [String: Moment] = [:]
    if let text = action["start"]?.nonEmpty {
      start = try Refusal.naming("start") { try reader.start(text, replacing: start) }
      times["start"] = start
    }
    if let text = needingRun("end") {
      let old = Moment(record.end, offset: record.endOffset)
      times["end"] = try Refusal.naming("end") { try reader.end(text, from: start, replacing: old) }
    }
    return times
  }

  private func ofAdjustedTimer() throws -> [String: Moment] {
    guard let text = needingRun("start") else { return [:] }
    let old = try timer().startMoment
    return ["start": try Refusal.naming("start") { try reader.start(text, replacing: old) }]
  }

  /// A timer that has finished has an end already, which `save` corrects.
  private func ofEndedTimer() throws -> [String: Moment] {
    guard let text = needingRun("at") else { return [:] }
    let timer = try timer()
    let old = timer.end.map(Zone.system.moment)
    let end = try Refusal.naming("at") {
      try reader.end(text, from: timer.startMoment, replacing: old)
    }
    return ["at": end]
  }

  private func ofUnfinishedFast() throws -> [String: Moment] {
    guard let text = needingRun("end") else { return [:] }
    let conflicts = try [SyncConflict](json: Connection().query("sync.conflicts"))
    let start = conflicts.first { $0.id == action["id"]?.lowercased() }?.other.start
    guard let start else { return [:] }
    let end = try Refusal.naming("end") {
      try reader.firstEnd(text, after: Zone.system.moment(start))
    }
    return ["end": end]
  }

  private func needingRun(_ key: String) -> String? {
    guard let text = action[key], RunTimeReader.needsRun(text) else { return nil }
    return text
  }

  private func timer() throws -> GoalTimer {
    try Connection().status(of: action["timer"] ?? GoalTimer.fast).timer
  }
}
