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

  /// The memory that all chunks hold together.
  static var bytesHeld: Int { totalCost.load(ordering: .relaxed) }

  let bytes: [UInt8]

  init(_ bytes: [UInt8]) {
    self.bytes = bytes
    Self.totalCost.add(cost, ordering: .relaxed)
  }

  /// The beginning of a message, which an `ending` must follow.
  convenience init(_ object: OpenObject) {
    self.init(object.bytes)
  }

  deinit {
    Self.totalCost.subtract(cost, ordering: .relaxed)
  }

  /// The memory that it holds.
  var cost: Int { bytes.capacity + Self.overhead }

  /// What closes a message to a request with this `ref`.
  static func ending(ref: JSON?) -> Chunk {
    ref == nil ? plainEnding : Chunk(OpenObject.ending(ref: ref))
  }
}
