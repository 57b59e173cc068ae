import Core
import Host
import Storage

/// Prepares the replies to `get`, to queries and to the beginning of a watch.
///
/// Each takes what it needs from the store and the database at once, on the loop. The ``Read`` that
/// it returns does the rest of the work, on whichever thread.
@Loop
struct ReadPlanner {
  /// Beyond this many bytes of missed changes, a snapshot is the cheaper way to resume a watch.
  private static let replayLimit: Int = 16.mebibytes
  /// So many bytes of them take about a millisecond to send again.
  private static let quickReplay: Int = 64.kibibytes

  let health: Health
  let topicFiles: TopicFiles
  let keys: Keys
  private let snapshots: Snapshots = Snapshots()

  init(health: Health, topicFiles: TopicFiles, keys: Keys) {
    self.health = health
    self.topicFiles = topicFiles
    self.keys = keys
  }

  // MARK: Get

  /// The part at a pointer as it is now, or as it was at `rev`.
  func get(_ pointer: Pointer, at rev: Int?, in store: Committer, ref: JSON?) throws -> Read {
    let current = store.state
    let storeID = store.storeID
    let snapshots = snapshots

    @Sendable func message(from state: State) throws -> [Chunk] {
      guard let value = snapshots.value(at: pointer, in: state, ofStore: storeID) else {
        throw Refusal(.notFound, "Nothing is at \(pointer.description.quoted).")
      }
      return Self.reply(rev: state.rev, value: value, ref: ref)
    }
    guard let rev else {
      return Read(isQuick: current.isSmall(at: pointer), ref: ref) { try message(from: current) }
    }
    let later = try store.database.log.revisions(after: rev, upTo: current.rev)
    return Read(fetchedBytes: later?.byteCount ?? 0, ref: ref) {
      try message(from: current.rewound(to: rev, over: later))
    }
  }

  // MARK: Queries

  /// `store` is the open store, or why there is none.
  func answer(
    _ question: Question, in store: Result<Committer, any Error>, ref: JSON?
  ) throws -> Read {
    let rev = if case .success(let store) = store { store.state.rev } else { 0 }

    func read(
      isQuick: Bool = false, fetchedBytes: Int = 0,
      _ value: @escaping @Sendable () throws -> [UInt8]
    ) -> Read {
      Read(isQuick: isQuick, fetchedBytes: fetchedBytes, ref: ref) {
        Self.reply(rev: rev, value: Chunk(try value()), ref: ref)
      }
    }
    func ready(_ value: some Coded) -> Read {
      read(isQuick: true) { value.bytes }
    }

    switch question {
    case .state(let question):
      let state = try store.get().state
      let stamp = try question.viewpoint.stamp(from: .now(), namedZone: Zone.described)
      return read(isQuick: question.isQuick(in: state)) {
        try question.answer(from: state, at: stamp).bytes
      }
    case .export:
      let state = try store.get().state
      return read { Archive.export(state) }
    case .log(let limit, let since, let onlySteps):
      let listing = try store.get().database.log.listing(
        limit: limit, since: since, onlySteps: onlySteps)
      return read(fetchedBytes: listing.byteCount) { listing.changes.bytes }
    case .secret(.appLink, let name):
      return ready(try topicFiles.deviceFiles.link(of: name, in: store.get().state))
    case .secret(.phoneLink, _):
      return ready(try topicFiles.link(in: store.get().state))
    case .secret(.joinCode, _):
      return ready(try keys.sync.code(in: store.get().state))
    case .secret(.recoveryCode, _):
      return ready(try keys.cloudCode(in: store.get().state))
    case .secret(let secret, _):
      throw Refusal(.notFound, "The daemon keeps no \(secret.name).")
    // These two must work with a damaged database, since they are how one is diagnosed.
    case .version:
      return ready(VersionReport(format: DatabaseFile.format))
    case .health:
      return ready(health.report(store))
    }
  }

  private nonisolated static func reply(rev: Int, value: Chunk, ref: JSON?) -> [Chunk] {
    var head = ReplyLine.head(rev: rev)
    head.append(keyOfNextValue: "value")
    return [Chunk(head), value, .ending(ref: ref)]
  }

  // MARK: Watches

  /// The reply to a watch, and after it the changes that it has missed, if it resumes.
  func beginning(of watch: Watch, in store: Committer) throws -> Read {
    let request = watch.request
    let ending = watch.ending
    let storeID = store.storeID

    @Sendable func head(rev: Int) -> OpenObject {
      var head = ReplyLine.head(rev: rev)
      head.append("store", storeID.json)
      return head
    }
    let anew = snapshot(for: watch, head: head(rev: store.state.rev), in: store)
    guard let since = request.since, request.store == storeID,
      let stored = try store.database.log.revisions(
        after: since, upTo: store.state.rev, byteLimit: Self.replayLimit)
    else { return anew }

    return Read(isQuick: stored.byteCount <= Self.quickReplay, fetchedBytes: stored.byteCount) {
      // A change that cannot be read would leave a gap, so the watch begins anew.
      guard let missed = stored.decoded() else { return try anew.message() }
      let patches = missed.compactMap(request.message(for:))
      let messages = [Chunk(head(rev: since))] + patches
      return messages.flatMap { message in [message, ending] }
    }
  }

  /// What a watcher that fell behind gets in place of what it missed.
  func catchUp(_ watch: Watch, in store: Committer) -> Read {
    snapshot(for: watch, head: OpenObject(["rev": store.state.rev.json]), in: store)
  }

  /// `head`, with the watched part as its `value` unless the watch wants none.
  private func snapshot(for watch: Watch, head: OpenObject, in store: Committer) -> Read {
    let ending = watch.ending
    guard watch.request.wantsSnapshot else { return Read(isQuick: true) { [Chunk(head), ending] } }

    let pointer = watch.request.pointer
    let state = store.state
    let storeID = store.storeID
    return Read(isQuick: state.isSmall(at: pointer)) { [snapshots] in
      var head = head
      head.append(keyOfNextValue: "value")
      let value = snapshots.value(at: pointer, in: state, ofStore: storeID)
      return [Chunk(head), value ?? Chunk(JSON.null.bytes), ending]
    }
  }
}

extension State {
  /// The state as it was at `rev`. `later` has the changes since, if the log still has them all.
  fileprivate func rewound(to rev: Int, over later: StoredRevisions?) throws -> State {
    guard let revisions = later?.decoded() else {
      throw Refusal(
        .notFound,
        """
        Revision \(rev) is not retained. \
        The store is at \(self.rev), and only its latest changes are all kept.
        """)
    }
    var state = self
    state.rewind(revisions.flatMap(\.edits))
    state.rev = rev
    return state
  }
}
