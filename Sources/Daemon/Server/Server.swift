import CLinux
import Core
import Glibc
import Posix

/// Moves bytes between clients and the responder, a fair share for each in a turn.
///
/// Clients have an epoll of their own inside the event loop. sd-event hands over one source at a time, and this
/// way all the requests that arrived together are seen together and share a sync.
@Loop
final class Server {
  private static let requestsPerTurn: Int = 256
  /// For all clients together, besides the one that was active last.
  private static let memoryLimit: Int = 128 << 20

  /// Watchers share a patch's bytes, but each pays for its own place in a queue.
  private static let queuedPatchLimit: Int = 250_000

  private let listener: Listener
  private let responder: Responder
  private let poller: Descriptor
  private var source: Source?
  private var events: [epoll_event] = Array(repeating: epoll_event(), count: 256)
  private var connections: [Int32: Connection] = [:]
  /// Those with something to do in the next turn.
  private var queue: [Connection] = []
  private var watchers: [Connection] = []
  private var unpublished: [Revision] = []
  private var turns: Int = 0
  private var inputBytes: Int = 0

  init(_ loop: EventLoop, listener: Listener, responder: Responder) throws {
    self.listener = listener
    self.responder = responder
    poller = Descriptor(try attempt("create a poller") { epoll_create1(Int32(EPOLL_CLOEXEC)) })
    try register(listener.socket, EPOLL_CTL_ADD, Readiness.readable.rawValue)
    source = try Source(loop, reading: poller) { [unowned self] in poll() }
  }

  var connectionCount: Int { connections.count }

  func committed(_ revisions: [Revision]) {
    if !watchers.isEmpty { unpublished += revisions }
  }

  /// Ends every watch, so that clients come back and learn what became of the store.
  func dropWatchers() {
    for connection in watchers {
      connection.input.abandon()
      connection.watches = []
      enqueue(connection)
    }
  }

  /// Answers the requests that wait and sends what is due. It says whether there is more to do.
  func turn() -> Bool {
    guard !queue.isEmpty || !unpublished.isEmpty else { return false }
    turns += 1
    for connection in queue where connection.hasRequests {
      serve(connection)
      limitMemory()
    }
    responder.commit()
    publish()
    for connection in exchange(&queue, with: []) { settle(connection) }
    limitMemory()
    return !queue.isEmpty
  }

  private func poll() {
    Log.failure(of: "clients") {
      let count = try attempt("poll clients") {
        epoll_wait(poller.number, &events, Int32(events.count), 0)
      }
      for event in events.prefix(Int(count)) {
        if let connection = connections[event.data.fd] {
          read(connection, event.events)
        } else {
          accept()
        }
      }
    }
  }

  private func accept() {
    for _ in 0..<64 {
      guard let socket = listener.accept(hasRoom: connections.count < Limit.connections) else {
        return
      }
      let connection = Connection(socket)
      connections[socket.number] = connection
      read(connection, Readiness.readable.rawValue)
    }
  }

  private func read(_ connection: Connection, _ events: UInt32) {
    if events & Readiness.hungUp.rawValue != 0 { connection.goDeaf() }
    if events & Readiness.readable.rawValue != 0, !connection.hasRequests,
      !connection.input.hasEnded
    {
      Log.failure(of: "clients") { try connection.input.fill(from: connection.socket) }
      (connection.hasRequests, connection.lastActive) = (true, turns)
    }
    enqueue(connection)
  }

  private func serve(_ connection: Connection) {
    let deadline = SystemClock.monotonic.milliseconds + 5
    for _ in 0..<Self.requestsPerTurn where !connection.isBackedUp {
      let line = connection.input.next()
      guard line?.count ?? connection.input.count <= Limit.requestLine else {
        responder.commit()
        return connection.dismiss(
          Refusal(
            .tooLarge,
            "A request line may be \(Limit.requestLine.asSize) long. Send a large import in parts.")
        )
      }
      guard let line else { return connection.hasRequests = false }
      let request = Request(line: line)
      if responder.postpone(request, from: connection) { continue }
      // Whatever is not a change must see, and follow, the changes before it.
      responder.commit()
      publish()
      let wasWatching = !connection.watches.isEmpty
      responder.answer(request, size: line.count, to: connection)
      if !wasWatching, !connection.watches.isEmpty { watchers.append(connection) }
      if SystemClock.monotonic.milliseconds > deadline { return }
    }
  }

