import Core
import Flow
import Host
import Storage

/// Takes one commit's changes to the disk: check, stamp, reduce, store.
///
/// It works on a draft of the state, and touches nothing that is the loop's. So it can run on any
/// thread, provided that nobody else uses the database meanwhile. ``Committer`` sees to that.
struct Writer: @unchecked Sendable {
  private let database: Database
  private let backups: BackupSchedule
  private var draft: VigilStore.Draft
  private var changes: [Commit.Change] = []

  init(_ draft: VigilStore.Draft, database: Database, backups: BackupSchedule) {
    self.draft = draft
    self.database = database
    self.backups = backups
  }

  private var state: State { draft.state.state }

  /// Carries out changes and makes them durable, all under one sync.
  ///
  /// A change that is refused does not stop the others. If storage fails, this throws and none of
  /// them has happened.
  consuming func commit(_ submitted: [Submission.Change]) throws -> Commit {
    var replies: [Submission.Reply] = []
    var replyBytes = 0
    for change in submitted {
      do {
        if case .request = change { try Self.checkRoom(afterRepliesOf: replyBytes) }
        let reply = try carryOut(change)
        if case .done(let text) = reply { replyBytes += text.count }
        replies.append(reply)
      } catch let refusal as Refusal {
        replies.append(.refused(refusal))
      }
    }
    try database.commit()
    return Commit(replies: replies, changes: changes, draft: draft)
  }

  /// The same for a large change, with the work on files that a wipe and a purge need.
  consuming func commit(large change: Submission.Change) throws -> Commit {
    let database = database
    if change.isWipe { backups.storeWillBeWiped() }
    guard case .purge(let discardsOnlyCopies) = change.operation else {
      do {
        let commit = try commit([change])
        Log.failure(of: .storage) { try database.shrinkJournal() }
        return commit
      } catch let error as StoreIsFull {
        // The draft has the change already, so it has to go as a whole.
        throw error.refusal
      }
    }
    let purge = Purge(database: database, backups: backups)
    try purge.check(state, discardsOnlyCopies: discardsOnlyCopies)
    var commit = try commit([change])
    commit.replies = commit.replies.map(purge.finish)
    return commit
  }

  private mutating func carryOut(_ change: Submission.Change) throws -> Submission.Reply {
    switch change {
    case .request(let request):
      return try carryOut(request)

    case .hook(let request, let link):
      guard try !isAnswerToUndoneChange(request) else { return .silent }
      // A thousand answers may be committed together, so their replies are not kept.
      _ = try carryOut(request, link: link)
      return .done([])

    case .button(let request, let notice):
      guard notice.applies(to: state) else { return .silent }
      return try carryOut(request)

    case .own(let action):
      try stage(try reduce(action), of: action)
      return .silent

    case .answer(let answer):
      guard try draft.send(answer) else { return .silent }
      let outcome = draft.state.takeOutcome()
      // A backup reads what is committed, so it is still one from before this merge.
      if outcome.isLargeRemovalByMerge { backups.storeWillMergeRemovals() }
      try stage(outcome, of: answer.action)
      return .silent
    }
  }

  /// The way of a client's action.
  private mutating func carryOut(_ request: ChangeRequest, link: HookChain.Link? = nil) throws
    -> Submission.Reply
  {
    if let firstReply = try replyIfRetry(request) { return .done(firstReply) }
    try checkRevision(request)
    if request.operation.isJoin { try backups.storeWillJoin() }

    let action = try request.action(at: .now()) { try database.log.step($0, in: state) }
    let outcome = try reduce(action)
    try stage(outcome, of: action, link: link, checksSize: request.operation.addsInBulk)

    let reply = outcome.reply
    if let key = request.once {
      try database.stage(KeptReply(cause: outcome.cause, text: reply), for: key)
    }
    return .done(reply)
  }

  private mutating func reduce(_ action: Action) throws -> Outcome {
    try draft.send(action)
    return draft.state.takeOutcome()
  }

  private mutating func stage(
    _ outcome: Outcome, of action: Action, link: HookChain.Link? = nil, checksSize: Bool = false
  ) throws {
    try database.stage(outcome, of: action, checksSize: checksSize)
    if let revision = outcome.revision {
      changes.append(Commit.Change(revision: revision, action: action, link: link))
    }
  }

  // MARK: A request's conditions

  /// Every reply is held until the commit ends, and a short request can have a long one.
  private static func checkRoom(afterRepliesOf bytes: Int) throws {
    guard bytes > Limit.repliesPerCommit else { return }
    throw Refusal(
      .tooLarge,
      """
      The replies to changes that arrive together may be \(Limit.repliesPerCommit.asSize). \
      Read those, and send this again.
      """)
  }

  private func replyIfRetry(_ request: ChangeRequest) throws -> [UInt8]? {
    guard let key = request.once, let first = try database.keptReply(for: key) else { return nil }
    guard try request.cause() == first.cause else {
      throw Refusal(
        .conflict, "The once key \(key.quoted) was already used for \(first.cause.rawValue).")
    }
    return first.text
  }

  /// Had a hook's answer come sooner, it would have been undone with its action.
  private func isAnswerToUndoneChange(_ request: ChangeRequest) throws -> Bool {
    guard case .hook(let rev) = request.origin, try database.log.wasTakenBack(rev) else {
      return false
    }
    Log.write(.hooks, "An answer to revision \(rev), which has been undone, is left out.")
    return true
  }

  private func checkRevision(_ request: ChangeRequest) throws {
    guard let expected = request.ifRev else { return }
    let latest = state.rev
    guard expected != latest else { return }
    guard let path = request.ifPath else {
      throw conflict("The store is at revision \(latest), not \(expected).")
    }
    guard let later = try database.log.revisions(after: expected, upTo: latest)?.decoded() else {
      throw conflict("Revision \(expected) is not retained; the store is at \(latest).")
    }
    if let change = later.first(where: { $0.changes(path) }) {
      throw conflict("\(path.description.quoted) changed at revision \(change.rev).")
    }
  }

  private func conflict(_ reason: String) -> Refusal {
    Refusal(.conflict, "\(reason) Read it again.")
  }
}
