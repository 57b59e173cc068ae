import Core
import Posix

/// One client: what it has sent, what it is owed, and what it watches.
final class Connection {
  let socket: Descriptor
  var input: LineBuffer = LineBuffer()
  var outbox: Outbox = Outbox()
  var watches: [Watch] = []
  var stagedImport: StagedImport = StagedImport()
  /// Whether whole lines may be waiting in `input`.
  var hasRequests: Bool = false
  /// How many of its changes have yet to be answered.
  var pendingChanges = 0
  /// Whether its next request waits for the ``Worker``.
  var isHeld = false
  /// False once the client has hung up. What it sent before that is still carried out.
  private(set) var isWritable: Bool = true

  // The server's own notes on it.

  /// What the poller reports for it, or `nil` if it is not registered.
  var interest: Readiness?
  /// The higher this is, the later it last sent or took anything.
  var lastActivity: Int = 0
  /// Its `inputBytes` when they were last added to the total.
  var countedInputBytes: Int = 0
  /// Whether it is on the list for the next turn.
  var isScheduled: Bool = false

  init(_ socket: Descriptor) {
    self.socket = socket
  }

  /// The memory that its requests hold.
  var inputBytes: Int { input.capacity + stagedImport.byteCount }
  /// The memory that it holds in all.
  var bytesHeld: Int { inputBytes + outbox.cost }
  /// Whether another thread is writing its next reply.
  var awaitsLongRead: Bool { outbox.hasReservedPlace }
  /// Whether its socket was full when it was last written to.
  private var isSocketFull: Bool { interest?.contains(.writable) ?? false }
  /// Whether its further requests are left unserved for now.
  var mustWait: Bool { isHeld || awaitsLongRead || outbox.cost > Limit.unreadReplies }
  /// Whether a new message to it could not go out now.
  var isStalled: Bool { awaitsLongRead || isSocketFull }
  /// Whether nothing more can come from it or go to it.
  var isFinished: Bool {
    let isOwedSomething = pendingChanges > 0 || !outbox.isEmpty || !watches.isEmpty
    return input.hasEnded && !hasRequests && !isOwedSomething
  }

  /// What the poller should report for it, or `nil` for nothing at all.
  var wantedInterest: Readiness? {
    var wanted: Readiness = []
    let hasWaitingRequests = hasRequests && mustWait
    if !input.hasEnded, !hasWaitingRequests { wanted.insert(.readable) }
    if outbox.hasBytesToSend { wanted.insert(.writable) }
    // A peer that has hung up is always reported, which would keep the loop spinning.
    if !isWritable, !wanted.contains(.readable) { return nil }
    return wanted
  }

  /// Queues a message, whose last part must be an ending.
  func send(_ parts: [Chunk], patchFor watch: Watch? = nil) {
    if isWritable { outbox.append(parts, patchFor: watch) }
  }

  /// Queues a reply with the `ref` of its request.
  func reply(_ reply: OpenObject, ref: JSON?) {
    send([Chunk(reply), .ending(ref: ref)])
  }

  func refuse(_ refusal: Refusal, ref: JSON?) {
    send(Chunk.message(refusing: refusal, ref: ref))
  }

  /// Drops all that it is owed, now and later.
  func stopWriting() {
    isWritable = false
    outbox = Outbox()
    watches = []
  }

  /// Drops its requests and watches. It closes once its outbox has gone out.
  func stopServing() {
    input.abandon()
    hasRequests = false
    watches = []
    stagedImport = StagedImport()
  }
}
