/// A copy of the store in a WebDAV folder, stored on request or a while after each change.
enum CloudFeature: StoreFeature {
  static let kinds: [any Record.Type] = [Cloud.self, QuietChange.self]
  static var actions: [Definition] { [store, restore] }
  static var settings: [Setting] { CloudPreferences.settings }
  static let ownEvents: [OwnEvent] = [
    OwnEvent(.cloudStored, about: Cloud.self),
    OwnEvent(.cloudRestored, about: Cloud.self),
    OwnEvent(.cloudFailed, about: Cloud.self),
  ]
  static let phrases: KeyValuePairs<String, String> = [
    "cloud.store": "began to store a cloud copy",
    "cloud.due": "began an automatic cloud copy",
    "cloud.restore": "began to restore the cloud copy",
    "cloud.stored": "stored a cloud copy",
    "cloud.restored": "restored the cloud copy",
    "cloud.failed": "the cloud copy failed",
  ]

  private static let store: Definition = Definition(
    "cloud.store", summary: "Uploads a lossless export to the cloud folder."
  ) { _ in
    CloudAction.store
  } sentence: { _, _ in
    "Storing a copy. \"ctl cloud\" shows how it went."
  }

  private static let restore: Definition = Definition(
    "cloud.restore",
    summary: "Merges the cloud copies into the store, deleting nothing. It can be undone."
  ) { _ in
    CloudAction.restore
  } sentence: { _, _ in
    "Restoring. \"ctl cloud\" shows how it went."
  }

  static func alarms(in state: State, zone: Zone) -> [Alarm] {
    let preferences = state.preferences.cloud
    guard preferences.isSetUp, preferences.automaticDelay != nil, !state.cloud.isBusy,
      let dueAt = state[CloudBooks.dueAt]
    else { return [] }
    return [Alarm(at: dueAt, action: CloudAnswer.due)]
  }

  static func didWipe(in transaction: inout Transaction) {
    transaction.increment(CloudBooks.generation)
  }

  /// A note's key can be the name of a timer or a tag that has been removed.
  static func didPurge(in transaction: inout Transaction) {
    for change in transaction.state.records(QuietChange.self) {
      transaction.remove(change)
    }
  }

  /// A change to any kind of user data leaves the copy behind.
  static func keepBooks(in transaction: inout Transaction) {
    let preferences = transaction.preferences.cloud
    guard preferences.isSetUp, transaction.edits.contains(where: { $0.type.nature.isUsers })
    else { return }
    transaction.increment(CloudBooks.changeCount)
    transaction.noteQuietChanges()
    if let delay = preferences.automaticDelay {
      transaction.set(CloudBooks.dueAt, to: transaction.now + delay)
    }
  }
}

extension Event.Name {
  static let cloudStore: Self = Self(rawValue: "cloud.store")
  static let cloudRestore: Self = Self(rawValue: "cloud.restore")
  static let cloudStored: Self = Self(rawValue: "cloud.stored")
  static let cloudRestored: Self = Self(rawValue: "cloud.restored")
  static let cloudFailed: Self = Self(rawValue: "cloud.failed")
}
