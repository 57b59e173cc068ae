/// Something that needs the user.
package struct Problem: Fielded {
  package enum Kind: String, Coded, CaseIterable {
    case syncConflicts
    case syncFailing
    case trackedSleep
    case cloudFailing
  }

  package static let blank = Problem(kind: .syncFailing, message: "", hints: [])
  package static let fields: [Field<Problem>] = [
    Field("kind", \.kind), Field("message", \.message), Field("hints", \.hints),
  ]

  var kind: Kind
  package var message: String
  package var hints: [Hint]
}

extension SyncStatus {
  package var conflictProblem: Problem? {
    guard conflicts > 0 else { return nil }
    return Problem(
      kind: .syncConflicts, message: "Sync has \(conflicts.counted("open conflict")).",
      hints: [.query("sync.conflicts", "shows more")])
  }

  func problems(_ wording: Wording) -> [Problem] {
    let failure = failingSince.map { since in
      Problem(
        kind: .syncFailing, message: "Sync has been failing since \(wording.time(since)).",
        hints: [.query("sync", "says why")])
    }
    return [conflictProblem, failure].compactMap(\.self)
  }
}

extension State {
  /// A failed restore is none, since whoever asked for it has been told.
  var cloudProblems: [Problem] {
    guard preferences.cloud.isSetUp, let error = cloud.error, !cloud.wasRestoring else { return [] }
    let hints = cloud.isWaitingForCode ? cloud.hints : [.action("cloud.store", "retries")]
    return [
      Problem(kind: .cloudFailing, message: "No cloud copy was stored: \(error)", hints: hints)
    ]
  }
}
