/// Actions and queries about the store as a whole, and the bookkeeping that all features share.
enum HousekeepingFeature: StoreFeature {
  static let kinds: [any Record.Type] = [
    StoredVariable.self, Receipt.self, WipedNumber.self, PastMatch.self,
  ]
  static var actions: [Definition] { [undo, redo, wipe, purge] }
  static var queries: [Query] {
    [RecordQuestion.query, version, schema, log, health, PurgeQuestion.query]
  }
  static let phrases: KeyValuePairs<String, String> = [
    "undo": "took back a change",
    "redo": "brought back a change",
    "wipe": "wiped the store",
    "purge": "erased the past",
    "batch": "a group {}",
    "configure": "applied new settings",
    "repair": "made the records agree",
    "zoneChanged": "followed a new time zone",
  ]

  static var settings: [Setting] {
    [
      Setting(
        "display", "clock", example: "24", help: "12 or 24, for the hours in times."
      ) { configuration, text in
        configuration.preferences.usesTwelveHours = try Setting.choice(
          text, among: ["12": true, "12h": true, "24": false, "24h": false])
      },
      LoginRules.plainHostsSetting,
    ]
  }

  static func repair(in transaction: inout Transaction) {
    for type in Catalog.vigil.numberedTypes {
      transaction.repairLastNumber(of: type)
    }
  }

  static func willRevert(_ reversion: inout Reversion, in transaction: inout Transaction) {
    transaction.followWipe(through: reversion)
  }

  static func didPurge(in transaction: inout Transaction) {
    transaction.forgetMatchesOfRemovedRecords()
    transaction.dropReceiptsNotInUse()
    transaction.removeAll(WipedNumber.self)
  }

  // MARK: Actions

  private static let confirm: Parameter<Bool> = Parameter("confirm", .flag, help: "Must be true.")
  private static let discard: Parameter<Bool> = Parameter(
    "discard", .flag,
    help:
      "Also erases open conflicts, drafts and rows that were set aside. Without it, any is named.")

  private static let rev = Parameter.count(
    "rev", help: "The revision in a reply, to reverse that one change and keep later ones.")

  private static let undo: Definition = Definition(
    "undo", summary: "Takes back the latest action, with what hooks answered to it.",
    parameters: [rev], role: .standalone
  ) { command, parameters in
    .revert(.undo, rev: try Arguments(command, for: parameters)[rev])
  } sentence: { reply, _ in
    try StepSentence.text("Took back", reply)
  }
  .suggesting(StepSentence.hints)

  private static let redo: Definition = Definition(
    "redo", summary: "Brings back what undo took.", parameters: [rev], role: .standalone
  ) { command, parameters in
    .revert(.redo, rev: try Arguments(command, for: parameters)[rev])
  } sentence: { reply, _ in
    try StepSentence.text("Brought back", reply)
  }
  .suggesting(StepSentence.hints)

  private static let wipe: Definition = Definition(
    "wipe", summary: "Returns everything to its defaults. It can be undone.", parameters: [confirm]
  ) { arguments in
    try requireConfirmation(in: arguments, that: "wipe removes every timer and record")
    return HousekeepingAction.wipe
  } sentence: { reply, _ in
    let done = "Everything is back to its defaults."
    guard reply["leftSync"] == true else { return done }
    return
      "\(done) This machine has left the sync, and undo does not join it again. The key is kept until a purge."
  }
  .suggesting { reply in
    reply["leftSync"] == true
      ? [.undo("brings the records back"), .rejoin] : [.undo("brings it back")]
  }
  .ifUnchanged { _, _ in "The store is empty, so nothing was changed." }

  private static let purge: Definition = Definition(
    "purge",
    summary: """
      Erases the past for good: the log, undo steps, retry replies, deleted text, backups and this \
      machine's cloud copies. The result names what it has not reached.
      """,
    parameters: [confirm, discard], role: .standalone
  ) { command, parameters in
    let arguments = try Arguments(command, for: parameters)
    let discardsOnlyCopies = try arguments.isSet(discard)
    try requireConfirmation(
      in: arguments, that: "purge erases the log, undo steps, backups and cloud copies for good")
    return .purge(discardsOnlyCopies: discardsOnlyCopies)
  } sentence: { reply, _ in
    try PurgeReport(json: reply["result"]).sentences
  }
  .suggesting { reply in try PurgeReport(json: reply["result"]).hints }

  private static func requireConfirmation(in arguments: Arguments, that warning: String) throws {
    guard try arguments.isSet(confirm) else {
      throw Refusal.invalid("\(warning). To go on, add confirm=true.")
    }
  }

  // MARK: Queries

  private static let standardLogLimit: Int = 20
  private static let logLimit: Parameter<Int> = .count(
    "limit", help: "How many; \(standardLogLimit) unless given.")
  private static let since: Parameter<Int> = .count(
    "since", help: "Only those after this revision.")
  private static let steps = Parameter<Bool>(
    "steps", .flag,
    help: "Only those that undo can take back. One about a few records has the first's `label`.")

  private static let version: Query = Query(
    "version", summary: "The daemon's release, wire version and storage format.",
    answer: VersionReport.self
  ) { _ in .version }

  private static let schema: Query = Query(
    "schema",
    summary:
      "JSON Schema for every action and query, for the `results` of queries, and for the state."
  ) { _ in SchemaQuestion() }

  private static let log: Query = Query(
    "log", summary: "The latest changes, oldest first.", parameters: [logLimit, since, steps],
    answer: [LoggedChange].self
  ) { arguments in
    try .log(
      limit: arguments[logLimit] ?? standardLogLimit, since: arguments[since] ?? 0,
      onlySteps: arguments[steps] ?? false)
  }

  private static let health: Query = Query(
    "health",
    summary: "What the daemon knows of its database, configuration, notifications and hooks.",
    answer: HealthReport.self
  ) { _ in .health }
}

extension Hint {
  static func undo(_ purpose: String = "takes it back") -> Hint { .action("undo", purpose) }

  /// For work that an action only begins, and whose end this query tells of.
  static func outcome(in query: String) -> Hint { .query(query, "shows how it went") }
}

extension HousekeepingFeature {
  static let events = [
    EventDefinition(.undo, when: "a step is taken back, also by a notification's button"),
    EventDefinition(.redo, when: "a step is brought back"),
    EventDefinition(.wipe, when: "the store is returned to its defaults"),
    EventDefinition(.purge, when: "the past is erased"),
  ]
}
