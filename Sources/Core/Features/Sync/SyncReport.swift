/// The answer to the `sync` query: the state's `sync`, and the details that watchers are spared.
package struct SyncReport: Fielded {
  package struct ShownMachine: Fielded {
    package static let blank: ShownMachine = ShownMachine(
      id: "", name: "", heard: Instant(seconds: 0))
    package static let fields: [Field<ShownMachine>] = [
      Field("id", \.id),
      Field("name", \.name),
      Field("heard", \.heard),
      Field("isThis", \.isThis),
      Field("hasCaughtUp", \.hasCaughtUp),
      Field("isMissingFiles", \.isMissingFiles, sparse: true),
      Field("needsUpgrade", \.needsUpgrade, sparse: true),
    ]

    package var id: String
    package var name: String
    /// When it wrote its latest file, by its own clock.
    package var heard: Instant
    package var isThis: Bool = false
    /// Whether it has read this machine's latest changes. One on 2.0.0 does not say.
    package var hasCaughtUp: Bool?
    /// Whether it has written since those changes went out, and still has not read them.
    package var isMissingFiles: Bool = false
    package var needsUpgrade: Bool = false
  }

  package struct Details: Fielded {
    package static let blank: Details = Details()
    package static let fields: [Field<Details>] = [
      Field("target", \.target, sparse: true),
      Field("isAutomatic", \.isAutomatic),
      Field("isBusy", \.isBusy),
      Field("progress", \.progress, sparse: true),
      Field("refusal", \.refusal, sparse: true),
      Field("refusalHints", \.refusalHints, sparse: true),
      Field("lastRound", \.lastRound, sparse: true),
      Field("unsent", \.unsent),
      Field("waiting", \.waiting, sparse: true),
      Field("isPurgePending", \.isPurgePending, sparse: true),
      Field("machines", \.machines),
      Field("refusedFiles", \.refusedFiles, sparse: true),
      Field("lastJoin", \.lastJoin, sparse: true),
      Field("strayKeys", \.strayKeys, sparse: true),
      Field("wipedTarget", \.wipedTarget, sparse: true),
    ]

    package var target: SyncTarget?
    package var isAutomatic: Bool = true
    /// Whether work that a client asked for has yet to end.
    package var isBusy: Bool = false
    package var progress: String?
    /// Why the latest setup, join or new key did not come about.
    package var refusal: String?
    package var refusalHints: [Hint] = []
    package var lastRound: Instant?
    /// How many records have changes that have not gone out.
    package var unsent: Int = 0
    /// How many records cannot be shown until more files arrive, or Vigil is upgraded.
    package var waiting: Int = 0
    /// Whether the target may still hold text from before the last purge.
    package var isPurgePending: Bool = false
    package var machines: [ShownMachine] = []
    package var refusedFiles: [TargetFile] = []
    /// What the latest join did here.
    package var lastJoin: MergeNote?
    /// The names of keys in the data folder that a wipe has left, or a restore.
    package var strayKeys: [String] = []
    /// The target that a wipe has left, whose key is among those.
    package var wipedTarget: SyncTarget?
  }

  package static let blank = SyncReport(sync: .blank, details: .blank)
  package static let fields: [Field<SyncReport>] =
    Field.inlining(\.sync) + Field.inlining(\.details)

  package var sync: SyncStatus
  package var details: Details
}

/// The `sync` query.
struct SyncQuestion: StateQuestion {
  static let query: Query = Query(
    "sync",
    summary: """
      How sync stands: its `target`, the `machines`, what is `unsent`, and `refusedFiles`. \
      `isBusy` is true until what was asked for has ended, and `refusal` says why a setup or join failed.
      """
  ) { _ in SyncQuestion() }

  func answer(from state: State, at stamp: Stamp) -> SyncReport {
    var details = SyncReport.Details()
    details.isAutomatic = state.preferences.sync.isAutomatic
    details.isBusy = state.syncLinks.contains(where: \.isAwaited)
    details.progress = state.link(.trial)?.progress
    details.refusal = state.link(.refused)?.problem?.description
    details.refusalHints = state.link(.refused)?.problem?.hints ?? []
    if let link = state.link(.active) {
      details.target = link.target
      details.lastRound = link.lastRound
      details.unsent = state.unsentKeys.count
      details.waiting = state.ledger.count(in: LedgerRow.waiting)
      details.isPurgePending = link.purges > link.purgesInTarget
      details.refusedFiles = link.files.filter { $0.fault != nil }
      details.machines = state.records(Machine.self).map { shown($0, to: link.machine, in: state) }
      details.lastJoin = state.mergeNotes.ordered(by: MergeNote.byRev, reversed: true)
        .first(where: \.isJoin)
    }
    let strays = state.syncLinks.filter { $0.stage == .stray }
    details.strayKeys = strays.map(\.key)
    details.wipedTarget = strays.first(where: \.hasTarget)?.target
    return SyncReport(sync: state.sync, details: details)
  }

  private func shown(_ machine: Machine, to ownID: String, in state: State)
    -> SyncReport.ShownMachine
  {
    var shown = SyncReport.ShownMachine(
      id: machine.id, name: state.shownName(of: machine), heard: machine.at,
      isThis: machine.id == ownID)
    guard !shown.isThis, let own = state.records(Machine.self)[ownID] else { return shown }
    shown.hasCaughtUp = machine.hasCaughtUp(with: own)
    shown.isMissingFiles = shown.hasCaughtUp == false && machine.spokeAfterChanges(of: own)
    shown.needsUpgrade = machine.needsUpgrade
    return shown
  }
}

extension SyncLink {
  var isAwaited: Bool {
    switch stage {
    case .trial, .retired: true
    case .active: running == .asked || next == .asked
    case .refused, .left, .stray: false
    }
  }
}

/// The answer to the `sync.code` query.
package struct JoinCode: Fielded {
  package static let blank = JoinCode(code: "")
  package static let fields: [Field<JoinCode>] = [Field("code", \.code)]

  package var code: String

  package init(code: String) {
    self.code = code
  }
}

extension Secret {
  package static let joinCode = Secret(name: "join code")
}
