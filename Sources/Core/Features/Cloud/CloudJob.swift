/// What was asked of the transfer that is under way.
package struct CloudRequest: BookkeepingRecord, Fielded, Equatable {
  package enum Purpose: String, Coded, CaseIterable {
    case store
    case automaticStore
    /// Replaces this device's copies after a purge, if it has any.
    case erase
    case restore
  }

  package static let kind: String = Catalog.localPrefix + "cloudRequest"
  package static let blank: CloudRequest = CloudRequest(purpose: .automaticStore)
  package static let fields: [Field<CloudRequest>] = [
    Field("purpose", \.purpose, required: true),
    Field("showsCode", \.showsCode, sparse: true),
    Field("purgeCount", \.purgeCount, sparse: true),
    Field("copy", \.copy, sparse: true),
    Field("day", \.day, sparse: true),
    Field("deleted", \.bringsBackDeleted, sparse: true),
    Field("needsAllKeys", \.needsAllKeys, sparse: true),
    Field("newKey", \.newKey, sparse: true),
  ]

  package internal(set) var purpose: Purpose

  // MARK: For storing

  /// Whether the client shows the user the recovery code.
  var showsCode: Bool = false
  /// How many purges there had been when it began.
  var purgeCount: Int = 0

  // MARK: For restoring

  /// The name of the one copy to restore.
  package internal(set) var copy: String?
  /// Copies from after this day are passed over.
  package internal(set) var day: Day?
  var bringsBackDeleted: Bool = false
  /// Whether a device's newest copy stops the restore if its key is not here.
  package internal(set) var needsAllKeys: Bool = false
  /// The name under which the daemon has stored the code that came with the request.
  package internal(set) var newKey: String?

  package var key: String { Layout.singleKey }
}

/// A transfer that the state calls for. Only its number identifies it.
package struct CloudJob: Hashable, Sendable {
  /// The state when the job began, which is what is uploaded.
  package let state: State
  package let request: CloudRequest
  fileprivate let number: Int

  /// Whether the user waits for it.
  package var isAsked: Bool { request.purpose == .store || request.purpose == .restore }
  package var encrypts: Bool { state.preferences.cloud.encrypts }
  /// Whether all of this device's earlier copies have to go.
  package var erases: Bool { state[CloudBooks.eraseAt] != nil }
  package var hasContent: Bool { state.hasContent }

  /// Whether the user has the code for a key. A join code was shown at setup, or typed to join.
  package func isCodeKnown(ofKey id: String) -> Bool {
    request.showsCode || state.link(.active) != nil || state.hasShownCode(ofKey: id)
  }

  package static func == (left: CloudJob, right: CloudJob) -> Bool {
    left.number == right.number
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(number)
  }
}

/// What storing has done.
package struct CloudUpload: Sendable {
  /// The copy has this many of the store's changes.
  let changeCount: Int
  let isEncrypted: Bool
  package var didUpload: Bool = false
  package var isCodeUnseen: Bool = false
  package var didSealPlainCopies: Bool = false
  package var othersCopies: Int = 0
  package var remarks: [String] = []

  /// The result of a job that has done nothing yet.
  package init(of job: CloudJob) {
    changeCount = job.state[CloudBooks.changeCount]
    isEncrypted = job.encrypts
  }
}

extension State {
  package var cloudRequest: CloudRequest? { records(CloudRequest.self)[Layout.singleKey] }

  package var cloudJob: CloudJob? {
    guard cloud.isBusy else { return nil }
    // A transfer that 2.0.0 had begun has no request.
    let request = cloud.status == .storing ? CloudRequest.blank : CloudRequest(purpose: .restore)
    return CloudJob(
      state: self, request: cloudRequest ?? request, number: self[CloudBooks.jobNumber])
  }
}
