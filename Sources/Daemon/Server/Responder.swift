import Core
import Host
import Storage

/// Turns requests into replies.
///
/// A change goes to the inbox, and is answered when it is committed. Any other request first has
/// the inbox committed. So each connection's replies are in order, and a read sees every change
/// that came before it.
@Loop
final class Responder {
  private static let watchesPerConnection: Int = 256
  /// Beyond this many bytes of missed changes, a snapshot is the cheaper way to resume a watch.
  private static let replayLimit: Int = 16.mebibytes

  private let inbox: Inbox
  private let dispatcher: Dispatcher
  private let opener: StoreOpener
  private let watchers: Watchers
  private let health: Health
  private let topicFiles: TopicFiles
  private let keyFiles: KeyFiles
  private var snapshots: Snapshots = Snapshots()

  init(
    inbox: Inbox, dispatcher: Dispatcher, opener: StoreOpener, watchers: Watchers, health: Health,
    topicFiles: TopicFiles, keyFiles: KeyFiles
  ) {
    self.inbox = inbox
    self.dispatcher = dispatcher
    self.opener = opener
    self.watchers = watchers
    self.health = health
    self.topicFiles = topicFiles
    self.keyFiles = keyFiles
  }

  /// Decodes a line and answers it, now or with the next commit.
  func handle(_ line: ArraySlice<UInt8>, from connection: Connection) {
    let request = Request(line: line, from: .client)
    let ref = request.ref
    do {
      switch try request.kind.get() {
      case .change(let change):
        try submit(change, size: line.count, ref: ref, from: connection)
      case .get(let pointer, let rev):
        let message = try get(pointer, at: rev)
        connection.send(message + [.ending(ref: ref)])
      case .watch(let watch):
        try begin(Watch(watch, ref: ref), on: connection)
      case .query(let question):
        connection.send(try answer(question) + [.ending(ref: ref)])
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
      let store = try dispatcher.openStore()
      let head = OpenObject(["rev": store.state.rev.json])
      connection.send(snapshot(for: watch, head: head, in: store))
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

  // MARK: Changes

  private func submit(
    _ change: ChangeRequest, size: Int, ref: JSON?, from connection: Connection
  ) throws {
    switch change.operation {
    case .importRecords(let part) where part.isPart:
      connection.reply(try stage(part, size: size, on: connection), ref: ref)
    case .importRecords(let last):
      try commitImport(change, endingWith: last, ref: ref, on: connection)
    case .joinSync(let join):
      try submit(join, in: change, ref: ref, from: connection)
    case .perform, .batch, .revert, .purge, .refuse:
      inbox.add(Submission(.request(change)) { reply in connection.reply(reply, ref: ref) })
    }
  }

  /// The key goes to its file here, and the store is only told that file's name.
  private func submit(
    _ join: SyncJoin, in change: ChangeRequest, ref: JSON?, from connection: Connection
  ) throws {
    let name = try keyFiles.storeKey(of: join)
    let request = change.replacing(join, withKeyNamed: name)
    let submission = Submission(.request(request)) { [opener, keyFiles] reply in
      // A refusal and a retry begin no trial.
      if opener.current?.state.link(.trial)?.key != name {
        Log.failure(of: .sync) { try keyFiles.removeKey(named: name) }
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

  // MARK: Reads

  /// The reply to a `get`, without its ending.
  private func get(_ pointer: Pointer, at rev: Int?) throws -> [Chunk] {
    let store = try readableStore()
    let state = if let rev { try pastState(at: rev, in: store) } else { store.state }
    guard let value = snapshots.value(at: pointer, in: state, ofStore: store.database.id) else {
      throw Refusal(.notFound, "Nothing is at \(pointer.description.quoted).")
    }
    var head = ReplyLine.head(rev: state.rev)
    head.append(keyOfNextValue: "value")
    return [Chunk(head), value]
  }

  private func pastState(at rev: Int, in store: Committer) throws -> State {
    var state = store.state
    guard let later = try store.database.log.revisions(after: rev, upTo: state.rev) else {
      throw Refusal(
        .notFound,
        """
        Revision \(rev) is not retained. \
        The store is at \(state.rev), and only its latest changes are all kept.
        """)
    }
    state.rewind(later.flatMap(\.edits))
    state.rev = rev
    return state
  }

  /// The reply to a query, without its ending.
  private func answer(_ question: Question) throws -> [Chunk] {
    // The health query has to meet the fault that a read passes over.
    let store = Result {
      if case .health = question { try currentStore() } else { try readableStore() }
    }
    let value: [UInt8] =
      switch question {
      case .state(let question): try question.answer(from: store.get().state, at: .now()).bytes
      case .export: try Archive.export(store.get().state)
      case .log(let limit, let since):
        try store.get().database.log.listing(limit: limit, since: since).bytes
      case .phoneLink: try topicFiles.link(in: store.get().state).bytes
      case .syncCode: try keyFiles.code(in: store.get().state).bytes
      // These two must work with a damaged database, since they are how one is diagnosed.
      case .version: Self.version.bytes
      case .health: health.report(store).bytes
      }
    let rev = if case .success(let store) = store { store.state.rev } else { 0 }
    var head = ReplyLine.head(rev: rev)
    head.append(keyOfNextValue: "value")
    return [Chunk(head), Chunk(value)]
  }

  private static var version: JSON {
    [
      "version": Version.release.json,
      "protocol": Version.wire.json,
      "format": DatabaseFile.format.json,
    ]
  }

  // MARK: Watches

  private func begin(_ watch: Watch, on connection: Connection) throws {
    guard connection.watches.count < Self.watchesPerConnection else {
      throw Refusal(.tooLarge, "One connection may have \(Self.watchesPerConnection) watches.")
    }
    let store = try readableStore()

    func head(rev: Int) -> OpenObject {
      var head = ReplyLine.head(rev: rev)
      head.append("store", store.database.id.json)
      return head
    }
    if let since = watch.request.since, let missed = try missed(by: watch, since: since, in: store)
    {
      connection.send([Chunk(head(rev: since)), watch.ending])
      for message in missed.compactMap(watch.message(for:)) {
        connection.send([message, watch.ending])
      }
    } else {
      connection.send(snapshot(for: watch, head: head(rev: store.state.rev), in: store))
    }
    watchers.add(watch, on: connection)
  }

  /// The changes that a resuming watch has missed, or `nil` if it has to begin anew.
  private func missed(by watch: Watch, since: Int, in store: Committer) throws -> [Revision]? {
    guard watch.request.store == store.database.id else { return nil }
    return try store.database.log.revisions(
      after: since, upTo: store.state.rev, byteLimit: Self.replayLimit)
  }

  /// A whole message: `head`, with the watched part as its `value` unless the watch wants none.
  private func snapshot(for watch: Watch, head: OpenObject, in store: Committer) -> [Chunk] {
    guard watch.request.wantsSnapshot else { return [Chunk(head), watch.ending] }
    var head = head
    head.append(keyOfNextValue: "value")
    let value = snapshots.value(
      at: watch.request.pointer, in: store.state, ofStore: store.database.id)
    return [Chunk(head), value ?? Chunk(JSON.null.bytes), watch.ending]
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
