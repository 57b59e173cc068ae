import Core
import Posix

/// One connection's queue of messages. Sending never blocks.
struct Outbox {
  private struct Message {
    let parts: [Chunk]
    /// Set for a patch, which may be dropped in favour of a snapshot.
    let watch: Watch?
    /// Its length on the wire.
    let size: Int
    /// The memory that it holds.
    let cost: Int

    init(_ parts: [Chunk], patchFor watch: Watch?) {
      self.parts = parts
      self.watch = watch
      size = parts.reduce(0) { size, part in size + part.bytes.count }
      cost = parts.reduce(0) { cost, part in cost + part.cost }
    }
  }

  /// The most that is offered to the socket in one call.
  private static let sendSize: Int = 128.kibibytes
  /// An emptied queue that had more messages than this gives its memory back.
  private static let keptCapacity: Int = 64

  /// The memory that the queued messages hold.
  private(set) var cost: Int = 0
  private(set) var patchBytes: Int = 0
  private(set) var patchCount: Int = 0

  /// Those before `first` have been sent, and are `nil` so that their memory is free at once.
  private var messages: [Message?] = []
  private var first: Int = 0
  /// How many bytes of the first message have been sent.
  private var sentOfFirst: Int = 0

  var isEmpty: Bool { first == messages.count }

  mutating func append(_ parts: [Chunk], patchFor watch: Watch? = nil) {
    let message = Message(parts, patchFor: watch)
    messages.append(message)
    cost += message.cost
    if watch != nil {
      patchBytes += message.size
      patchCount += 1
    }
  }

  /// Drops the patches that have not begun to go out, and marks their watches as behind.
  mutating func dropPatches() {
    guard patchCount > 0 else { return }
    let queued = messages[first...].compactMap { $0 }
    messages = []
    first = 0
    for (position, message) in queued.enumerated() {
      let hasBegun = position == 0 && sentOfFirst > 0
      if let watch = message.watch, !hasBegun {
        watch.isBehind = true
        discount(message)
      } else {
        messages.append(message)
      }
    }
  }

  /// Sends what the socket takes, and says whether it took anything.
  mutating func flush(to socket: Descriptor) throws -> Bool {
    var tookAny = false
    while !isEmpty {
      let bytes = nextBytes()
      let sent = try socket.send(bytes[...])
      if sent > 0 { tookAny = true }
      advance(by: sent)
      let isSocketFull = sent < bytes.count
      if isSocketFull { break }
    }
    compact()
    return tookAny
  }

  /// The unsent bytes of as many messages as fit one call.
  private func nextBytes() -> [UInt8] {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(min(cost, Self.sendSize))
    var toSkip = sentOfFirst
    for case let message? in messages[first...] {
      for part in message.parts {
        let room = Self.sendSize - bytes.count
        bytes += part.bytes.dropFirst(toSkip).prefix(room)
        toSkip = max(0, toSkip - part.bytes.count)
      }
      if bytes.count == Self.sendSize { break }
    }
    return bytes
  }

  private mutating func advance(by sent: Int) {
    sentOfFirst += sent
    while !isEmpty, let message = messages[first], sentOfFirst >= message.size {
      sentOfFirst -= message.size
      discount(message)
      messages[first] = nil
      first += 1
    }
  }

  /// Removes the places of sent messages, once they are half of all. So each is moved only once.
  private mutating func compact() {
    guard first * 2 >= messages.count else { return }
    if isEmpty, first > Self.keptCapacity {
      messages = []
    } else {
      messages.removeFirst(first)
    }
    first = 0
  }

  private mutating func discount(_ message: Message) {
    cost -= message.cost
    if message.watch != nil {
      patchBytes -= message.size
      patchCount -= 1
    }
  }
}
