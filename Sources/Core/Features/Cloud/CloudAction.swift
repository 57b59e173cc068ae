/// What clients can ask of the cloud copy. Each only sets the status, which an effect follows.
enum CloudAction: ClientAction {
  case store
  case restore

  var isUndoable: Bool { false }

  func reduce(in transaction: inout Transaction) throws -> ActionResult {
    switch self {
    case .store: try transaction.beginStoring()
    case .restore: try transaction.beginRestoring()
    }
    return ActionResult(transaction.state.cloud)
  }
}

/// The answers of the effect that transfers copies, and the alarm for an automatic one.
package enum CloudAnswer: DaemonAction {
  /// A copy is stored that has the first `changeCount` changes.
  case stored(changeCount: Int)
  /// Each device's copy, the newest first, and what there is to say about the copies.
  case restored([ArchiveContents], remarks: [String])
  case failed(reason: String, isPermanent: Bool)
  /// The time for an automatic copy has come.
  case due

  /// The user asked for the restore, so undo takes back what it added.
  package var isUndoable: Bool {
    if case .restored = self { return true }
    return false
  }

  package var command: Command {
    switch self {
    case .stored(let changeCount):
      Command("cloud.stored", ["changes": changeCount.json])
    case .restored:
      Command("cloud.restored")
    case .failed(let reason, let isPermanent):
      Command("cloud.failed", ["error": reason.json, "permanent": isPermanent.json])
    case .due:
      Command("cloud.due")
    }
  }

  package func reduce(in transaction: inout Transaction) throws {
    switch self {
    case .stored(let changeCount):
      transaction.finishStoring(changeCount: changeCount)

    case .restored(let copies, let remarks):
      try transaction.finishRestoring(copies, remarks: remarks)
      transaction.raise(.cloudRestored)

    case .failed(let reason, let isPermanent):
      if transaction.state.cloud.status == .storing {
        transaction.scheduleRetry(isPermanent: isPermanent)
      }
      transaction.setCloudStatus(.failed, error: reason)
      transaction.raise(.cloudFailed)

    case .due:
      transaction.set(CloudBooks.dueAt, to: nil)
      if transaction.state.hasContent { try transaction.beginStoring() }
    }
  }
}

extension Transaction {
  private static let cloudRetryDelay: Int = 15 * Length.minute

  fileprivate mutating func beginStoring() throws {
    try refuseWithoutCloudFolder()
    guard state.hasContent else {
      throw Refusal(
        .conflict,
        "This store is empty, so it is not copied. \"ctl cloud restore\" fetches the cloud copy.")
    }
    try beginTransfer(.storing)
    raise(.cloudStore)
  }

  fileprivate mutating func beginRestoring() throws {
    try refuseWithoutCloudFolder()
    try beginTransfer(.restoring)
    raise(.cloudRestore)
  }

  fileprivate mutating func finishStoring(changeCount: Int) {
    var cloud = state.cloud
    cloud.stored = now
    put(cloud)

    let changedMeanwhile = state[CloudBooks.changeCount] > changeCount
    if changedMeanwhile, state.hasContent {
      setCloudStatus(.storing)
    } else {
      setCloudStatus(.stored)
      raise(.cloudStored)
    }
  }

  fileprivate mutating func finishRestoring(_ copies: [ArchiveContents], remarks: [String]) throws {
    var report = try merge(copies)
    if let overlap = report.overlaps.first {
      report.remark("\(report.overlaps.count.counted("overlap")) kept. The first: \(overlap).")
    }
    setCloudStatus(.restored, added: report.added, remarks: remarks + report.remarks)
  }

  /// Only automatic copies are tried again, and only where that can help.
  fileprivate mutating func scheduleRetry(isPermanent: Bool) {
    let triesAgain = !isPermanent && preferences.cloud.automaticDelay != nil
    let delay = stamp.jittered(Self.cloudRetryDelay)
    set(CloudBooks.dueAt, to: triesAgain ? now + delay : nil)
  }

  fileprivate mutating func setCloudStatus(
    _ status: Cloud.Status, added: Int = 0, error: String? = nil, remarks: [String] = []
  ) {
    let cloud = Cloud(
      status: status, stored: state.cloud.stored, added: added, error: error, remarks: remarks)
    put(cloud)
    if cloud.isBusy { increment(CloudBooks.jobNumber) }
    if status == .storing { set(CloudBooks.dueAt, to: nil) }
  }

  /// Asking again for the transfer that is under way changes nothing.
  private mutating func beginTransfer(_ status: Cloud.Status) throws {
    let cloud = state.cloud
    guard cloud.status != status else { return }
    guard !cloud.isBusy else {
      throw Refusal(
        .conflict, "The cloud copy is busy \(cloud.status.rawValue). Try again when it has ended.")
    }
    setCloudStatus(status)
  }

  private func refuseWithoutCloudFolder() throws {
    guard !preferences.cloud.isSetUp else { return }
    throw Refusal(
      .notConfigured,
      "There is no cloud folder. Set url under [cloud] in config.ini.")
  }
}
