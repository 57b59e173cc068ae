import Core
import Flow
import Host
import Storage

typealias VigilStore = Store<StoreState, Action, Dependencies>

/// An open store: Flow's store, and the database that always holds the same state.
///
/// Every change goes through `commit`. Flow's store holds its effects' answers back for that.
@Loop
final class Committer {
  let database: Database
  private let store: VigilStore
  private let backups: BackupSchedule

  init(_ database: Database, state: State, dependencies: Dependencies, backups: BackupSchedule) {
    self.database = database
    self.backups = backups
    store = Store(
      .vigil(startingAt: state, zone: .system), dependencies: dependencies, holdingAnswers: true,
      executor: Loop.executor, report: { problem in Log.write(.store, "\(problem)") })
  }

  var state: State {
    store.assumeIsolated { $0.state.state }
  }

  /// The answers that effects have given since the last call.
  func takeAnswers() -> [VigilStore.Answer] {
    store.assumeIsolated { store in
      var answers: [VigilStore.Answer] = []
      while let answer = store.takeAnswer() {
        answers.append(answer)
      }
      return answers
    }
  }

  /// Carries out changes and makes them durable, all under one sync.
  ///
  /// A change that is refused does not stop the others. If storage fails, this throws and none of
  /// them has happened: Flow's store goes back, and starts no effect.
  func commit(_ submitted: [Submission.Change]) throws -> Commit {
    try inTransaction {
      var replies: [Submission.Reply] = []
      var changes: [Commit.Change] = []
      var replyBytes = 0
      for change in submitted {
        do {
          if case .request = change { try Self.checkRoom(afterRepliesOf: replyBytes) }
          let reply = try carryOut(change, noting: &changes)
          if case .done(let text) = reply { replyBytes += text.count }
          replies.append(reply)
        } catch let refusal as Refusal {
          replies.append(.refused(refusal))
        }
      }
      try database.commit()
      return Commit(replies: replies, changes: changes, state: state)
    }
  }

  private func carryOut(
    _ change: Submission.Change, noting changes: inout [Commit.Change]
  ) throws -> Submission.Reply {
    switch change {
    case .request(let request):
      return try carryOut(request, noting: &changes)

    case .hook(let request, let link):
      guard try !isAnswerToUndoneChange(request) else { return .silent }
      // A thousand answers may be committed together, so their replies are not kept.
      _ = try carryOut(request, link: link, noting: &changes)
      return .done([])

    case .button(let request, let notice):
      guard notice.applies(to: state) else { return .silent }
      return try carryOut(request, noting: &changes)

    case .own(let action):
      try stage(try reduce(action), of: action, noting: &changes)
      return .silent

    case .answer(let answer):
      guard let outcome = try reduce(answer) else { return .silent }
      // A backup reads what is committed, so it is still one from before this merge.
      if outcome.isLargeRemovalByMerge { backups.storeWillMergeRemovals() }
      try stage(outcome, of: answer.action, noting: &changes)
      return .silent
    }
  }

  /// The way of a client's action: check, stamp, reduce, store.
  private func carryOut(
    _ request: ChangeRequest, link: HookChain.Link? = nil, noting changes: inout [Commit.Change]
  ) throws -> Submission.Reply {
    if let firstReply = try replyIfRetry(request) { return .done(firstReply) }
    try checkRevision(request)
    if request.operation.isJoin { try backups.storeWillJoin() }

    let action = try request.action(at: .now()) { try database.log.step($0, in: state) }
    let outcome = try reduce(action)
    try stage(outcome, of: action, link: link, noting: &changes)

    let reply = outcome.reply
    if let key = request.once {
      try database.stage(KeptReply(cause: outcome.cause, text: reply), for: key)
    }
    return .done(reply)
  }

  private func stage(
    _ outcome: Outcome, of action: Action, link: HookChain.Link? = nil,
    noting changes: inout [Commit.Change]
  ) throws {
    try database.stage(outcome, of: action)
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

  // MARK: Flow's store

  // The store is an actor whose executor is the event loop. So code on the loop may enter it at
  // once, and the other way round.

  private func inTransaction(_ body: @Loop () throws -> Commit) throws -> Commit {
    try store.assumeIsolated { store in
      try store.transaction { _ in try Loop.enter(body) }
    }
  }

  private func reduce(_ action: Action) throws -> Outcome {
    try store.assumeIsolated { store in
      try store.send(action)
      return store.state.outcome
    }
  }

  /// Returns `nil` if the effect has been cancelled since it answered.
  private func reduce(_ answer: VigilStore.Answer) throws -> Outcome? {
    try store.assumeIsolated { store in
      do {
        return try store.send(answer) ? store.state.outcome : nil
      } catch {
        store.refused(answer)
        throw error
      }
    }
  }
}
