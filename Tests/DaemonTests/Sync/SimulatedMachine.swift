import Formats
import Posix
import Testing

@testable import Core
@testable import Daemon

/// What the machines of one test share: the true time, the target and the key.
final class SimulatedGroup {
  static let path = "/sync"

  /// 08:00 UTC.
  var now = World.epoch
  let target = MemoryTarget()
  let key: SyncKey
  private var entropy: UInt64

  init(seed: Int = 0) throws {
    key = try SyncKey.random()
    entropy = UInt64(seed) << 40
  }

  /// A machine that has set up sync, or joined.
  func machine(_ name: String) async throws -> SimulatedMachine {
    let machine = try SimulatedMachine(name, in: self)
    try await machine.link()
    return machine
  }

  /// Runs rounds on each in turn, twice, so that all have heard from all.
  func exchange(_ machines: SimulatedMachine...) async throws {
    for machine in machines + machines {
      try await machine.syncNow()
    }
  }

  fileprivate func nextEntropy() -> UInt64 {
    entropy += 1 << 16
    return entropy
  }
}

/// The real reducer and the real round, with no daemon around them.
final class SimulatedMachine {
  /// A simulation that is run by itself prints what happens in it.
  static let isTraced = Environment["VIGIL_SEED"] != nil

  let name: String
  var state = State()
  /// The seconds by which its clock is wrong.
  var clockError = 0
  var zone = Zone.utc
  /// What the latest action did.
  private(set) var outcome = Outcome(nothingAt: 0)
  /// What undo and redo would take back, and the merges by their revisions.
  private var undoSteps: [Step] = []
  private var redoSteps: [Step] = []
  private var merges: [Int: Step] = [:]
  private let group: SimulatedGroup

  init(_ name: String, in group: SimulatedGroup, config: String = "") throws {
    self.name = name
    self.group = group
    try configure(config)
  }

  var now: Instant { group.now + clockError }
  var nextUndo: Step? { undoSteps.last }
  var nextRedo: Step? { redoSteps.last }
  var isLinked: Bool { state.link(.active) != nil }
  var todoTexts: [String] { state.todos.map(\.text).sorted() }

  var report: SyncReport {
    get throws { SyncQuestion().answer(from: state, at: stamp()) }
  }

  // MARK: Actions

  func configure(_ text: String) throws {
    try reduce(Action(configuring: Configuration(text).preferences, at: stamp()))
  }

  @discardableResult
  func send(_ name: String, _ arguments: KeyValuePairs<String, JSON?> = [:]) throws -> JSON {
    try send(ChangeRequest(.command(Command(name, arguments)), from: .client, in: .vigil))
  }

  @discardableResult
  func send(_ request: ChangeRequest) throws -> JSON {
    group.now = group.now + 1
    try reduce(request.action(at: stamp(), findStep: step))
    return outcome.result.value.json
  }

  func send(own action: some DaemonAction) throws {
    try reduce(Action(own: action, at: stamp()))
  }

  func importing(_ other: State) throws {
    try send("import", ["records": JSON(parsing: Archive.export(other)[...])])
  }

  /// Imports another app's file, in this machine's zone.
  func importing(file text: String) throws {
    let rows = try Import(text, Import.Options(now: now, zone: zone)).rows
    var request = ChangeRequest(.command(Command("import")), from: .client, in: .vigil)
    request.operation = .importRecords(
      ImportAction(isPart: false, isDryRun: false, rows: .success(rows)))
    try send(request)
  }

  /// Has a tap arrive from the phone, and applies it.
  func receive(_ tap: Tap) throws {
    try fetch([tap])
    try applyTaps()
  }

  func fetch(_ taps: [Tap]) throws {
    try reduce(Action(own: TapArrival(taps: taps), at: stamp()))
  }

  /// Applies the next tap that is queued, and says whether there was one.
  func applyTap() throws -> Bool {
    guard let tap = state.nextLateAction else { return false }
    try reduce(Action(own: TapAction(tap: tap), at: stamp()))
    return true
  }

  func applyTaps() throws {
    while try applyTap() {}
  }

  /// The pairing's jobs are never done here. Taps are handed to the store directly.
  func pairPhone() throws {
    try send("phone.setup", ["url": "https://ntfy.example"])
  }

  /// Returns the events that the alarms which were due have raised.
  @discardableResult
  func fireAlarms() throws -> [String] {
    var events: [String] = []
    while let alarm = state.nextAlarm(in: zone), alarm.at <= now {
      try reduce(Action(own: alarm.action, at: stamp()))
      events += outcome.events.map(\.name.rawValue)
    }
    return events
  }

  /// Starts a daemon on a database that holds `stored`. Every row goes through its stored form.
  func launch(with stored: State) throws {
    let preferences = state.preferences
    state = State()
    for row in stored.rows {
      let loaded = try Catalog.vigil.row(at: row.address, json: JSON(parsing: row.json.bytes[...]))
      state.set(loaded.type, loaded.key, loaded)
    }
    for row in state.ledger.rows {
      state.set(LedgerRow.self, row.key, try row.row(at: row.key, in: state))
    }
    state.preferences = preferences
    undoSteps = []
    redoSteps = []
    merges = [:]
    try reduce(Action(repairingAt: stamp()))
  }

