import Core
import Harness
import Posix
import Testing

@testable import Storage

/// Nothing is lost, whatever users, hooks, alarms, imports and restores do in whatever order.
struct ModelTests {
  private static let seedCount = Environment["VIGIL_SEEDS"].flatMap { Int($0) } ?? 24

  @Test(arguments: 1...seedCount)
  func everyStepKeepsEveryPromise(seed: Int) throws {
    let model = try Model(seed: seed)
    for _ in 0..<300 {
      try model.takeStep()
    }
  }
}

/// Takes random steps in a store, and checks each.
private final class Model {
  /// A hook's answer that has yet to arrive.
  private struct Answer {
    let request: JSON
    let rev: Int
  }

  private let store: SimulatedStore
  private var random: Seeded
  private var answers: [Answer] = []
  private var exports: [JSON] = []
  private var backups: [(path: String, state: State)] = []
  /// The latest steps, for a failure's message.
  private var trail: [String] = []

  init(seed: Int) throws {
    store = try SimulatedStore()
    random = Seeded(seed)
  }

  func takeStep() throws {
    switch random.number(below: 100) {
    case 0..<14: try send(Workload.action(&random))
    case 14..<42: try send(actionAboutNow())
    case 42..<45: try send(["batch": [actionAboutNow(), Workload.action(&random)]])
    case 45..<53: try send(["action": "undo"])
    case 53..<57: try revertEarlierStep()
    case 57..<62: try send(["action": "redo"])
    case 62..<74: try deliverAnswer()
    case 74..<85: try passTime()
    case 85..<89: exports.append(try JSON(parsing: Archive.export(store.state)[...]))
    case 89..<93: try importOwnExport()
    case 93..<95: try restoreFromCloud()
    case 95..<96: try send(["action": "wipe", "confirm": true])
    case 96..<98: try restart()
    case 98..<99: backups.append((try store.backUp(), store.state))
    default: try restoreBackup()
    }
  }

  // MARK: Steps

  /// Actions whose times are near the clock's, so that they meet running timers and alarms.
  private func actionAboutNow() -> JSON {
    let timer: JSON = random.pick(["fast", "fast", "tea"])
    let past = store.now - random.number(below: 30 * Length.hour)
    let soon = store.now + random.number(below: 10 * Length.hour)
    let due = random.pick([soon.json, Zone.utc.local(soon).day.json])
    return random.pick([
      ["action": "start", "timer": timer, "goal": "3h"],
      ["action": "start", "timer": timer, "goal": "3h", "at": past.json],
      ["action": random.pick(["finish", "save", "reset"]), "timer": timer],
      ["action": "adjust", "timer": timer, "start": past.json],
      ["action": "adjust", "timer": timer, "goal": random.pick(["1h", "30h"])],
      ["action": "history.add", "start": (past - 2 * Length.hour).json, "end": past.json],
      ["action": "history.update", "id": "last", random.pick(["start", "end"]): past.json],
      ["action": "history.remove", "id": "last"],
      ["action": "todo.add", "text": "soon", "due": due],
      ["action": "todo.update", "id": "last", "due": due],
    ])
  }

  private func send(_ request: JSON, from origin: Action.Origin = .client) throws {
    note("\(request.description.prefix(200)) from \(origin)")
    let action: Action?
    do {
      action = try store.action(for: request, from: origin)
    } catch let refusal as Refusal where refusal.code == .notFound {
      // There is nothing to undo or redo.
      return
    }
    if let action { try commitAndCheck(action) }
  }

  private func revertEarlierStep() throws {
    let rev = max(0, store.state.rev - random.number(below: 12))
    try send(["action": random.pick(["undo", "undo", "redo"]), "rev": rev.json])
  }

  private func deliverAnswer() throws {
    guard !answers.isEmpty else { return }
    let answer = answers.remove(at: random.number(below: answers.count))
    try send(answer.request, from: .hook(rev: answer.rev))
  }

  private func passTime() throws {
    store.now = store.now + random.number(below: 8 * Length.hour)
    while let alarm = store.state.nextAlarm(in: .utc), alarm.at <= store.now {
      note("alarm \(alarm.action.command.name)")
      try commitAndCheck(Action(own: alarm.action, at: store.stamp))
      try require(store.state.nextAlarm(in: .utc) != alarm, "An alarm stays due.")
    }
  }

  private func importOwnExport() throws {
    guard !exports.isEmpty else { return }
    try send(["action": "import", "records": random.pick(exports)])
  }

  private func restoreFromCloud() throws {
    guard !exports.isEmpty else { return }
    note("cloud restore")
    let copies = try [random.pick(exports), random.pick(exports)].map(Archive.contents)
    try commitAndCheck(Action(own: CloudAnswer.restored(copies, remarks: []), at: store.stamp))
  }

  private func restart() throws {
    note("restart")
    let before = store.state
    try store.restart()
    try require(store.state == before && store.state.rev == before.rev, "A restart changed it.")
  }

