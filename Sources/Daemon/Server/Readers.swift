import Core
import Posix

/// A reply that has yet to be written, from values that no later change can touch.
struct Read: Sendable {
  /// Whether it is known to take less time than starting a thread is worth.
  var isQuick: Bool = false
  /// Gives the whole message, with its ending.
  let message: @Sendable () throws -> [Chunk]
}

/// Writes long replies on other threads, so that they hold up no other client and no alert.
///
/// The reply's place in the connection's outbox is kept for it, and the connection's further
/// requests wait. So a client sees the same messages in the same order, whichever thread wrote them.
/// A thread lasts for one read, so an idle daemon has none.
@Loop
final class Readers {
  private struct Job {
    let read: Read
    let ref: JSON?
    let connection: Connection
  }

  /// More than one, so that a short read need not wait for an export. But each may hold a copy of
  /// much of the store.
  private static let threadLimit: Int = 4

  private let connections: Connections
  private var waiting: [Job] = []
  private var threadCount: Int = 0

  init(_ connections: Connections) {
    self.connections = connections
  }

  /// Sends a read's message as the connection's next, or else its refusal with this `ref`.
  func answer(_ read: Read, ref: JSON?, on connection: Connection) {
    // Nobody would get the reply.
    guard connection.isWritable else { return }
    guard !read.isQuick else {
      return connection.send(Self.message(from: Result(catching: read.message), ref: ref))
    }
    connection.outbox.reservePlace()
    waiting.append(Job(read: read, ref: ref, connection: connection))
    startWaitingJobs()
  }

  private func startWaitingJobs() {
    waiting.removeAll { job in !job.connection.isWritable }
    while threadCount < Self.threadLimit, !waiting.isEmpty {
      let job = waiting.removeFirst()
      threadCount += 1
      Loop.task { [self] in await run(job) }
    }
  }

  private func run(_ job: Job) async {
    let result: Result<[Chunk], any Error>
    do {
      result = .success(try await Thread.run(job.read.message))
    } catch {
      result = .failure(error)
    }
    job.connection.outbox.fillReservedPlace(with: Self.message(from: result, ref: job.ref))
    // It was waiting for the daemon, which must not count as its silence.
    connections.noteActivity(of: job.connection)
    connections.schedule(job.connection)
    threadCount -= 1
    startWaitingJobs()
  }

  private static func message(from result: Result<[Chunk], any Error>, ref: JSON?) -> [Chunk] {
    switch result {
    case .success(let message): message
    case .failure(let error): [Chunk(OpenObject(Refusal(error).reply)), .ending(ref: ref)]
    }
  }
}
