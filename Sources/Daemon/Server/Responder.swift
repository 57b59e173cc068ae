import Core
import Posix

/// Turns requests into replies.
///
/// A change goes to the inbox, and is answered when it is committed. Any other request first has
/// the inbox committed. So each connection's replies are in order, and a read sees every change
/// that came before it.
@Loop
final class Responder {
  private let inbox: Inbox
  private let dispatcher: Dispatcher
  private let opener: StoreOpener
  private let watchers: Watchers
  private let planner: ReadPlanner
  private let threads: ReadThreads
  private let keys: Keys

  init(
    inbox: Inbox, dispatcher: Dispatcher, opener: StoreOpener, watchers: Watchers,
    planner: ReadPlanner, threads: ReadThreads, keys: Keys
  ) {
    self.inbox = inbox
    self.dispatcher = dispatcher
    self.opener = opener
    self.watchers = watchers
    self.planner = planner
    self.threads = threads
    self.keys = keys
  }

  /// Decodes a line and answers it: now, with the next commit, or when its read has ended.
  func handle(_ line: ArraySlice<UInt8>, from connection: Connection) {
    let request = Request(line: line, from: .client, in: .vigil)
    let ref = request.ref
    do {
      switch try request.kind.get() {
      case .change(let change):
        try submit(change, size: line.count, ref: ref, from: connection)
      case .get(let pointer, let rev):
        let read = try planner.get(pointer, at: rev, in: readableStore(), ref: ref)
        threads.answer(read, on: connection)
      case .watch(let watch):
        try begin(Watch(watch, ref: ref), on: connection)
      case .query(let question):
        let read = try planner.answer(question, in: store(for: question), ref: ref)
        if case .secret(.recoveryCode, _) = question { try noteThatCloudCodeIsShown() }
        threads.answer(read, on: connection)
      }
    } catch {
      let refusal = opener.recover(from: error)
      commitWaiting()
      connection.refuse(refusal, ref: ref)
    }
  }

  /// Commits the changes that have been submitted, and queues their replies.
  func commitWaiting() {
    dispatcher.commitWaiting()
  }

  /// Sends a watcher that fell behind a snapshot in place of what it missed.
  func catchUp(_ watch: Watch, on connection: Connection) {
    Log.failure(of: .clients) {
      let read = planner.catchUp(watch, in: try dispatcher.openStore())
      threads.answer(read, on: connection)
      watch.isBehind = false
    }
  }

  /// The store, with every change that has been asked for so far.
  private func currentStore() throws -> Committer {
    commitWaiting()
    return try dispatcher.openStore()
  }

  /// The same for a read. A store that has lost its file, and could not be saved, can still be read.
  private func readableStore() throws -> Committer {
    do {
      return try currentStore()
    } catch {
      guard let store = opener.current else { throw error }
      return store
    }
  }

  private func store(for question: Question) -> Result<Committer, any Error> {
    Result {
      // The health query has to meet the fault that a read passes over.
      if case .health = question { try currentStore() } else { try readableStore() }
    }
  }

  private func noteThatCloudCodeIsShown() throws {
    let key = try keys.sealingKey(in: readableStore().state)
    inbox.add(Submission(own: Action(own: CloudCodeShown(keyID: key.id), at: .now())))
    commitWaiting()
  }

  // MARK: Changes

  private func submit(
    _ change: ChangeRequest, size: Int, ref: JSON?, from connection: Connection
  ) throws {
    switch change.operation {
    case .importRecords(let part) where part.isPart:
      connection.reply(try stage(part, size: size, on: connection), ref: ref)
    case .importRecords(let last):
      let isLarge = connection.stagedImport.byteCount > 1.mebibytes
      try commitImport(change, endingWith: last, ref: ref, on: connection)
      // Merging frees much more than the state goes on to hold.
      if isLarge { Allocator.trim() }
    case .withKey(let keyed):
      try submit(keyed, in: change, ref: ref, from: connection)
    case .perform, .batch, .revert, .revertRevision, .purge, .refuse:
      inbox.add(Submission(.request(change)) { reply in connection.reply(reply, ref: ref) })
    }
  }

  /// The key goes to its file here, and the store is only told that file's name.
  private func submit(
    _ keyed: KeyedAction, in change: ChangeRequest, ref: JSON?, from connection: Connection
  ) throws {
    let files = keys.files(for: keyed.secret)
    let name = try files.storeKey(withCode: keyed.code)
    let request = change.replacing(keyed, withKeyNamed: name)
    let submission = Submission(.request(request)) { [opener] reply in
      // A refusal and a retry begin no work that needs the key.
      let state = opener.current?.state
      if state?.link(.trial)?.key != name, state?.cloudRequest?.newKey != name {
        Log.failure(of: .storage) { try files.removeKey(named: name) }
      }
      connection.reply(reply, ref: ref)
    }
    inbox.add(submission)
  }

  private func stage(
    _ part: ImportAction, size: Int, on connection: Connection
  ) throws -> OpenObject {
    do {
      var reply = ReplyLine.head(rev: try currentStore().state.rev)
      try connection.stagedImport.add(part, size: size)
      reply.append("result", ["staged": connection.stagedImport.rows.count.json])
      return reply
    } catch {
      connection.stagedImport.fail(with: opener.refusal(for: error))
      throw error
    }
  }

  /// Commits the staged parts and the last one as one change, which shares its sync with no other.
  private func commitImport(
    _ change: ChangeRequest, endingWith last: ImportAction, ref: JSON?, on connection: Connection
  ) throws {
    commitWaiting()
    let staged = exchange(&connection.stagedImport, with: StagedImport())
    if let refusal = staged.refusal { throw refusal }

    var whole = last
    whole.prepend(staged.rows)
    var request = change
    request.operation = .importRecords(whole)
    let submission = Submission(.request(request)) { reply in
      // A refusal or a dry run changes nothing, so the parts stay for another try.
      if reply.isRefusal || last.isDryRun { connection.stagedImport = staged }
      connection.reply(reply, ref: ref)
    }
    inbox.add(submission)
    commitWaiting()
  }

  // MARK: Watches

  private func begin(_ watch: Watch, on connection: Connection) throws {
    guard connection.watches.count < Limit.watchesPerConnection else {
      throw Refusal(.tooLarge, "One connection may have \(Limit.watchesPerConnection) watches.")
    }
    let read = try planner.beginning(of: watch, in: readableStore())
    threads.answer(read, on: connection)
    watchers.add(watch, on: connection)
  }
}

extension Connection {
  fileprivate func reply(_ reply: Submission.Reply, ref: JSON?) {
    switch reply {
    case .done(let text): self.reply(OpenObject(reopening: text), ref: ref)
    case .refused(let refusal): refuse(refusal, ref: ref)
    case .silent: break
    }
  }
}

extension Submission.Reply {
  fileprivate var isRefusal: Bool {
    if case .refused = self { return true }
    return false
  }
}
