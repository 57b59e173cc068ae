import Core
import Posix

/// A reply that has yet to be written, from values that no later change can touch.
struct Read: Sendable {
  /// Whether it is known to take less time than starting a thread is worth.
  var isQuick: Bool = false
  /// The size of the rows that it has fetched from the log.
  var fetchedBytes: Int = 0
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

  /// For all jobs together. A read that would pass it is done at once, so that it need not wait.
  private static let fetchedBytesLimit: Int = 64.mebibytes

  private let connections: Connections
  private var waiting: [Job] = []
  private var threadCount: Int = 0
  private var fetchedBytes: Int = 0

  init(_ connections: Connections) {
    self.connections = connections
  }

  /// Sends a read's message as the connection's next, or else its refusal with this `ref`.
  func answer(_ read: Read, ref: JSON?, on connection: Connection) {
    // Nobody would get the reply.
    guard connection.isWritable else { return }
    guard !read.isQuick, fetchedBytes + read.fetchedBytes <= Self.fetchedBytesLimit else {
      return connection.send(Self.message(from: Result(catching: read.message), ref: ref))
    }
    connection.outbox.reservePlace()
    fetchedBytes += read.fetchedBytes
    waiting.append(Job(read: read, ref: ref, connection: connection))
    startWaitingJobs()
  }

  private func startWaitingJobs() {
    while threadCount < Limit.longReads, !waiting.isEmpty {
      let job = waiting.removeFirst()
      threadCount += 1
      Loop.task { [self] in await run(job) }
    }
  }

  private func run(_ job: Job) async {
    defer {
      fetchedBytes -= job.read.fetchedBytes
      threadCount -= 1
      startWaitingJobs()
    }
    // The client may have hung up while the job waited.
    guard job.connection.isWritable else { return }

    let result: Result<[Chunk], any Error>
    do {
      result = .success(try await Thread.run { [read = job.read] in try Self.write(read) })
    } catch {
      result = .failure(error)
    }
    job.connection.outbox.fillReservedPlace(with: Self.message(from: result, ref: job.ref))
    // It was waiting for the daemon, which must not count as its silence.
    connections.noteActivity(of: job.connection)
    connections.schedule(job.connection)
  }

  private nonisolated static func write(_ read: Read) throws -> [Chunk] {
    let message = try read.message()
    // Writing a large reply takes several times its size, which the allocator would hold on to.
    if message.contains(where: { part in part.bytes.count > 1.mebibytes }) { Allocator.trim() }
    return message
  }

  private static func message(from result: Result<[Chunk], any Error>, ref: JSON?) -> [Chunk] {
    switch result {
    case .success(let message): message
    case .failure(let error): [Chunk(OpenObject(Refusal(error).reply)), .ending(ref: ref)]
    }
  }
}