  private func restoreBackup() throws {
    guard !backups.isEmpty else { return }
    note("restore")
    let backup = random.pick(backups)
    try store.restore(backup.path)
    answers = []
    try require(store.state == backup.state, "A restore did not bring what was backed up.")
  }

  /// Hooks answer the daemon's own events above all, since those answers are in no step.
  private func queueAnswers(to outcome: Outcome) {
    for event in outcome.events {
      let timer = event.timer.json
      var request: JSON?
      switch event.name.rawValue {
      case "goalReached":
        request = random.pick([
          ["action": "start", "timer": timer], ["action": "save", "timer": timer],
          ["batch": [["action": "finish", "timer": timer], ["action": "start", "timer": timer]]],
          ["action": "history.remove", "id": "last"], actionAboutNow(),
        ])
      case "todo.due":
        let later = store.now + Length.hour
        request = random.pick([
          ["action": "todo.update", "id": event.id.json, "due": later.json],
          ["action": "history.remove", "id": "last"], actionAboutNow(),
        ])
      default:
        if random.oneIn(5) { request = random.pick([actionAboutNow(), Workload.action(&random)]) }
      }
      if let request { answers.append(Answer(request: request, rev: outcome.rev)) }
    }
  }

  // MARK: Checks

  private func commitAndCheck(_ action: Action) throws {
    let before = store.state.json
    let outcome: Outcome
    do {
      outcome = try store.commit(action)
    } catch let refusal as Refusal {
      let revertsLatestStep = step(of: action)?.isPicked == false
      let mayBeRefused = action.origin != .daemon && !revertsLatestStep
      try require(mayBeRefused && action.cause.rawValue != "import", "Refused: \(refusal)")
      return try require(store.state.json == before, "A refusal changed something.")
    }
    queueAnswers(to: outcome)

    let after = store.state.json
    let violations = Invariants.violations(in: after)
    try require(violations.isEmpty, "\(violations)")
    try checkThatNoRecordIsLost(from: before, by: action, outcome)
    try checkThatOverlapsAreNamed(since: before, outcome)
    try checkThatItLoads()
    try checkThatAnExportImportsWhole()
  }

  private func checkThatNoRecordIsLost(from before: JSON, by action: Action, _ outcome: Outcome)
    throws
  {
    guard !outcome.events.contains(where: { $0.name.rawValue == "wipe" }) else { return }
    var removable = outcome.events.filter { $0.name.rawValue.hasSuffix(".remove") }.map(\.id)
    for edit in step(of: action)?.edits ?? [] {
      if edit.before == nil { removable.append(edit.key) }
      // A run that was going before or after the step may have got its record since. Undo says so.
      guard try !result(of: outcome)["remarks"].isNull else { continue }
      for case let timer? in [edit.before?.json, edit.after?.json] where timer["end"].isNull {
        removable.append(timer["run"].string)
      }
    }
    let gone = Invariants.recordIDs(in: before).subtracting(
      Invariants.recordIDs(in: store.state.json))
    try require(gone.allSatisfy(removable.contains), "These are gone: \(gone)")
  }

  private func checkThatOverlapsAreNamed(since before: JSON, _ outcome: Outcome) throws {
    let known = Invariants.overlaps(in: before)
    guard !Invariants.overlaps(in: store.state.json).isSubset(of: known) else { return }
    let result = try result(of: outcome)
    let words = "\(result["remarks"]) \(result["overlapping"]) \(store.state.cloud.remarks)"
    try require(words.contains("overlaps"), "Fasts now overlap, without a word: \(result)")
  }

  private func checkThatItLoads() throws {
    let stored = try store.stored
    try require(stored.unreadable.isEmpty, "\(stored.unreadable)")
    try require(StoreState(stored.state) == StoreState(store.state), "The database differs.")
    try require(stored.state.rev == store.state.rev, "The database has another revision.")
  }

  private func checkThatAnExportImportsWhole() throws {
    let export = try JSON(parsing: Archive.export(store.state)[...])
    let request = ChangeRequest(
      .command(Command("import", ["records": export])), from: .client, in: .vigil)
    var empty = State()
    _ = try empty.reduce(request.action(at: store.stamp) { _ in nil })
    let losses = Invariants.losses(from: export, to: empty.json)
    try require(losses.isEmpty, "An export loses \(losses)")
  }

  private func step(of action: Action) -> Step? {
    guard case .revert(let step, _) = action.body else { return nil }
    return step
  }

  private func result(of outcome: Outcome) throws -> JSON {
    try JSON(parsing: outcome.reply[...])["result"]
  }

  private func note(_ step: String) {
    trail = trail.suffix(11) + ["at rev \(store.state.rev): \(step)"]
  }

  private func require(_ holds: Bool, _ fault: @autoclosure () -> String) throws {
    guard !holds else { return }
    throw HarnessError(([fault()] + trail).joined(separator: "\n"))
  }
}
