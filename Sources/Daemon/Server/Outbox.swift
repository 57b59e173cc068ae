import Core
import Posix

/// One connection's queue of messages. Sending never blocks.
///
/// One place in it can be reserved for a reply that is still being written. What is queued after
/// that place waits for it.
struct Outbox {
  private struct Message {
    let parts: [Chunk]
    /// Set for a patch, which may be dropped in favour of a snapshot.
    let watch: Watch?
    /// Its length on the wire.
    let size: Int
    /// The memory that it holds.
    let cost: Int

    /// A message without parts only keeps a place.
    var isReservedPlace: Bool { parts.isEmpty }

    init(_ parts: [Chunk], patchFor watch: Watch?) {
      self.parts = parts
      self.watch = watch
      size = parts.reduce(0) { size, part in size + part.bytes.count }
      cost = parts.reduce(0) { cost, part in cost + part.cost }
      for part in parts {
        part.countAsHeld()
      }
    }
  }

  /// The most that is offered to the socket in one call.
  private static let sendSize: Int = 128.kibibytes
  /// So a fast reader of a large reply holds up other clients for less than a millisecond.
  private static let sendsPerFlush: Int = 8
  /// An emptied queue that had more messages than this gives its memory back.
  private static let keptCapacity: Int = 64

  /// The memory that the queued messages hold.
  private(set) var cost: Int = 0
  private(set) var patchBytes: Int = 0
  private(set) var patchCount: Int = 0
  private(set) var hasReservedPlace: Bool = false

  /// Those before `first` have been sent, and are `nil` so that their memory is free at once.
  private var messages: [Message?] = []
  private var first: Int = 0
  /// How many bytes of the first message have been sent.
  private var sentOfFirst: Int = 0

  var isEmpty: Bool { first == messages.count }

  var hasBytesToSend: Bool {
    guard !isEmpty, let message = messages[first] else { return false }
    return !message.isReservedPlace
  }

  mutating func append(_ parts: [Chunk], patchFor watch: Watch? = nil) {
    let message = Message(parts, patchFor: watch)
    messages.append(message)
    cost += message.cost
    if watch != nil {
      patchBytes += message.size
      patchCount += 1
    }
  }

  /// Keeps the next place for ``fillReservedPlace(with:)``. There must be no such place yet.
  mutating func reservePlace() {
    append([])
    hasReservedPlace = true
  }

  /// Does nothing if the place has gone, as it has when the client hung up.
  mutating func fillReservedPlace(with parts: [Chunk]) {
    let position = messages.lastIndex { message in message?.isReservedPlace ?? false }
    guard let position else { return }
    let message = Message(parts, patchFor: nil)
    messages[position] = message
    cost += message.cost
    hasReservedPlace = false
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
    for _ in 0..<Self.sendsPerFlush where hasBytesToSend {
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
      if message.isReservedPlace { break }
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
    while hasBytesToSend, let message = messages[first], sentOfFirst >= message.size {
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
