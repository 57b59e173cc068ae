import Core

/// One encrypted document on the relay: a head, a table or an outbox.
///
/// A message is too short for most, so a letter is cut into pieces. Piece 2 of `head` has the
/// sequence id `head-2`, and its text is the number of pieces, a space, and its part of the letter.
package struct Letter: Sendable {
  package static let head = "head"
  package static let outboxPrefix = "outbox-"
  /// A message may have 4,095 bytes.
  fileprivate static let pieceSize = 4000

  package let name: String
  /// In base64.
  package let text: String

  package init(name: String, text: String) {
    self.name = name
    self.text = text
  }

  package var pieces: [(slot: String, message: String)] {
    let bytes = Array(text.utf8)
    let starts = Array(stride(from: 0, to: bytes.count, by: Self.pieceSize))
    return starts.enumerated().map { position, start in
      let part = String(decoding: bytes[start...].prefix(Self.pieceSize), as: UTF8.self)
      return ("\(name)-\(position)", "\(starts.count) \(part)")
    }
  }
}

/// Puts letters together from a poll. Whether one is genuine shows only when it is decrypted.
package struct LetterPoll: NtfyPoll {
  /// Whoever knows a topic can fill it.
  private static let slotLimit = 2000
  private static let messageLimit = Letter.pieceSize + 10

  /// The latest text in each slot.
  private var messages: [String: String] = [:]

  package init() {}

  package mutating func read(_ event: NtfyEvent) {
    guard let slot = event.sequenceID else { return }
    if event.isDeletion { messages[slot] = nil }
    guard event.isMessage, let text = event.json["message"].string,
      text.utf8.count <= Self.messageLimit, messages.count < Self.slotLimit
    else { return }
    messages[slot] = text
  }

  package var slots: [String] { messages.keys.sorted() }

  package var outboxes: [Letter] {
    let firstPiece = "-0"
    let firsts = slots.filter { slot in
      slot.hasPrefix(Letter.outboxPrefix) && slot.hasSuffix(firstPiece)
    }
    return firsts.compactMap { slot in self[String(slot.dropLast(firstPiece.count))] }
  }

  /// `nil` if a piece is missing.
  package subscript(name: String) -> Letter? {
    guard let count = piece(0, of: name).flatMap({ first in Int(first.before) }),
      (1...Limit.letterPieces).contains(count)
    else { return nil }
    let parts = (0..<count).compactMap { position in piece(position, of: name)?.after }
    return parts.count == count ? Letter(name: name, text: parts.joined()) : nil
  }

  private func piece(_ position: Int, of name: String) -> (before: String, after: String)? {
    messages["\(name)-\(position)"]?.halves(at: " ")
  }
}

/// Reads the app's alerts and its mailbox from one poll of both topics.
package struct AppPoll: NtfyPoll {
  private let alertTopic: String
  package private(set) var alerts = SlotPoll(isForApp: true)
  package private(set) var mail = LetterPoll()

  package init(alertTopic: String) {
    self.alertTopic = alertTopic
  }

  package mutating func read(_ event: NtfyEvent) {
    if event.json["topic"].string == alertTopic {
      alerts.read(event)
    } else {
      mail.read(event)
    }
  }
}
