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
  package static let layout: Layout = .single
  package static let blank: Cloud = Cloud()
  package static let defaults: [Cloud] = [blank]
  package static let fields: [Field<Cloud>] = [
    Field("status", \.status), Field("stored", \.stored, sparse: true),
    Field("added", \.added, sparse: true),
    Field("error", \.error, sparse: true),
  ]

  package var key: String { "" }
  package var status: Status = .unset
  /// When a copy last went up.
  package var stored: Instant?
  /// How many records the last restore added.
  package var added: Int = 0
  package var error: String?

  package static func restoring(_ before: Cloud?, after: Cloud?, current: Cloud?) -> Cloud? {
    current
  }
}

/// A transfer that the state calls for. It carries the state to upload, but only its number identifies it.
package struct CloudJob: Hashable, Sendable {
  package let isRestore: Bool
  package let state: State
  fileprivate let number: Int

  package static func == (left: CloudJob, right: CloudJob) -> Bool { left.number == right.number }
  package func hash(into hasher: inout Hasher) { hasher.combine(number) }

  /// How often the store has been wiped. A wiped store uploads as a new device, so the copies from before stay.
  package var generation: Int { state[counter: CloudCounter.generation] }

  package var succeeded: Command {
    isRestore
      ? Command("cloud.restored")
      : Command("cloud.stored", ["changes": state[counter: CloudCounter.changes].json])
  }

  package func failed(_ reason: String, isPermanent: Bool) -> Command {
    Command("cloud.failed", ["error": reason.json, "permanent": isPermanent.json])
  }
}

/// Bookkeeping that watchers need not hear of.
private enum CloudCounter {
  static let job: String = "cloud.job"
  static let generation: String = "cloud.generation"
  static let changes: String = "cloud.changes"
  /// The time at which to store without being asked, or zero.
  static let dueAt: String = "cloud.dueAt"
}

extension State {
  package var cloud: Cloud { records(Cloud.self)[""] ?? .blank }

  package var cloudJob: CloudJob? {
    let status = cloud.status
    guard status == .storing || status == .restoring else { return nil }
    return CloudJob(
      isRestore: status == .restoring, state: self, number: self[counter: CloudCounter.job])
  }

  fileprivate var hasRecords: Bool {
    !history.isEmpty || !todos.isEmpty || !entries.isEmpty || fast.isActive
  }

  fileprivate mutating func setCloud(_ status: Cloud.Status, error: String? = nil, added: Int = 0) {
    put(Cloud(status: status, stored: cloud.stored, added: added, error: error))
    guard status == .storing || status == .restoring else { return }
    self[counter: CloudCounter.job] += 1
    if status == .storing { self[counter: CloudCounter.dueAt] = 0 }
  }

  fileprivate mutating func beginCloud(_ status: Cloud.Status, event: String) throws -> JSON {
    guard preferences.hasCloud else {
      throw Refusal(
        .notConfigured,
        "There is no cloud folder. Set url under [cloud] in config.ini, then reload vigild.")
    }
    guard status == .restoring || hasRecords else {
      throw Refusal(
        .conflict,
        "This store is empty, so it is not copied. To fetch the cloud copy use cloud.restore.")
    }
    guard cloudJob == nil || cloud.status == status else {
      throw Refusal(
        .conflict, "The cloud copy is busy \(cloud.status.rawValue). Try again when it has ended.")
    }
    if cloudJob == nil { setCloud(status) }
    raise(event)
    return cloud.json
  }
}

extension Domain {
  private static let changes: Parameter<Int> = Parameter("changes")
  static let permanent: Parameter<Bool> = Parameter("permanent")
  private static let cloudRetryDelay: Int = 15 * 60

  static let cloud: Domain = Domain(
    types: [Cloud.self],
    actions: [
      Definition("cloud.store", "Uploads a lossless export to the cloud folder.", role: .effect) {
        state, _ in
        try state.beginCloud(.storing, event: "cloud.store")
      } sentence: { _, _ in
        "Storing a copy. \"ctl cloud\" shows how it went."
      },
      Definition(
        "cloud.restore",
        "Merges the cloud copies into the store, deleting nothing. It can be undone.", role: .effect
      ) { state, _ in
        try state.beginCloud(.restoring, event: "cloud.restore")
      } sentence: { _, _ in
        "Restoring. \"ctl cloud\" shows how it went."
      },
      .own("cloud.stored", [changes]) { state, arguments in
        state.put(Cloud(status: .storing, stored: state.now))
        let isBehind =
          try state[counter: CloudCounter.changes] > arguments.require(changes) && state.hasRecords
        state.setCloud(isBehind ? .storing : .stored)
        if !isBehind { state.raise("cloud.stored") }
      },
      .own("cloud.restored", role: .onBehalf) { state, arguments in
        state.setCloud(.restored, added: try state.merge(arguments.rows).added)
        state.raise("cloud.restored")
      },
      .own("cloud.failed", [Parameter.error, permanent]) { state, arguments in
        if state.cloud.status == .storing {
          let triesAgain = try arguments[permanent] != true && state.preferences.cloudDelay != nil
          let delay = state.stamp.jittered(cloudRetryDelay)
          state[counter: CloudCounter.dueAt] = triesAgain ? state.now.seconds + delay : 0
        }
        state.setCloud(.failed, error: try arguments.require(.error))
        state.raise("cloud.failed")
      },
      .own("cloud.due") { state, _ in
        state[counter: CloudCounter.dueAt] = 0
        if state.hasRecords { _ = try state.beginCloud(.storing, event: "cloud.store") }
      },
    ],
    events: ["cloud.stored", "cloud.restored", "cloud.failed"],
    alarms: { state in
      guard state.preferences.hasCloud, state.preferences.cloudDelay != nil, state.cloudJob == nil
      else { return [] }
      let at = state[counter: CloudCounter.dueAt]
      return at == 0 ? [] : [Alarm(at: Instant(seconds: at), command: Command("cloud.due"))]
    },
    settle: { state in
      if state.hasRaised("wipe") { state[counter: CloudCounter.generation] += 1 }
      guard state.preferences.hasCloud,
        state.outcome.edits.contains(where: {
          $0.isVisible && $0.type != Cloud.self && $0.type != Weather.self
        })
      else { return }
      state[counter: CloudCounter.changes] += 1
      if let delay = state.preferences.cloudDelay {
        state[counter: CloudCounter.dueAt] = state.now.seconds + delay
      }
    })
}
