/// The answers of the effect that transfers copies, and the alarms that begin one.
package enum CloudAnswer: DaemonAction {
  case stored(CloudUpload)
  /// Each device's copy, the newest first, and what there is to say about the copies.
  case restored([ArchiveContents], remarks: [String])
  case failed(reason: String, isPermanent: Bool)
  /// A copy that is to be restored is sealed with a key that is not here.
  case lacksKey(reason: String)
  /// An automatic copy was not stored, since the user has not seen its recovery code.
  case waitsForCode
  /// The time for an automatic copy has come.
  case due
  /// The time has come to erase the copies from before a purge.
  case erasureDue

  /// The user asked for the restore, so undo takes back what it added.
  package var isUndoable: Bool {
    if case .restored = self { return true }
    return false
  }

  package var mayBeLarge: Bool {
    if case .restored = self { true } else { false }
  }

  package var command: Command {
    switch self {
    case .stored(let upload): Command("cloud.stored", ["changes": upload.changeCount.json])
    case .restored: Command("cloud.restored")
    case .failed(let reason, let isPermanent): Self.failure(reason, isPermanent: isPermanent)
    case .lacksKey(let reason): Self.failure(reason, isPermanent: true)
    case .waitsForCode: Self.failure(Cloud.waitsForCode, isPermanent: true)
    case .due, .erasureDue: Command("cloud.due")
    }
  }

  package func reduce(in transaction: inout Transaction) throws {
    switch self {
    case .stored(let upload):
      try transaction.finishStoring(upload)

    case .restored(let copies, let remarks):
      try transaction.finishRestoring(copies, remarks: remarks)
      transaction.raise(.cloudRestored)

    case .failed(let reason, let isPermanent):
      if transaction.state.cloud.status == .storing {
        transaction.scheduleRetry(isPermanent: isPermanent)
      }
      transaction.failTransfer(because: reason)

    case .lacksKey(let reason):
      transaction.failTransfer(because: reason, lacksKey: true)

    case .waitsForCode:
      transaction.failTransfer(because: Cloud.waitsForCode)
      transaction.noteThatCodeIsUnseen(Cloud.waitsForCode)

    case .due:
      transaction.set(CloudBooks.dueAt, to: nil)
      guard transaction.state.hasContent else { return }
      try transaction.beginStoring(CloudRequest(purpose: .automaticStore))

    case .erasureDue:
      try transaction.beginTransfer(CloudRequest(purpose: .erase))
    }
  }

  private static func failure(_ reason: String, isPermanent: Bool) -> Command {
    Command("cloud.failed", ["error": reason.json, "permanent": isPermanent.json])
  }
}

extension Transaction {
  private static let cloudRetryDelay: Int = 15 * Length.minute
  private static let keepTheCode =
    "On another machine only its recovery code opens it. Keep that away from this machine."

  fileprivate mutating func finishStoring(_ upload: CloudUpload) throws {
    let request = state.cloudJob?.request ?? .blank
    if isTransferFromAfterLastPurge { set(CloudBooks.eraseAt, to: nil) }
    set(CloudBooks.othersCopies, to: upload.othersCopies)
    set(CloudBooks.isEncrypted, to: upload.isEncrypted ? 1 : 0)

    var cloud = state.cloud.with(upload.didUpload ? .stored : .unset)
    cloud.stored = upload.didUpload ? now : nil
    cloud.remarks = upload.remarks
    cloud.isCodeUnseen = cloud.isCodeUnseen && upload.isCodeUnseen
    endTransfer(as: cloud)
    tellOfCode(after: upload)

    let hasMissedChange = state[CloudBooks.changeCount] > upload.changeCount
    if !upload.didUpload {
      // Erasing has taken the place of an automatic copy that may have been due.
      scheduleAutomaticCopy()
    } else if hasMissedChange, state.hasContent, request.purpose != .erase {
      try beginTransfer(request)
    } else {
      raise(.cloudStored)
    }
  }

  /// A script that stores copies may have shown the code to nobody.
  private mutating func tellOfCode(after upload: CloudUpload) {
    if upload.isCodeUnseen {
      noteThatCodeIsUnseen("The copy is encrypted. \(Self.keepTheCode)")
    } else if upload.didSealPlainCopies {
      var notice = Notice(
        summary: "The cloud copy is now encrypted", body: Self.keepTheCode, hints: [.recoveryCode])
      notice.stays = true
      post(notice)
    }
  }

  fileprivate mutating func finishRestoring(_ copies: [ArchiveContents], remarks: [String]) throws {
    let deleted = state.deletedRecords(in: copies)
    let bringsBackDeleted = state.cloudRequest?.bringsBackDeleted == true
    // Bringing a record back takes away the ledger's tombstone, and undo would not renew that.
    for id in deleted where bringsBackDeleted {
      noteAsDeleted(id)
    }
    var report = try merge(bringsBackDeleted ? copies : state.without(deleted, copies))
    if let overlap = report.overlaps.first {
      report.remark("\(report.overlaps.count.counted("overlap")) kept. The first: \(overlap).")
    }
    var cloud = state.cloud.with(.restored)
    cloud.added = report.added
    cloud.deleted = bringsBackDeleted ? 0 : deleted.count
    cloud.remarks = remarks + report.remarks
    endTransfer(as: cloud)
  }

  fileprivate mutating func failTransfer(because reason: String, lacksKey: Bool = false) {
    var cloud = state.cloud.with(.failed)
    cloud.error = reason
    cloud.lacksKey = lacksKey
    cloud.wasRestoring = state.cloud.status == .restoring
    endTransfer(as: cloud)
    raise(.cloudFailed)
  }

  /// An automatic copy is tried again where that can help, and an erasure until it has worked.
  fileprivate mutating func scheduleRetry(isPermanent: Bool) {
    let triesAgain = !isPermanent && preferences.cloud.automaticDelay != nil
    let time = now + stamp.jittered(Self.cloudRetryDelay)
    set(CloudBooks.dueAt, to: triesAgain ? time : nil)
    if state[CloudBooks.eraseAt] != nil, isTransferFromAfterLastPurge {
      set(CloudBooks.eraseAt, to: time)
      increment(CloudBooks.eraseFailures)
    }
  }

  mutating func scheduleAutomaticCopy() {
    guard let delay = preferences.cloud.automaticDelay else { return }
    set(CloudBooks.dueAt, to: now + delay)
  }

  private var isTransferFromAfterLastPurge: Bool {
    state.cloudRequest?.purgeCount == state[CloudBooks.purgeCount]
  }

  private mutating func endTransfer(as cloud: Cloud) {
    put(cloud)
    write(CloudRequest.self, Layout.singleKey, nil)
  }
}
