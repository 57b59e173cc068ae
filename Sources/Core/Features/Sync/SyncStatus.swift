/// How sync stands, as clients see it. It stays the same through rounds that work, so that those
/// make no revision unless they bring something.
package struct SyncStatus: LinkStatus {
  package enum Status: String, Coded, CaseIterable {
    case unset
    /// A setup, a join or a move to a new key is under way.
    case joining
    case ready
    case failed
  }

  package static let kind: String = "sync"
  package static let nature = Nature.status(isExported: false)
  package static let layout: Layout = .single
  package static let blank: SyncStatus = SyncStatus()
  package static let defaults: [SyncStatus] = [blank]
  package static let fields: [Field<SyncStatus>] = [
    Field("status", \.status),
    Field("conflicts", \.conflicts, sparse: true),
    Field("error", \.error, sparse: true),
    Field("hints", \.hints, sparse: true),
    Field("failingSince", \.failingSince, sparse: true),
  ]

  package private(set) var status: Status = .unset
  /// How many are open.
  package fileprivate(set) var conflicts: Int = 0
  package private(set) var error: String?
  package private(set) var hints: [Hint] = []
  package private(set) var failingSince: Instant?
}

extension SyncStatus {
  /// The conflicts are not counted anew, since that takes a pass over the history.
  init(in state: State) {
    if let link = state.link(.active) {
      status = link.problem == nil ? .ready : .failed
      conflicts = state.sync.conflicts
      error = link.problem?.description
      hints = link.problem?.hints ?? []
      failingSince = link.failingSince
    }
    if state.link(.trial) != nil { status = .joining }
  }
}

extension State {
  package var sync: SyncStatus { records(SyncStatus.self)[Layout.singleKey] ?? .blank }
}

extension Transaction {
  /// Says whether their number has changed.
  @discardableResult
  mutating func recountConflicts() -> Bool {
    var status = state.sync
    let before = status.conflicts
    status.conflicts = state.conflictCount
    put(status)
    return status.conflicts != before
  }
}
