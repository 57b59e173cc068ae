import Core
import Posix

/// Writes long replies on other threads, so that they hold up no other client and no alert.
///
/// The reply's place in the connection's outbox is kept for it, and the connection's further
/// requests wait. So its messages keep their order, whichever thread wrote them. A thread lasts for
/// one read, so an idle daemon has none.
@Loop
final class ReadThreads {
  /// For all reads together. A read that would pass it is done at once, so that it need not wait.
  private static let fetchedBytesLimit: Int = 64.mebibytes
  /// Writing a reply takes several times its size. Beyond this, that is worth giving back.
  private static let largeReply: Int = 1.mebibytes

  private let connections: Connections
  private var waiting: [(read: Read, connection: Connection)] = []
  private var running: [ObjectIdentifier: Read] = [:]
  private var hasMemoryToGiveBack: Bool = false

  init(_ connections: Connections) {
    self.connections = connections
  }

  /// Sends a read's message as the connection's next, or else its refusal.
  func answer(_ read: Read, on connection: Connection) {
    // Nobody would get the reply.
    guard connection.isWritable else { return }
    guard !read.isQuick, fetchedBytes + read.fetchedBytes <= Self.fetchedBytesLimit else {
      return connection.send(read.messageOrRefusal())
    }
    connection.outbox.reservePlace()
    waiting.append((read, connection))
    startWaitingReads()
  }

  private var fetchedBytes: Int {
    let reads = waiting.map(\.read) + running.values
    return reads.map(\.fetchedBytes).reduce(0, +)
  }

  private func startWaitingReads() {
    // The read of a client that has hung up would keep its socket open.
    waiting.removeAll { _, connection in !connection.isWritable }
    while running.count < Limit.longReads, !waiting.isEmpty {
      let (read, connection) = waiting.removeFirst()
      running[ObjectIdentifier(connection)] = read
      Loop.task { [self] in
        deliver(await Thread.runIfPossible { read.messageOrRefusal() }, to: connection)
        running[ObjectIdentifier(connection)] = nil
        startWaitingReads()
        try giveMemoryBackIfIdle()
      }
    }
  }

  private func deliver(_ message: [Chunk], to connection: Connection) {
    connection.outbox.fillReservedPlace(with: message)
    // It was waiting for the daemon, which must not count as its silence.
    connections.noteActivity(of: connection)
    connections.schedule(connection)
    if message.contains(where: { $0.bytes.count > Self.largeReply }) { hasMemoryToGiveBack = true }
  }

  private func giveMemoryBackIfIdle() throws {
    guard hasMemoryToGiveBack, running.isEmpty else { return }
    hasMemoryToGiveBack = false
    try Thread.detach { Allocator.trim() }
  }
}
