import Core
import Synchronization

/// Bytes on their way to clients. A message is a list of these.
///
/// The watchers of one part share one chunk for a patch, so its memory is held and counted once.
final class Chunk: Sendable {
  /// What the allocator adds to each.
  private static let overhead: Int = 128
  private static let totalCost: Atomic<Int> = Atomic(0)
  private static let plainEnding: Chunk = Chunk(OpenObject.ending(ref: nil))

  /// The memory of all chunks that have been queued. One that is still being written is nobody's.
  static var bytesHeld: Int { totalCost.load(ordering: .relaxed) }

  let bytes: [UInt8]
  private let isCounted: Atomic<Bool> = Atomic(false)

  init(_ bytes: [UInt8]) {
    self.bytes = bytes
  }

  /// The beginning of a message, which an `ending` must follow.
  convenience init(_ object: OpenObject) {
    self.init(object.bytes)
  }

  deinit {
    if isCounted.load(ordering: .relaxed) { Self.totalCost.subtract(cost, ordering: .relaxed) }
  }

  /// Adds it to ``bytesHeld``, once however many queues it is put in.
  func countAsHeld() {
    guard !isCounted.load(ordering: .relaxed) else { return }
    isCounted.store(true, ordering: .relaxed)
    Self.totalCost.add(cost, ordering: .relaxed)
  }

  /// The memory that it holds.
  var cost: Int { bytes.capacity + Self.overhead }

  static func message(refusing refusal: Refusal, ref: JSON?) -> [Chunk] {
    [Chunk(OpenObject(refusal.reply)), .ending(ref: ref)]
  }

  /// What closes a message to a request with this `ref`.
  static func ending(ref: JSON?) -> Chunk {
    ref == nil ? plainEnding : Chunk(OpenObject.ending(ref: ref))
  }
}