  // MARK: Rounds

  /// Sets up sync if the target is empty, and otherwise joins.
  func link() async throws {
    var request = ChangeRequest(
      .command(Command("sync.setup", ["target": SimulatedGroup.path.json])), from: .client,
      in: .vigil)
    if !group.target.files.isEmpty {
      let join = KeyedAction(Command("sync.join"), code: group.key.code, for: .joinCode) { name in
        SyncAction.join(.folder(SimulatedGroup.path), key: name)
      }
      var stamp = stamp()
      request = request.replacing(join, withKeyNamed: stamp.nextID())
    }
    try send(request)
    try await sync()
    if isLinked { try await sync() }
  }

  /// Runs one round, and has the store hear of it unless the daemon `dies` first.
  func sync(dies: () -> Bool = { false }) async throws {
    if state.syncJobs.last?.work != .round { try send("sync.now") }
    let job = try #require(state.syncJobs.last)
    let target = group.target
    let folder = SealedFolder(
      storage: target, key: group.key, dependencies: .standingStill(at: stamp()),
      newName: { target.newName() })
    var round = SyncRound(job, in: folder, as: Machine(id: name.digest, name: name))
    let result = try await round.run()
    guard !dies() else { return try launch(with: state) }
    try reduce(Action(own: SyncAnswer(.ended(result), to: job), at: stamp()))
  }

  /// Does all that `ctl sync now` waits for, and applies the taps that this has queued.
  func syncNow() async throws {
    repeat {
      try await sync()
    } while state.syncJobs.last?.work == .round
    try applyTaps()
  }

  private func reduce(_ action: Action) throws {
    outcome = try state.reduce(action)
    if Self.isTraced {
      print(name, now, action.written.json.description.prefix(200))
      for edit in outcome.edits where edit.type.nature.isUsers {
        print("   ", edit.address.text, edit.after?.json ?? "is removed")
      }
      for edit in outcome.edits where edit.type == LedgerRow.self {
        print("      ledger", edit.key, edit.after?.json ?? "is erased")
      }
    }
    checkLedgerRows()
    log(action)
  }

  /// Each row of the ledger must load as the entry that it is now.
  private func checkLedgerRows() {
    let keys = outcome.edits.map { $0.type == LedgerRow.self ? $0.key : $0.address.text }
    for row in keys.compactMap({ state.ledger.rows[$0] }) {
      let loaded = try? LedgerRow(json: row.json).row(at: row.key, in: state)
      #expect(loaded?.record(as: LedgerRow.self)?.entry == row.entry)
    }
  }

  /// Keeps steps as the database's log does.
  private func log(_ action: Action) {
    let edits = outcome.edits.filter(\.isLogged)
    if case .revert(let step, let direction) = action.body {
      let reverse = Step(rev: state.rev, summary: step.summary, edits: edits)
      if direction == .undo { redoSteps.append(reverse) } else { undoSteps.append(reverse) }
      return
    }
    let step = Step(rev: state.rev, summary: outcome.summary, edits: edits)
    if outcome.isUndoable {
      undoSteps.append(step)
      redoSteps = []
    }
    if outcome.events.contains(Event(.syncMerged)) { merges[step.rev] = step }
    if case .purge = action.body {
      undoSteps = []
      redoSteps = []
    }
  }

  private func step(_ selector: Step.Selector) throws -> Step? {
    switch selector {
    case .onStack(.undo, _): undoSteps.popLast()
    case .onStack(.redo, _): redoSteps.popLast()
    case .revision(let find): merges[try find(state)]
    }
  }

  func stamp() -> Stamp {
    Stamp(now: now, zone: zone, entropy: group.nextEntropy())
  }
}

private struct TapArrival: DaemonAction {
  let taps: [Tap]

  var command: Command { Command("phone.looked") }

  func reduce(in transaction: inout Transaction) {
    transaction.receive(taps)
  }
}

extension Dependencies {
  /// All that a round needs. Any other use of the outside fails.
  static func standingStill(at stamp: Stamp) -> Dependencies {
    let unexpected = SyncProblem("A round has no need of this.")
    return Dependencies(
      stamp: { stamp }, sleepUntil: { _ in throw unexpected }, sleep: { _ in throw unexpected },
      notify: { _ in throw unexpected }, fetch: { _ in throw unexpected },
      services: { Services() }, devices: { throw unexpected },
      topicFiles: TopicFiles(folder: "/nonexistent"),
      keys: Keys(sync: KeyFiles(folder: "/nonexistent"), cloud: KeyFiles(folder: "/nonexistent")),
      machine: { throw unexpected }, openStorage: { _, _ in throw unexpected },
      waitUntilReadable: { _ in throw unexpected }, tell: { _ in })
  }
}
