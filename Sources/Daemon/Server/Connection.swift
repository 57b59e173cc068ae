import CLinux
import Core
import Posix

/// One subscription on a connection.
final class Watch {
  let request: Request.Watch
  let ending: Chunk
  /// The same for watches that get the same lines.
  let audience: ExactText
  /// Whether it has missed patches, and is owed a snapshot.
  var isBehind: Bool = false

  init(_ request: Request.Watch, ref: JSON?) {
    self.request = request
    ending = .ending(ref: ref)
    audience = ExactText((request.wantsPatches ? "+" : "-") + request.pointer.description)
  }
}

/// One client.
final class Connection {
  /// With this much unread, a client's further requests wait.
  static let replyBacklog: Int = 16 << 20
  /// With this much unread, its patches give way to a snapshot.
  static let patchBacklog: Int = 4 << 20
  static let watchLimit: Int = 256

  let socket: Descriptor
  var input: LineBuffer = LineBuffer()
  var outbox: Outbox = Outbox()
  var watches: [Watch] = []
  /// The parts of an import so far, or why one of them was refused.
  var staged: Result<(rows: [any Row], bytes: Int), Refusal> = .success(([], 0))
  /// Whether whole lines may be waiting in `input`.
  var hasRequests: Bool = false
  /// Whether the client can no longer be written to. What it sent is still carried out.
  var isDeaf: Bool = false
  /// What the poller reports for it, or `nil` if it is not registered.
  var interest: UInt32?
  /// The turn in which it last sent or took anything.
  var lastActive: Int = 0
  /// Its `inputBytes` as the server last counted them.
  var countedBytes: Int = 0
  var isQueued: Bool = false

  init(_ socket: Descriptor) { self.socket = socket }

  var inputBytes: Int { input.capacity + ((try? staged.get().bytes) ?? 0) }
  var isBackedUp: Bool { outbox.cost > Self.replyBacklog }
  /// Whether its socket was full when it was last written to.
  var isStalled: Bool { (interest ?? 0) & Readiness.writable.rawValue != 0 }
  var isFinished: Bool { input.hasEnded && !hasRequests && outbox.isEmpty && watches.isEmpty }

  var wantedInterest: UInt32? {
    let reads = !input.hasEnded && !(hasRequests && isBackedUp)
    // A peer that has hung up is always reported, which would spin the loop while nothing is wanted from it.
    if isDeaf, !reads { return nil }
    return (reads ? Readiness.readable.rawValue : 0)
      | (outbox.isEmpty ? 0 : Readiness.writable.rawValue)
  }

  /// Queues a reply, given as a whole JSON object.
  func reply(_ object: consuming [UInt8], ref: JSON?) {
    object.removeLast()
    send([Chunk(object), .ending(ref: ref)])
  }

  func send(_ parts: [Chunk], patchFor watch: Watch? = nil) {
    if !isDeaf { outbox.append(parts, patchFor: watch) }
  }

  func goDeaf() { (isDeaf, outbox, watches) = (true, Outbox(), []) }

  /// Gives the reason, reads nothing more, and lets the connection close.
  func dismiss(_ refusal: Refusal) {
    input.abandon()
    (hasRequests, watches, staged) = (false, [], .success(([], 0)))
    reply(refusal.reply.bytes, ref: nil)
  }
}
