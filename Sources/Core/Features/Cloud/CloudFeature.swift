/// A copy of the store in a WebDAV folder, stored on request or a while after each change.
enum CloudFeature: StoreFeature {
  static let kinds: [any Record.Type] = [
    Cloud.self, CloudRequest.self, CloudListing.self, QuietChange.self, DeletedRecord.self,
  ]
  static var actions: [Definition] { CloudDefinitions.all }
  static var queries: [Query] { [CloudCopiesQuestion.query, code] }
  static var settings: [Setting] { CloudPreferences.settings }
  static let phrases: KeyValuePairs<String, String> = [
    "cloud.store": "began to store a cloud copy",
    "cloud.due": "began an automatic cloud copy",
    "cloud.restore": "began to restore the cloud copy",
    "cloud.stored": "stored a cloud copy",
    "cloud.restored": "restored the cloud copy",
    "cloud.list": "began to list the cloud copies",
    "cloud.listed": "listed the cloud copies",
    "cloud.codeShown": "showed the recovery code",
    "cloud.failed": "the cloud copy failed",
  ]

  private static let code: Query = Query(
    "cloud.code",
    summary: """
      The `code` that opens the cloud copies, which is a secret. Asking counts as showing it to the \
      user, and `isNew` says whether that is the first time.
      """, answer: RecoveryCode.self
  ) { _ in .secret(.recoveryCode) }

  static func alarms(in state: State, zone: Zone) -> [Alarm] {
    let preferences = state.preferences.cloud
    guard preferences.isSetUp, !state.cloud.isBusy else { return [] }
    var alarms: [Alarm] = []
    if let eraseAt = state[CloudBooks.eraseAt] {
      alarms.append(Alarm(at: eraseAt, action: CloudAnswer.erasureDue))
    }
    if preferences.automaticDelay != nil, let dueAt = state[CloudBooks.dueAt] {
      alarms.append(Alarm(at: dueAt, action: CloudAnswer.due))
    }
    return alarms
  }

  static func preferencesDidChange(in transaction: inout Transaction) {
    let state = transaction.state
    // The new settings may have mended what kept the copies from being erased.
    if state[CloudBooks.eraseAt] != nil { transaction.set(CloudBooks.eraseAt, to: transaction.now) }
    // A plain copy does not wait for the next change to be encrypted.
    let hasPlainCopy = state.cloud.stored != nil && state[CloudBooks.isEncrypted] == 0
    if hasPlainCopy, state.preferences.cloud.encrypts, state.preferences.cloud.automaticDelay != nil
    {
      transaction.set(CloudBooks.dueAt, to: transaction.now)
    }
  }

  static func didWipe(in transaction: inout Transaction) {
    transaction.increment(CloudBooks.generation)
  }

  static func didPurge(in transaction: inout Transaction) {
    // A quiet change's key can be the name of a timer or a tag that has been removed.
    transaction.removeAll(QuietChange.self)
    var cloud = transaction.state.cloud
    cloud.remarks = []
    // The reason for a failure may quote a copy too.
    if cloud.status == .failed { cloud = cloud.with(cloud.restingStatus) }
    transaction.put(cloud)

    let hasUsedCloud = transaction.state[CloudBooks.jobNumber] > 0
    guard transaction.preferences.cloud.isSetUp || hasUsedCloud else { return }
    transaction.increment(CloudBooks.purgeCount)
    transaction.set(CloudBooks.eraseFailures, to: 0)
    transaction.set(CloudBooks.eraseAt, to: transaction.now)
  }

  /// A change to any kind of user data leaves the copy behind, and so does a new key for sync.
  static func keepBooks(in transaction: inout Transaction) {
    guard transaction.preferences.cloud.isSetUp else { return }
    let hasNewKey = transaction.edits.changes(of: SyncLink.self).contains { old, new in
      (old?.stage == .active) != (new?.stage == .active)
    }
    guard hasNewKey || transaction.edits.contains(where: { $0.type.nature.isUsers }) else { return }
    // The user may have thrown away the recovery code from before the sync.
    if hasNewKey { transaction.set(CloudBooks.shownKey, to: 0) }
    transaction.increment(CloudBooks.changeCount)
    transaction.noteQuietChanges()
    transaction.noteDeletions()
    transaction.scheduleAutomaticCopy()
  }

  static func describePurge(in state: State, to report: inout PurgeReport) {
    guard state[CloudBooks.purgeCount] > 0 else { return }
    if state[CloudBooks.eraseAt] != nil {
      report.awaits("This machine's cloud copies", obstacle: state.obstacleToErasingCopies)
    }
    if state.cloud.isCodeUnseen {
      report.remarks.append(
        "The cloud copy is encrypted with a code that you have not been shown. Keep it away from this machine."
      )
      report.hints.append(.recoveryCode)
    }
    let others = state[CloudBooks.othersCopies]
    if others > 0 {
      report.left.append(
        """
        \(others.counted("copy", "copies")) in the cloud folder from other devices. Purge there, or \
        remove them on the server.
        """)
      report.hints.append(.cloudCopies)
    }
    report.left.append(
      "Copies in a cloud folder that is no longer set, in the server's own backups, or in its trash."
    )
  }
}

extension State {
  fileprivate var obstacleToErasingCopies: String? {
    guard preferences.cloud.isSetUp else { return "they go once url is set under [cloud] again." }
    return self[CloudBooks.eraseFailures] == 0 ? nil : "\(cloud.error ?? "") Vigil keeps trying."
  }
}

extension Event.Name {
  static let cloudStore: Self = Self(rawValue: "cloud.store")
  static let cloudRestore: Self = Self(rawValue: "cloud.restore")
  static let cloudStored: Self = Self(rawValue: "cloud.stored")
  static let cloudRestored: Self = Self(rawValue: "cloud.restored")
  static let cloudFailed: Self = Self(rawValue: "cloud.failed")
}

extension CloudFeature {
  static let events = [
    EventDefinition(.cloudStore, when: "a copy is asked for"),
    EventDefinition(
      .cloudStored, when: "a copy has been stored, also an automatic one", about: Cloud.self),
    EventDefinition(.cloudRestore, when: "a restore is asked for"),
    EventDefinition(
      .cloudRestored, when: "the copies have been merged into the store", about: Cloud.self),
    EventDefinition(.cloudFailed, when: "storing or restoring has failed", about: Cloud.self),
  ]
}
