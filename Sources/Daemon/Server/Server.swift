import Core
import Posix

/// Moves bytes between clients and the responder, with a fair share for each in a turn.
///
/// Clients have a poller of their own inside the event loop. sd-event hands over one source at a
/// time, but this way all the requests that arrived together are seen together and share a sync.
@Loop
final class Server {
  // One connection's share of a turn.
  private static let requestsPerTurn: Int = 256
  private static let millisecondsPerTurn: Int = 5
  private static let acceptsPerTurn: Int = 64

  /// A client that holds no more than this is never dropped for memory.
  private static let smallHolding: Int = 64.kibibytes

  private let listener: Listener
  private let connections: Connections
  private let watchers: Watchers
  private let responder: Responder
  private let poller: Poller
  private var source: Source?
  /// The sum of every connection's `countedInputBytes`.
  private var inputBytes: Int = 0

  init(
    _ loop: EventLoop, listener: Listener, connections: Connections, watchers: Watchers,
    responder: Responder
  ) throws {
    self.listener = listener
    self.connections = connections
    self.watchers = watchers
    self.responder = responder
    poller = try Poller()
    try poller.add(listener.socket, for: .readable)
    source = try Source(loop, reading: poller.descriptor) { [weak self] in
      Log.failure(of: .clients) { try self?.poll() }
    }
  }

  /// Whether the next turn has something to read.
  var hasRequests: Bool { connections.scheduled.contains(where: \.hasRequests) }

  /// Answers the requests that wait and sends what is due. It says whether there is more to do.
  func turn() -> Bool {
    guard !connections.scheduled.isEmpty else { return false }
    for connection in connections.scheduled where connection.hasRequests {
      serve(connection)
      limitMemory()
    }
    responder.commitWaiting()
    sendWhatIsDue()
    limitMemory()
    return !connections.scheduled.isEmpty
  }

  func sendWhatIsDue() {
    for connection in connections.takeScheduled() where connections.contains(connection) {
      flush(connection)
      prepareForNextTurn(connection)
    }
  }

  // MARK: Reading

  private func poll() throws {
    for event in try poller.readyEvents() {
      if let connection = connections[event.descriptorNumber] {
        read(from: connection, event.readiness)
      } else {
        acceptClients()
      }
    }
  }

  private func acceptClients() {
    for _ in 0..<Self.acceptsPerTurn {
      let hasRoom = connections.count < Limit.connections
      guard let socket = listener.accept(hasRoom: hasRoom) else { return }
      let connection = Connection(socket)
      connections.add(connection)
      // Most clients have sent their request by now.
      read(from: connection, .readable)
    }
  }

  private func read(from connection: Connection, _ readiness: Readiness) {
    if !readiness.isDisjoint(with: .hungUp) { connection.stopWriting() }
    // No more is read until the lines that are here have been served, which bounds the buffer.
    if readiness.contains(.readable), !connection.hasRequests, !connection.input.hasEnded {
      Log.failure(of: .clients) { try connection.input.fill(from: connection.socket) }
      connection.hasRequests = true
      connections.noteActivity(of: connection)
    }
    connections.schedule(connection)
  }

  private func serve(_ connection: Connection) {
    let deadline = SystemClock.monotonic.milliseconds + Self.millisecondsPerTurn
    for _ in 0..<Self.requestsPerTurn {
      guard !connection.mustWait else { return }
      let line = connection.input.next()
      // A line is refused as soon as it is too long, without waiting for its end.
      let length = line?.count ?? connection.input.count
      guard length <= Limit.requestLine else { return responder.dismiss(connection, for: line) }
      guard let line else {
        connection.hasRequests = false
        return
      }
      responder.handle(line, from: connection)
      guard SystemClock.monotonic.milliseconds <= deadline else { return }
    }
  }

  // MARK: Writing

  private func flush(_ connection: Connection) {
    do {
      let tookAny = try connection.outbox.flush(to: connection.socket)
      if tookAny { connections.noteActivity(of: connection) }
    } catch {
      // The client has gone, which is its right.
      connection.stopWriting()
    }
    guard connection.outbox.isEmpty else { return }
    // One watch's snapshot may be a long read, and the next then has its turn after that.
    for watch in connection.watches where watch.isBehind && !connection.awaitsLongRead {
      responder.catchUp(watch, on: connection)
    }
  }

  /// Closes the connection, or says what is to be waited for on it.
  private func prepareForNextTurn(_ connection: Connection) {
    guard !connection.isFinished else { return close(connection) }
    setCountedInput(of: connection, to: connection.inputBytes)
    if connection.hasRequests, !connection.mustWait { connections.schedule(connection) }
    do {
      try setInterest(of: connection, to: connection.wantedInterest)
    } catch {
      Log.write(.clients, "\(error)")
      close(connection)
    }
  }

  private func close(_ connection: Connection) {
    connection.stopWriting()
    connection.stopServing()
    setCountedInput(of: connection, to: 0)
    connections.remove(connection)
    watchers.remove(connection)
    Log.failure(of: .clients) { try setInterest(of: connection, to: nil) }
  }

  private func setInterest(of connection: Connection, to wanted: Readiness?) throws {
    guard wanted != connection.interest else { return }
    switch (connection.interest, wanted) {
    case (_, nil): try poller.remove(connection.socket)
    case (nil, let wanted?): try poller.add(connection.socket, for: wanted)
    case (_, let wanted?): try poller.update(connection.socket, for: wanted)
    }
    connection.interest = wanted
  }

  // MARK: Memory

  private var bytesHeld: Int { inputBytes + Chunk.bytesHeld }

  private func setCountedInput(of connection: Connection, to bytes: Int) {
    inputBytes += bytes - connection.countedInputBytes
    connection.countedInputBytes = bytes
  }

  /// Drops stalled watchers' patches, and then the clients who hold much and were silent longest.
  private func limitMemory() {
    guard bytesHeld > Limit.clientMemory else { return }
    watchers.dropPatchesOfStalled()

    let holders = connections.all.filter { $0.bytesHeld > Self.smallHolding }
    var longestSilentFirst = holders.sorted { first, second in
      first.lastActivity < second.lastActivity
    }
    // The one that was active last may hold what it needs, so a large import or export can finish.
    let sparedBytes = longestSilentFirst.popLast()?.bytesHeld ?? 0
    for connection in longestSilentFirst where bytesHeld - sparedBytes > Limit.clientMemory {
      dropForMemory(connection)
    }
  }

  private func dropForMemory(_ connection: Connection) {
    let message = """
      Clients together hold more than \(Limit.clientMemory.asSize), \
      so the one that was silent longest is dropped.
      """
    Log.write(.clients, message)
    // In the middle of another message the reason would only garble that. And if it cannot be
    // sent, the log has it.
    if connection.outbox.isEmpty {
      _ = try? connection.socket.send(Refusal(.tooLarge, message).reply.line[...])
    }
    close(connection)
  }
}
