import Core

/// One subscription on a connection.
final class Watch {
  /// What a watch is sent. All those with the same get the same bytes for a change.
  struct Subject: Hashable {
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

  func publish(_ revisions: [Revision]) {
    guard !watching.isEmpty else { return }
    for revision in revisions {
      publish(revision)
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

  private func publish(_ revision: Revision) {
    var messages = MessageCache(revision: revision)
    for connection in watching {
      if isTooFarBehind(connection) { connection.outbox.dropPatches() }
      for watch in connection.watches where !watch.isBehind {
        guard let message = messages.message(for: watch) else { continue }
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

/// Writes the message about one revision once for each subject, however many watch it.
private struct MessageCache {
  let revision: Revision
  /// A `nil` value says that the revision does not concern that subject.
  var messages: [Watch.Subject: Chunk?] = [:]

  mutating func message(for watch: Watch) -> Chunk? {
    if let known = messages[watch.subject] { return known }
    let message = watch.request.message(for: revision)
    messages.updateValue(message, forKey: watch.subject)
    return message
  }
}
