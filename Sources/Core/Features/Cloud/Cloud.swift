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
  package static let nature = Nature.status(isExported: true)
  package static let layout: Layout = .single
  package static let blank: Cloud = Cloud()
  package static let defaults: [Cloud] = [blank]
  package static let fields: [Field<Cloud>] = [
    Field("status", \.status),
    Field("stored", \.stored, sparse: true),
    Field("added", \.added, sparse: true),
    Field("deleted", \.deleted, sparse: true),
    Field("error", \.error, sparse: true),
    Field("remarks", \.remarks, sparse: true),
    Field("wasRestoring", \.wasRestoring, sparse: true),
    Field("lacksKey", \.lacksKey, sparse: true),
    Field("isCodeUnseen", \.isCodeUnseen, sparse: true),
  ]

  package var status: Status = .unset
  /// When a copy last went up.
  package var stored: Instant?
  /// How many records the last restore added.
  package var added: Int = 0
  /// How many records it left out, since they are known to have been deleted.
  package var deleted: Int = 0
  package var error: String?
  /// What else there is to know about the last transfer, such as a copy that was passed over.
  package var remarks: [String] = []
  /// Whether the transfer that has failed was a restore.
  package var wasRestoring: Bool = false
  /// Whether the last restore failed for want of a code.
  package var lacksKey: Bool = false
  /// Whether a copy has needed a recovery code that the user has not been shown.
  package var isCodeUnseen: Bool = false

  package var key: String { Layout.singleKey }
  /// Whether a transfer is under way.
  var isBusy: Bool { status == .storing || status == .restoring }

  /// Undo cannot take back a transfer, so the status stays. Only what a wipe has reset comes back.
  package static func restoring(_ before: Cloud?, after: Cloud?, current: Cloud?) -> Cloud? {
    guard var cloud = current, cloud.status == .unset, let stored = before?.stored else {
      return current
    }
    cloud.status = .stored
    cloud.stored = stored
    return cloud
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
  /// The ``String/keyNumber`` of the key whose code the user was last shown.
  static let shownKey: Variable<Int> = Variable(key: "cloud.shownKey")
  /// Is 1 if the last copy was encrypted. None that 2.0.0 stored was.
  static let isEncrypted: Variable<Int> = Variable(key: "cloud.isEncrypted")
  /// Counts purges, so that an upload can tell whether it missed one.
  static let purgeCount: Variable<Int> = Variable(key: "cloud.purges")
  /// When to erase the copies from before the last purge. It is set until that has worked.
  static let eraseAt: Variable<Instant?> = Variable(key: "cloud.eraseAt")
  /// How often that has failed.
  static let eraseFailures: Variable<Int> = Variable(key: "cloud.eraseFailures")
  /// How many copies the last listing had that are not this device's.
  static let othersCopies: Variable<Int> = Variable(key: "cloud.othersCopies")
}

extension State {
  package var cloud: Cloud { records(Cloud.self)[Layout.singleKey] ?? .blank }

  /// How often the store has been wiped.
  package var wipeCount: Int { self[CloudBooks.generation] }
}
