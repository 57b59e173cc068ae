import Core
import Posix
import Synchronization

/// Bytes on their way to clients. Watchers of one part share one chunk, which is counted once.
final class Chunk: Sendable {
  private static let total: Atomic<Int> = Atomic(0)
  /// What the allocator adds to each.
  private static let overhead: Int = 128

  let bytes: [UInt8]

  static var bytesHeld: Int { total.load(ordering: .relaxed) }

  init(_ bytes: [UInt8]) {
    self.bytes = bytes
    Self.total.add(cost, ordering: .relaxed)
  }

  deinit { Self.total.subtract(cost, ordering: .relaxed) }

  var cost: Int { bytes.capacity + Self.overhead }

  /// What closes a message: its `ref`, if it has one, the brace and the newline.
  static func ending(ref: JSON?) -> Chunk {
    ref.map { Chunk(Array(",\"ref\":".utf8) + $0.bytes + plainEnding.bytes) } ?? plainEnding
  }

  private static let plainEnding: Chunk = Chunk(Array("}\n".utf8))
}

/// One connection's queue of messages. Sending never blocks.
struct Outbox {
  private struct Message {
    let parts: [Chunk]
    /// Set for a patch, which may be dropped.
    let watch: Watch?
    let size: Int
    let cost: Int
  }

  private static let sendSize: Int = 1 << 17

  private var messages: [Message?] = []
  private var first: Int = 0
  /// How much of the first message has been sent.
  private var offset: Int = 0
  private(set) var cost: Int = 0
  private(set) var patchBytes: Int = 0
  private(set) var patchCount: Int = 0

  var isEmpty: Bool { first == messages.count }

  mutating func append(_ parts: [Chunk], patchFor watch: Watch? = nil) {
    let message = Message(
      parts: parts, watch: watch, size: parts.reduce(0) { $0 + $1.bytes.count },
      cost: parts.reduce(0) { $0 + $1.cost })
    messages.append(message)
    count(message, 1)
  }

  /// Drops the patches that have not begun to go out, and marks their watches as behind.
  mutating func dropPatches() {
    guard patchCount > 0 else { return }
    let queued = messages[first...].compactMap { $0 }
    (messages, first) = ([], 0)
    for (index, message) in queued.enumerated() {
      guard let watch = message.watch, index > 0 || offset == 0 else {
        messages.append(message)
        continue
      }
      watch.isBehind = true
      count(message, -1)
    }
  }

  /// Sends what the socket takes, and says whether it took anything.
  mutating func flush(to socket: Descriptor) throws -> Bool {
    var tookAny = false
    while !isEmpty {
      let bytes = nextBytes()
      let sent = try socket.send(bytes[...])
      tookAny = tookAny || sent > 0
      offset += sent
      while first < messages.count, let message = messages[first], offset >= message.size {
        offset -= message.size
        count(message, -1)
        messages[first] = nil
        first += 1
      }
      if sent < bytes.count { break }
    }
    if first * 2 >= messages.count {
      if isEmpty, first > 64 { messages = [] } else { messages.removeFirst(first) }
      first = 0
    }
    return tookAny
  }

  private func nextBytes() -> [UInt8] {
    var (bytes, skipped) = ([UInt8](), offset)
    bytes.reserveCapacity(min(cost, Self.sendSize))
    for case let message? in messages[first...] {
      for part in message.parts {
        bytes += part.bytes.dropFirst(skipped).prefix(Self.sendSize - bytes.count)
        skipped = max(0, skipped - part.bytes.count)
      }
      if bytes.count == Self.sendSize { break }
    }
    return bytes
  }

  private mutating func count(_ message: Message, _ sign: Int) {
    cost += sign * message.cost
    guard message.watch != nil else { return }
    patchBytes += sign * message.size
    patchCount += sign
  }
}
