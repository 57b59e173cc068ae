import Core
import Host
import Posix

extension Request.Change {
  fileprivate var isDryRun: Bool {
    if case .command(let command) = body { command.arguments["dryRun"] == true } else { false }
  }
}

/// Turns requests into replies.
@Loop
final class Responder {
  /// Beyond this, a snapshot is the cheaper way to resume.
  private static let replayLimit: Int = 16 << 20

  var health: () -> JSON = { .null }

  private let keeper: Keeper
  private var pending: [(connection: Connection, ref: JSON?, submission: Submission)] = []
  /// The last snapshot, which clients that ask for the same one share while any of them holds it.
  private var snapshotKey: ExactText?
  private weak var snapshot: Chunk?

  init(_ keeper: Keeper) { self.keeper = keeper }

  /// Holds a change back until `commit`, so that those which arrive together share a sync.
  func postpone(_ request: Request, from connection: Connection) -> Bool {
    guard case .success(.change(let change)) = request.kind,
      case let submission = Submission(change: change),
      submission.name != "import"
    else { return false }
    pending.append((connection, request.ref, submission))
    return true
  }

  func commit() {
    guard !pending.isEmpty else { return }
    let changes = exchange(&pending, with: [])
    for (change, answer) in zip(changes, keeper.perform(changes.map(\.submission))) {
      switch answer {
      case .success(let reply): change.connection.reply(reply, ref: change.ref)
      case .failure(let refusal): change.connection.reply(refusal.reply.bytes, ref: change.ref)
      }
    }
  }

  func answer(_ request: Request, size: Int, to connection: Connection) {
    do {
      switch try request.kind.get() {
      case .change(let change):
        connection.reply(try importPart(change, size: size, on: connection), ref: request.ref)
      case .get(let pointer, let rev):
        connection.send(try get(pointer, at: rev) + [.ending(ref: request.ref)])
      case .watch(let watch): try begin(Watch(watch, ref: request.ref), on: connection)
      case .query(let query): connection.reply(try answer(query).bytes, ref: request.ref)
      }
    } catch {
      connection.reply((error as? Refusal ?? keeper.failed(error)).reply.bytes, ref: request.ref)
    }
  }

  /// Sends a watcher that fell behind a snapshot in place of what it missed.
  func catchUp(_ watch: Watch, on connection: Connection) {
    Log.failure(of: "clients") {
      let open = try keeper.open()
      connection.send(try message(["rev": open.state.rev.json], watch, open))
      watch.isBehind = false
    }
  }

  private func get(_ pointer: Pointer, at rev: Int?) throws -> [Chunk] {
    let open = try keeper.open()
    var state = open.state
    if let rev {
      guard let later = try open.database.log.revisions(after: rev, upTo: state.rev) else {
        throw Refusal(
          .notFound,
          "Revision \(rev) is not retained. The store is at \(state.rev), and \"ctl log\" lists what is kept."
        )
      }
      for revision in later.reversed() { state.rewind(revision.edits) }
      state.rev = rev
    }
    let value =
      try value(at: pointer, in: state, of: open)
      ?! Refusal(.notFound, "Nothing is at \(pointer.description.quoted).")
    return [Self.head(["ok": true, "rev": state.rev.json], hasValue: true), value]
  }

  private func begin(_ watch: Watch, on connection: Connection) throws {
    guard connection.watches.count < Connection.watchLimit else {
      throw Refusal(.tooLarge, "One connection may have \(Connection.watchLimit) watches.")
    }
    let (open, request) = (try keeper.open(), watch.request)
    let head: JSON = ["ok": true, "rev": open.state.rev.json, "store": open.database.id.json]
    if let since = request.since, request.store == open.database.id,
      let missed = try open.database.log.revisions(
        after: since, upTo: open.state.rev, byteLimit: Self.replayLimit)
    {
      connection.send([Self.head(head.with("rev", since.json), hasValue: false), watch.ending])
      for line in missed.compactMap({
        $0.openLine(for: request.pointer, withPatch: request.wantsPatches)
      }) {
        connection.send([Chunk(line), watch.ending])
      }
    } else {
      connection.send(try message(head, watch, open))
    }
    if !connection.isDeaf { connection.watches.append(watch) }
  }

  private func message(_ head: JSON, _ watch: Watch, _ open: Keeper.Open) throws -> [Chunk] {
    guard watch.request.wantsSnapshot else {
      return [Self.head(head, hasValue: false), watch.ending]
    }
    return [
      Self.head(head, hasValue: true),
      value(at: watch.request.pointer, in: open.state, of: open) ?? Chunk(JSON.null.bytes),
      watch.ending,
    ]
  }

  private static func head(_ members: JSON, hasValue: Bool) -> Chunk {
    Chunk(members.bytes.dropLast() + (hasValue ? ",\"value\":" : "").utf8)
  }

  private func value(at pointer: Pointer, in state: State, of open: Keeper.Open) -> Chunk? {
    let key = ExactText("\(open.database.id) \(state.rev) \(pointer)")
    if key == snapshotKey, let snapshot { return snapshot }
    let chunk = state.bytes(at: pointer).map(Chunk.init)
    (snapshotKey, snapshot) = (key, chunk)
    return chunk
  }

  private func answer(_ query: Command) throws -> JSON {
    // These two must work with a damaged database, since they are how one is diagnosed.
    let isDiagnosis = query.name == "version" || query.name == "health"
    let state = isDiagnosis ? (try? keeper.open())?.state ?? State() : try keeper.open().state
    var value = try state.answer(query, .now())
    if query.name == "version" {
      value = [
        "version": Version.release.json, "protocol": Version.wire.json,
        "format": DatabaseFile.format.json,
      ]
    }
    if query.name == "health" { value = health() }
    if query.name == "log" {
      value = try keeper.open().database.log.listing(
        limit: query.arguments["limit"]?.int ?? 20, since: query.arguments["since"]?.int ?? 0)
    }
    return ["ok": true, "rev": state.rev.json, "value": value ?? .null]
  }

  /// Stages one part of an import, or commits them all. After a refused part the whole is refused.
  private func importPart(_ change: Request.Change, size: Int, on connection: Connection) throws
    -> [UInt8]
  {
    guard case .command(let command) = change.body, command.arguments["more"] == true else {
      let staged = try exchange(&connection.staged, with: .success(([], 0))).get()
      let answer = keeper.perform([Submission(change: change, rows: staged.rows)])[0]
      // A refusal or a dry run changes nothing, so the parts stay.
      if (try? answer.get()) == nil || change.isDryRun { connection.staged = .success(staged) }
      return try answer.get()
    }
    do {
      var staged = try exchange(&connection.staged, with: .success(([], 0))).get()
      for key in command.arguments.keys {
        _ = try Catalog.definition(of: command.name).parameters.named(key, of: command.name)
      }
      staged.bytes += size
      guard staged.bytes <= Limit.importedFile else {
        throw Refusal(.tooLarge, "An import may be \(Limit.importedFile.asSize) in all.")
      }
      staged.rows += try Archive.rows(command.arguments["records"] ?? [:])
      connection.staged = .success(staged)
      let reply: JSON = [
        "ok": true, "rev": try keeper.open().state.rev.json,
        "result": ["staged": staged.rows.count.json],
      ]
      return reply.bytes
    } catch {
      connection.staged = .failure(Refusal(storage: error, path: keeper.path))
      throw error
    }
  }
}