  private func publish() {
    for revision in exchange(&unpublished, with: []) {
      var lines: [ExactText: Chunk?] = [:]
      for connection in watchers {
        let outbox = (bytes: connection.outbox.patchBytes, count: connection.outbox.patchCount)
        if outbox.bytes > Connection.patchBacklog
          || outbox.count > Self.queuedPatchLimit / watchers.count,
          connection.isStalled
        {
          connection.outbox.dropPatches()
        }
        for watch in connection.watches where !watch.isBehind {
          let known = lines[watch.audience]
          let line =
            known
            ?? revision.openLine(for: watch.request.pointer, withPatch: watch.request.wantsPatches)
            .map(Chunk.init)
          if known == nil { lines[watch.audience] = .some(line) }
          guard let line else { continue }
          connection.send([line, watch.ending], patchFor: watch)
          if !connection.isStalled { enqueue(connection) }
        }
      }
    }
  }

  /// Sends what it can, and then closes the connection or says what to wait for.
  private func settle(_ connection: Connection) {
    connection.isQueued = false
    guard connections[connection.socket.number] === connection else { return }
    do {
      if try connection.outbox.flush(to: connection.socket) { connection.lastActive = turns }
    } catch {
      connection.goDeaf()
    }
    if connection.outbox.isEmpty {
      for watch in connection.watches where watch.isBehind {
        responder.catchUp(watch, on: connection)
      }
    }
    inputBytes +=
      connection.inputBytes - exchange(&connection.countedBytes, with: connection.inputBytes)
    guard !connection.isFinished else { return close(connection) }
    if connection.hasRequests, !connection.isBackedUp { enqueue(connection) }
    let wanted = connection.wantedInterest
    guard wanted != connection.interest else { return }
    do {
      try register(
        connection.socket,
        wanted == nil ? EPOLL_CTL_DEL : connection.interest == nil ? EPOLL_CTL_ADD : EPOLL_CTL_MOD,
        wanted ?? 0)
      connection.interest = wanted
    } catch {
      Log.write("clients", "\(error)")
      close(connection)
    }
  }

  /// Drops the patches that wait for stalled watchers, and then clients who hold much and have been silent longest.
  private func limitMemory() {
    guard inputBytes + Chunk.bytesHeld > Self.memoryLimit else { return }
    for connection in watchers where connection.isStalled { connection.outbox.dropPatches() }
    var holders = connections.values.filter { $0.inputBytes + $0.outbox.cost > 1 << 16 }.sorted {
      $0.lastActive < $1.lastActive
    }
    let spared = holders.popLast().map { $0.inputBytes + $0.outbox.cost } ?? 0
    for connection in holders where inputBytes + Chunk.bytesHeld - spared > Self.memoryLimit {
      let refusal = Refusal(
        .tooLarge,
        "Clients together hold more than \(Self.memoryLimit.asSize), so the one that was silent longest is dropped."
      )
      Log.write("clients", refusal.message)
      // In the middle of another message the reason would only garble it.
      if connection.outbox.isEmpty { _ = try? connection.socket.send(refusal.reply.line[...]) }
      close(connection)
    }
  }

  private func close(_ connection: Connection) {
    connection.goDeaf()
    connection.input.abandon()
    connection.hasRequests = false
    inputBytes -= exchange(&connection.countedBytes, with: 0)
    connections[connection.socket.number] = nil
    watchers.removeAll { $0 === connection }
    if connection.interest.take() != nil {
      Log.failure(of: "clients") { try register(connection.socket, EPOLL_CTL_DEL, 0) }
    }

  }

  private func enqueue(_ connection: Connection) {
    guard !connection.isQueued else { return }
    connection.isQueued = true
    queue.append(connection)
  }

  private func register(_ socket: Descriptor, _ operation: Int32, _ interest: UInt32) throws {
    var event = epoll_event(events: interest, data: epoll_data_t(fd: socket.number))
    try attempt("poll a client") { epoll_ctl(poller.number, operation, socket.number, &event) }
  }
}
