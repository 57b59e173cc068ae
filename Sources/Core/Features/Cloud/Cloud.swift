/// Where the cloud copy stands.
package struct Cloud: Record, Fielded {
  package enum Status: String, Coded, CaseIterable {
    case unset
    case storing
    case stored
    case restoring
    case restored
    case failed
  }

  package static let kind: String = "cloud"
  package static let nature: Nature = .status
  package static let layout: Layout = .single
  package static let blank: Cloud = Cloud()
  package static let defaults: [Cloud] = [blank]
  package static let fields: [Field<Cloud>] = [
    Field("status", \.status),
    Field("stored", \.stored, sparse: true),
    Field("added", \.added, sparse: true),
    Field("error", \.error, sparse: true),
    Field("remarks", \.remarks, sparse: true),
  ]

  package var status: Status = .unset
  /// When a copy last went up.
  package var stored: Instant?
  /// How many records the last restore added.
  package var added: Int = 0
  package var error: String?
  /// What else there is to know about the last restore, such as a copy that was passed over.
  package var remarks: [String] = []

  package var key: String { Layout.singleKey }
  /// Whether a transfer is under way.
  var isBusy: Bool { status == .storing || status == .restoring }

  /// Undo cannot take back a transfer, so the status stays.
  package static func restoring(_ before: Cloud?, after: Cloud?, current: Cloud?) -> Cloud? {
    current
  }

  /// How another store's transfers went says nothing about this one's, so it is left out.
  package static func merge(
    _ records: [Cloud], in transaction: inout Transaction, _ merge: inout Merge
  ) {}
}

/// The cloud copy's bookkeeping, which watchers need not hear of.
enum CloudBooks {
  /// Counts transfers, so that each is a new key for the feedback loop.
  static let jobNumber: Variable<Int> = Variable(key: "cloud.job")
  /// Counts wipes.
  static let generation: Variable<Int> = Variable(key: "cloud.generation")
  /// Counts changes to user data, so that an upload can tell whether it missed one.
  static let changeCount: Variable<Int> = Variable(key: "cloud.changes")
  /// When to store a copy without being asked.
  static let dueAt: Variable<Instant?> = Variable(key: "cloud.dueAt")
}

/// A transfer that the state calls for. Only its number identifies it.
package struct CloudJob: Hashable, Sendable {
  package enum Direction: Sendable {
    case store
    case restore
  }

  package let direction: Direction
  /// The state when the job began, which is what is uploaded.
  package let state: State
  fileprivate let number: Int

  /// How often the store has been wiped.
  ///
  /// A wiped store uploads as a new device, so that it never replaces the copies from before.
  package var generation: Int { state.wipeCount }

  /// The answer for when `state` is in the cloud.
  package var stored: CloudAnswer { .stored(changeCount: state[CloudBooks.changeCount]) }

  package static func == (left: CloudJob, right: CloudJob) -> Bool {
    left.number == right.number
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(number)
  }
}

extension State {
  package var cloud: Cloud { records(Cloud.self)[Layout.singleKey] ?? .blank }

  package var cloudJob: CloudJob? {
    let cloud = cloud
    guard cloud.isBusy else { return nil }
    let direction: CloudJob.Direction = cloud.status == .storing ? .store : .restore
    return CloudJob(direction: direction, state: self, number: self[CloudBooks.jobNumber])
  }

  /// How often the store has been wiped.
  package var wipeCount: Int { self[CloudBooks.generation] }
}
