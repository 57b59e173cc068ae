import Posix
import Synchronization

/// Has one large change at a time done away from the event loop.
///
/// Meanwhile the loop answers reads from the last committed state. A connection that asks for more
/// is held, and is served when the work has ended.
@Loop
final class Worker {
  /// Values that take long to free. The lock lets another thread be the last to hold them.
  private final class Discarded: Sendable {
    let values = Mutex<[any Sendable]>([])
  }

  private(set) var isBusy = false

  private let connections: Connections
  private var held: [Connection] = []
  private var discarded: Discarded?

  init(_ connections: Connections) {
    self.connections = connections
  }

  /// Is busy until `work` returns. It must not be busy yet.
  func run(_ work: @escaping @Loop () async -> Void) {
    isBusy = true
    Loop.task { [self] in
      await work()
      isBusy = false
      for connection in exchange(&held, with: []) {
        connection.isHeld = false
        // It was waiting for the daemon, which must not count as its silence.
        connections.noteActivity(of: connection)
        connections.schedule(connection)
      }
    }
  }

  /// Leaves a connection's requests unserved until the work has ended.
  func hold(_ connection: Connection) {
    connection.isHeld = true
    held.append(connection)
  }

  /// Keeps a value for ``freeDiscarded()``. Freeing 100,000 records takes a tenth of a second.
  func discard(_ value: some Sendable) {
    let discarded = self.discarded ?? Discarded()
    discarded.values.withLock { values in values.append(value) }
    self.discarded = discarded
  }

  /// Frees what was discarded on another thread, and gives the memory back.
  ///
  /// This is for the end of a turn, when hooks and cancelled effects have let go of it too.
  func freeDiscarded() {
    guard let discarded = discarded.take() else { return }
    Log.failure(of: .loop) {
      try Thread.detach {
        discarded.values.withLock { values in values = [] }
        Allocator.trim()
      }
    }
  }
}

extension Thread {
  /// Runs work on a thread of its own. If none can be started, it is better to keep others waiting.
  static func runIfPossible<Value: Sendable>(_ work: @escaping @Sendable () -> Value) async -> Value
  {
    do {
      return try await run(work)
    } catch {
      Log.write(.loop, "\(error)")
      return work()
    }
  }
}
