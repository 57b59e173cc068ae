/// This machine's place in a sync group: the target, and how the work with it stands.
///
/// The group's key is not here. The daemon keeps that in a file which is named after `key`.
///
///     setup, join ──▶ trial ──the first round works──▶ active ──leave, or a new link──▶ retired
///                       │                                                                 │
///                       ▼ it does not                                  its key is removed ▼
///                    refused                                                           removed
///
/// Leaving also adds a `left` link, under which the ledger goes on until the next join.
///
/// A link runs one round at a time. Between rounds it waits for a reason to run the next.
package struct SyncLink: BookkeepingRecord, Fielded {
  package enum Stage: String, Coded, CaseIterable {
    case trial
    /// It stays only so that the reason can be shown.
    case refused
    case active
    case retired
    /// It has no key, and runs no rounds.
    case left
    /// Only its key is left: after a wipe, or a restore of a backup that knows nothing of it.
    case stray
  }

  /// How the link came about.
  package enum Purpose: String, Coded, CaseIterable {
    case setup
    case join
    /// A new key for the same target.
    case rekey
  }

  /// How much a round is wanted.
  enum Demand: String, Coded, CaseIterable, Comparable {
    case none
    /// After a short pause, in which further changes can join this one.
    case soon
    case now
    /// Somebody waits for it.
    case asked

    static func < (lesser: Demand, greater: Demand) -> Bool {
      allCases.drop { $0 != lesser }.dropFirst().contains(greater)
    }
  }

  package static let kind: String = Catalog.localPrefix + "links"
  package static let blank: SyncLink = SyncLink(key: "", target: .folder("/"), purpose: .setup)
  package static let fields: [Field<SyncLink>] = [
    Field("key", \.key),
    Field("target", \.target, required: true),
    Field("purpose", \.purpose),
    Field("stage", \.stage, required: true),
    Field("machine", \.machine),
    Field("writer", \.writer),
    Field("files", \.files, sparse: true),
    Field("mountPoint", \.mountPoint, sparse: true),
    Field("needsRepair", \.needsRepair, sparse: true),
    Field("purges", \.purges, sparse: true),
    Field("purgesInTarget", \.purgesInTarget, sparse: true),
    Field("jobNumber", \.jobNumber),
    Field("running", \.running),
    Field("next", \.next),
    Field("progress", \.progress, sparse: true),
    Field("lastRound", \.lastRound, sparse: true),
    Field("problem", \.problem, sparse: true),
    Field("failingSince", \.failingSince, sparse: true),
    Field("failures", \.failures, sparse: true),
  ]

  package private(set) var key: String
  package private(set) var target: SyncTarget
  package private(set) var purpose: Purpose
  package internal(set) var stage: Stage = .trial
  /// This machine's id.
  package internal(set) var machine: String = ""
  /// The name in the stamps of this machine's writes. Each launch draws a new one, so two copies
  /// of one database never write under the same.
  var writer: String = ""

  // MARK: What is known of the target

  /// All that the ledger has is in those of these that have no fault, or else is still unsent.
  package internal(set) var files: [TargetFile] = []
  /// Where the disk that holds a folder was mounted.
  package internal(set) var mountPoint: String?
  /// Whether a file has gone whose contents may not have been written again.
  package internal(set) var needsRepair: Bool = false
  /// How many purges there have been, and how many of those the target has had.
  package internal(set) var purges: Int = 0
  package internal(set) var purgesInTarget: Int = 0

  // MARK: The work

  /// Counts up, so that each job is a new key for the feedback loop.
  var jobNumber: Int = 0
  /// What the round that is under way was begun for.
  var running: Demand = .none
  /// What has come up since it began.
  var next: Demand = .none
  /// What a trial is doing.
  var progress: String?
  /// When a round last worked.
  var lastRound: Instant?
  package internal(set) var problem: SyncProblem?
  var failingSince: Instant?
  /// How many rounds in a row have failed.
  var failures: Int = 0

  /// A key that was only found in the data folder has none.
  var hasTarget: Bool { target != Self.blank.target }

  /// Whether the user waits for the round that is under way.
  package var isAsked: Bool { running == .asked }

  package func validate() throws {
    guard Identifier.isWellFormed(key) else { throw key.json.isNot("a UUID") }
    for counter in [jobNumber, failures, purges] {
      try counter.checkAsCounter()
    }
  }

  /// Asks for a round. One that is under way is never called off, so this one follows it.
  mutating func want(_ demand: Demand) {
    guard demand > next else { return }
    next = demand
    if running == .none { beginNextJob() }
  }

  mutating func beginNextJob() {
    jobNumber += 1
    running = next >= .now ? exchange(&next, with: .none) : .none
  }

  mutating func drawWriter(with stamp: inout Stamp) {
    writer = Machine.writerPrefix(of: machine) + stamp.nextID().suffix(8)
  }
}

extension Machine {
  /// A writer's name begins with its machine's id, so that a conflict can say where a text is from.
  fileprivate static func writerPrefix(of id: String) -> String {
    String(id.prefix(WriteStamp.machinePrefixLength))
  }

  func isBehind(writer: String) -> Bool {
    writer.hasPrefix(Self.writerPrefix(of: id))
  }
}

/// Why a round failed.
package struct SyncProblem: Fielded, Error, CustomStringConvertible {
  package static let blank: SyncProblem = SyncProblem("")
  package static let fields: [Field<SyncProblem>] = [
    Field("message", \.description),
    Field("needsUser", \.needsUser, sparse: true),
    Field("hints", \.hints, sparse: true),
  ]

  package private(set) var description: String
  /// Whether trying again soon cannot help.
  package private(set) var needsUser: Bool
  package private(set) var hints: [Hint]

  package init(_ message: String, needsUser: Bool = false, hints: [Hint] = []) {
    self.hints = hints
    description = message
    self.needsUser = needsUser
  }
}

extension State {
  var syncLinks: Records<SyncLink> { records(SyncLink.self) }

  /// The link under whose name changes are recorded, if there is a ledger.
  var ledgerLink: SyncLink? { link(.active) ?? link(.left) }

  /// Only retired and stray links can be more than one.
  package func link(_ stage: SyncLink.Stage) -> SyncLink? {
    syncLinks.isEmpty ? nil : syncLinks.first { $0.stage == stage }
  }
}
