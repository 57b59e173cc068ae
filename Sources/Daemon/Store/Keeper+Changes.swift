import Core
import Flow
import Host
import Posix

/// A change as it arrives, from a client, a hook or a button.
struct Submission: Sendable {
  let change: Request.Change
  var origin: Action.Origin = .client
  /// The staged parts of an import.
  var rows: [any Row] = []

  var name: String? { if case .command(let command) = change.body { command.name } else { nil } }
}

extension Keeper {
  typealias Answer = Result<[UInt8], Refusal>

  /// Carries out changes under one sync, and answers each.
  func perform(_ submissions: [Submission]) -> [Answer] {
    if submissions.count > 1, submissions.contains(where: { $0.name == "purge" }) {
      return submissions.flatMap { perform([$0]) }
    }
    do {
      sendUnsaved()
      let open = try open()
      let answers = try transaction(open.store) {
        try submissions.map { submission in
          do { return Answer.success(try carryOut(submission, open)) } catch let refusal as Refusal
          {
            return .failure(refusal)
          }
        }
      }
      if submissions.first?.name == "purge", case .success = answers[0] {
        return [erasePast(open.database) ?? answers[0]]
      }
      return answers
    } catch {
      let refusal = failed(error)
      // One large change on a nearly full disk must not take the small ones with it.
      guard submissions.count > 1, isOpen else { return submissions.map { _ in .failure(refusal) } }
      return submissions.flatMap { perform([$0]) }
    }
  }

  private func transaction(_ store: VigilStore, _ body: @Loop () throws -> [Answer]) throws
    -> [Answer]
  {
    try store.assumeIsolated { try $0.transaction { _ in try Loop.enter(body) } }
  }

  private func carryOut(_ submission: Submission, _ open: Open) throws -> [UInt8] {
    let change = submission.change
    if let key = change.once, let first = try open.database.retries.reply(for: key) {
      guard try change.cause(from: submission.origin) == first.cause else {
        throw Refusal(.conflict, "The once key \(key.quoted) was already used for \(first.cause).")
      }
      return first.bytes
    }
    if case .hook(let rev, _) = submission.origin, try open.database.log.wasTakenBack(rev) {
      // The answer would have been undone with its action, had it come sooner.
      Log.write("hook", "An answer to revision \(rev), which has been undone, is left out.")
      return []
    }
    if let rev = change.ifRev { try check(rev, change.ifPath, open) }
    var body = change.body
    if case .command(let command) = body, command.name == "undo" || command.name == "redo",
      command.arguments.count == 0,
      let step = try open.database.log.step(on: command.name == "undo" ? .undo : .redo)
    {
      body = .revert(name: command.name, step)
    }
    var action = Action(body, from: submission.origin, .now())
    (action.rows, action.once) = (submission.rows, change.once)
    return try open.store.assumeIsolated { [action] store in
      try store.send(action)
      return store.state.reply().bytes
    }
  }

  private func check(_ rev: Int, _ path: Pointer?, _ open: Open) throws {
    let latest = open.state.rev
    guard rev != latest else { return }
    guard let path else {
      throw Refusal(.conflict, "The store is at revision \(latest), not \(rev). Read it again.")
    }
    guard let revisions = try open.database.log.revisions(after: rev, upTo: latest) else {
      throw Refusal(
        .conflict, "Revision \(rev) is not retained; the store is at \(latest). Read it again.")
    }
    for revision in revisions {
      var isChanged = false
      revision.edits.forEachOperation(under: path) { _ in isChanged = true }
      if isChanged {
        throw Refusal(
          .conflict,
          "\(path.description.quoted) changed at revision \(revision.rev). Read it again.")
      }
    }
  }

  /// Returns the answer to give in place of success, if some file still holds the past.
  private func erasePast(_ database: Database) -> Answer? {
    defer { backups.catchUp(store: database.id) }
    do {
      try backups.backups.erase { try database.scrub() }
      return nil
    } catch {
      return .failure(
        Refusal(
          .storage,
          "The log is erased, but deleted text may remain in the files: \(error). Purge again when that is mended."
        ))
    }
  }
}
