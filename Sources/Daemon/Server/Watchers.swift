import Core
import Posix

/// One subscription on a connection.
final class Watch {
  /// What a watch is sent. All those with the same get the same bytes for a change.
  struct Subject: Hashable, Sendable {
    let pointer: ExactText
    let wantsPatches: Bool
  }

  let request: Request.Watch
  let subject: Subject
  /// Closes each of its messages, with its `ref`.
  let ending: Chunk
  /// Whether it has missed patches, and is owed a snapshot.
  var isBehind: Bool = false

  init(_ request: Request.Watch, ref: JSON?) {
    self.request = request
    subject = Subject(
      pointer: ExactText(request.pointer.description), wantsPatches: request.wantsPatches)
    ending = .ending(ref: ref)
  }
}

extension Request.Watch {
  /// What it is told of a change, without the ending, or `nil` if that does not concern it.
  func message(for revision: Revision) -> Chunk? {
    let message = revision.message(for: pointer, withPatch: wantsPatches, in: .vigil)
    return message.map { Chunk($0) }
  }
}

/// The connections that have watches, and the sending of patches to them.
///
/// A watcher that does not read must cost only a bounded amount. Its patches are dropped, and it
/// gets one snapshot when it reads again.
@Loop
final class Watchers {
  /// Clients that keep watching new parts must not hold up a large change for good.
  private static let passLimit = 4

  private let connections: Connections
  private var watching: [Connection] = []

  init(_ connections: Connections) {
    self.connections = connections
  }

  func add(_ watch: Watch, on connection: Connection) {
    guard connection.isWritable else { return }
    if connection.watches.isEmpty { watching.append(connection) }
    connection.watches.append(watch)
  }

  func remove(_ connection: Connection) {
    watching.removeAll { $0 === connection }
  }

  /// Writes a large change's messages on another thread, also for watches that begin meanwhile.
  func patches(for revisions: [Revision]) async -> [Patches] {
    var all = revisions.map(Patches.init)
    for position in all.indices {
      for _ in 1...Self.passLimit {
        let patches = all[position]
        let unserved = watching.flatMap(\.watches).filter { watch in !patches.has(watch.subject) }
        guard !unserved.isEmpty else { break }
        let requests = unserved.map { watch in (watch.subject, watch.request) }
        all[position] = await Thread.runIfPossible { patches.adding(requests) }
      }
    }
    return all
  }

  func publish(_ ofRevisions: [Patches]) {
    for patches in ofRevisions {
      publish(patches)
    }
  }

  /// Frees the patches that wait for watchers who cannot take them now.
  func dropPatchesOfStalled() {
    for connection in watching where connection.isStalled {
      connection.outbox.dropPatches()
    }
  }

  /// Ends every watcher's connection, so that it comes back and learns what became of the store.
  func disconnectAll() {
    for connection in watching {
      connection.stopServing()
      connections.schedule(connection)
    }
  }

  private func publish(_ prepared: Patches) {
    var patches = prepared
    for connection in watching {
      if isTooFarBehind(connection) { connection.outbox.dropPatches() }
      for watch in connection.watches where !watch.isBehind {
        guard let message = patches.message(for: watch.subject, watch.request) else { continue }
        connection.send([message, watch.ending], patchFor: watch)
        // A stalled one gets its turn when it can take more.
        if !connection.isStalled { connections.schedule(connection) }
      }
    }
  }

  private func isTooFarBehind(_ connection: Connection) -> Bool {
    guard connection.isStalled else { return false }
    let fairShare = Limit.queuedPatches / watching.count
    return connection.outbox.patchBytes > Limit.unreadPatches
      || connection.outbox.patchCount > fairShare
  }
}
