/// Finished runs: correcting them, listing them, and their statistics.
enum HistoryFeature: StoreFeature {
  static let kinds: [any Record.Type] = [Fast.self]
  static var actions: [Definition] { [add, update, remove] }
  static var queries: [Query] {
    [
      HistoryQuestion.query, StatisticsQuestion.query, PeriodsQuestion.query,
      TimerTotalsQuestion.query,
    ]
  }
  static var settings: [Setting] { HistoryPreferences.settings }
  static let phrases: KeyValuePairs<String, String> = [
    "history.add": "added {} to the history",
    "history.update": "corrected {} in the history",
    "history.remove": "removed {} from the history",
  ]

  static func keepBooks(in transaction: inout Transaction) {
    transaction.noteJustAddedRun()
  }

  private static let start: Parameter<Moment> = Parameter("start", .time, help: "When it started.")
  private static let end: Parameter<Moment> = Parameter("end", .time, help: "When it ended.")
  private static let goal: NullableParameter<Int> =
    Parameter.duration("goal", help: "Its goal, or null for none.").nullable

  private static let add: Definition = Definition(
    "history.add",
    summary:
      "Adds a past fast or run. Unless it is given a goal, it takes the one that a start would have.",
    parameters: [start.required, end.required, goal] + ActivityChanges.parametersOfNewRun + [
      Parameter.timer, Parameter.newID,
    ]
  ) { arguments in
    let run = try HistoryAction.PastRun(
      id: arguments[.newID], timer: arguments.timer, start: arguments.require(start),
      end: arguments.require(end), goal: arguments[goal], activity: ActivityChanges(arguments))
    return HistoryAction.add(run)
  } sentence: { reply, wording in
    try sentence("Added", reply, wording)
  }

  private static let update: Definition = Definition(
    "history.update", summary: "Corrects a record. What is not given stays as it is.",
    parameters: [Parameter.id.required, start, end, goal] + ActivityChanges.parameters + [
      ReplacedValues.parameter
    ]
  ) { arguments in
    let correction = try Correction(
      start: arguments[start], end: arguments[end], goal: arguments[goal],
      activity: ActivityChanges(arguments))
    return try HistoryAction.update(
      arguments.require(.id), correction, replacing: ReplacedValues(arguments))
  } sentence: { reply, wording in
    try sentence("Updated", reply, wording)
  }

  private static let remove: Definition = Definition(
    "history.remove", summary: "Removes a record.", parameters: [Parameter.id.required]
  ) { arguments in
    HistoryAction.remove(try arguments.require(.id))
  } sentence: { reply, wording in
    try sentence("Removed", reply, wording)
  }

  private static func sentence(_ verb: String, _ reply: ActionReply, _ wording: Wording) throws
    -> String
  {
    let record = try Fast(json: reply["result"])
    let subject = record.isTracked ? record.activity.title : record.timer.sanitized
    let sentence = "\(verb) \(record.isFast ? "a fast" : subject): \(record.summary(wording))."
    guard let others = try [Int]?(json: reply["overlaps"]) else { return sentence }
    return """
      \(sentence) It overlaps \(others.listedAsNumbers), and the shared minutes count for the run \
      that began later.
      """
  }
}

extension Event.Name {
  static let historyAdd: Self = Self(rawValue: "history.add")
  static let historyUpdate: Self = Self(rawValue: "history.update")
  static let historyRemove: Self = Self(rawValue: "history.remove")
}

extension HistoryFeature {
  static let events = [
    EventDefinition(
      .historyAdd, when: "a past run is added, by an action or by a tap on the phone",
      carrying: .id(of: "the run"), .tappedTimer),
    EventDefinition(
      .historyUpdate, when: "a past run is corrected, by an action or by a tap on the phone",
      carrying: .id(of: "the run"), .tappedTimer),
    EventDefinition(.historyRemove, when: "a past run is removed", carrying: .id(of: "the run")),
  ]
}

extension EventDefinition.Member {
  fileprivate static let tappedTimer = Self("timer", "only after a tap")
}
