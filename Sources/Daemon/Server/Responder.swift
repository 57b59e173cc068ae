import Core
import Posix

/// Turns requests into replies.
///
/// A change goes to the inbox, and is answered when it is committed. Any other request first has
/// the inbox committed. So each connection's replies are in order, and a read sees every change that
/// has been answered, and all of its own connection's.
@Loop
final class Responder {
  /// A line of this many bytes takes a few milliseconds to decode.
  private static let longLine: Int = 256.kibibytes

  private let inbox: Inbox
  private let worker: Worker
  private let dispatcher: Dispatcher
  private let opener: StoreOpener
  private let connections: Connections
  private let watchers: Watchers
  private let planner: ReadPlanner
  private let threads: ReadThreads
  private let keys: Keys

  init(
    inbox: Inbox, worker: Worker, dispatcher: Dispatcher, opener: StoreOpener,
    connections: Connections, watchers: Watchers, planner: ReadPlanner, keys: Keys
  ) {
    self.inbox = inbox
    self.worker = worker
    self.dispatcher = dispatcher
    self.opener = opener
    self.connections = connections
    self.watchers = watchers
    self.planner = planner
    self.keys = keys
    threads = ReadThreads(connections)
  }

  /// Decodes a line and answers it: now, with the next commit, or when its read has ended.
  ///
  /// During a large change only the state can be read. Any other line is put back, to come again.
  func handle(_ line: ArraySlice<UInt8>, from connection: Connection) {
    guard line.count < Self.longLine else { return handle(long: line, from: connection) }
    let request = Request(line: line, from: .client, in: .vigil)
    if !request.onlyJoinsInbox { commitWaiting() }

    let canOvertake = request.readsOnlyState && connection.pendingChanges == 0
    guard !worker.isBusy || canOvertake else { return hold(connection, at: line) }
    answer(request, size: line.count, from: connection)
  }

  /// Refuses a line that is too long, whole or not, after the replies to the earlier ones.
  func dismiss(_ connection: Connection, for line: ArraySlice<UInt8>?) {
    commitWaiting()
    guard connection.pendingChanges == 0 else { return hold(connection, at: line) }
    connection.stopServing()
    let message =
      "A request line may be \(Limit.requestLine.asSize) long. Send a large import in parts."
    connection.refuse(Refusal(.tooLarge, message), ref: nil)
  }

  private func handle(long line: ArraySlice<UInt8>, from connection: Connection) {
    commitWaiting()
    guard !worker.isBusy else { return hold(connection, at: line) }
    worker.run { [self] in
      let request = await Thread.runIfPossible { Request(line: line, from: .client, in: .vigil) }
      answer(request, size: line.count, from: connection)
    }
    worker.hold(connection)
  }

  private func hold(_ connection: Connection, at line: ArraySlice<UInt8>?) {
    if let line { connection.input.putBack(line) }
    worker.hold(connection)
  }

  private func answer(_ request: Request, size: Int, from connection: Connection) {
    let ref = request.ref
    do {
      switch try request.kind.get() {
      case .change(let change):
        try submit(change, size: size, ref: ref, from: connection)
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
      connection.refuse(opener.recover(from: error), ref: ref)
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

  /// The store for a read. One that has lost its file, and could not be saved, can still be read.
  private func readableStore() throws -> Committer {
    do {
      return try dispatcher.openStore()
    } catch {
      guard let store = opener.current else { throw error }
      return store
    }
  }

  private func store(for question: Question) -> Result<Committer, any Error> {
    Result {
      // The health query has to meet the fault that a read passes over.
      if case .health = question { try dispatcher.openStore() } else { try readableStore() }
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
      try commitImport(change, endingWith: last, ref: ref, on: connection)
    case .withKey(let keyed):
      try submit(keyed, in: change, ref: ref, from: connection)
    case .perform, .batch, .revert, .revertRevision, .purge, .refuse:
      submit(change, ref: ref, from: connection) { _ in }
    }
  }

  /// Puts a change in the inbox. `didEnd` is called just before the client is answered.
  private func submit(
    _ change: ChangeRequest, ref: JSON?, from connection: Connection,
    didEnd: @escaping @Loop (Submission.Reply) -> Void
  ) {
    connection.pendingChanges += 1
    let submission = Submission(.request(change)) { [connections] reply in
      didEnd(reply)
      connection.pendingChanges -= 1
      connection.reply(reply, ref: ref)
      connections.schedule(connection)
    }
    inbox.add(submission)
  }

  /// The key goes to its file here, and the store is only told that file's name.
  private func submit(
    _ keyed: KeyedAction, in change: ChangeRequest, ref: JSON?, from connection: Connection
  ) throws {
    let files = keys.files(for: keyed.secret)
    let name = try files.storeKey(withCode: keyed.code)
    let request = change.replacing(keyed, withKeyNamed: name)
    submit(request, ref: ref, from: connection) { [opener] _ in
      // A refusal and a retry begin no work that needs the key.
      let state = opener.current?.state
      if state?.link(.trial)?.key != name, state?.cloudRequest?.newKey != name {
        Log.failure(of: .storage) { try files.removeKey(named: name) }
      }
    }
  }

  private func stage(
    _ part: ImportAction, size: Int, on connection: Connection
  ) throws -> OpenObject {
    do {
      var reply = ReplyLine.head(rev: try dispatcher.openStore().state.rev)
      try connection.stagedImport.add(part, size: size)
      reply.append("result", ["staged": connection.stagedImport.rows.count.json])
      return reply
    } catch {
      connection.stagedImport.fail(with: opener.refusal(for: error))
      throw error
    }
  }

  /// Commits the staged parts and the last one as one change.
  private func commitImport(
    _ change: ChangeRequest, endingWith last: ImportAction, ref: JSON?, on connection: Connection
  ) throws {
    let staged = exchange(&connection.stagedImport, with: StagedImport())
    if let refusal = staged.refusal { throw refusal }

    var whole = last
    whole.prepend(staged.rows)
    var request = change
    request.operation = .importRecords(whole)
    submit(request, ref: ref, from: connection) { reply in
      // A refusal or a dry run changes nothing, so the parts stay for another try.
      if reply.isRefusal || last.isDryRun { connection.stagedImport = staged }
    }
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

extension Request {
  /// Whether it is a change that is answered only by its commit, so that many can share one.
  fileprivate var onlyJoinsInbox: Bool {
    guard case .success(.change(let change)) = kind else { return false }
    switch change.operation {
    case .importRecords, .withKey: return false
    case .perform, .batch, .revert, .revertRevision, .purge, .refuse: return true
    }
  }

  /// Whether it is answered without the database.
  fileprivate var readsOnlyState: Bool {
    switch kind {
    case .success(.get(_, let rev)): rev == nil
    case .success(.watch(let watch)): watch.since == nil
    case .success(.query(.state)), .success(.query(.export)), .success(.query(.version)): true
    case .success(.query), .success(.change): false
    case .failure: true
    }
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
