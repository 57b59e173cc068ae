import Core

/// Writes the JSON that an ntfy server takes for a message.
package struct NtfyPost {
  /// Only a button's message has this tag, so the server can leave out all else in a poll.
  package static let tapTag: String = "vigil-tap"
  /// The header of a button's request that says which message the button is on. The server does
  /// not read it. No other part of a message comes back in a poll and is hidden by the app.
  static let markHeader: String = "X-Vigil-Message"

  /// The app's alerts have no button, so their link ends with this and the time that they are for.
  fileprivate static let linkMark = "#due="

  /// Servers refuse under 10 seconds, and count that from a moment after the request arrived.
  private static let shortestDelay: Int = 11
  /// At this priority a phone makes no sound.
  private static let quietPriority: Int = 2
  private static let highPriority: Int = 4

  private let server: PhoneServer
  private let topics: NtfyTopics

  package init(server: PhoneServer, topics: NtfyTopics) {
    self.server = server
    self.topics = topics
  }

  package func json(of message: PhoneMessage, at now: Instant) -> JSON {
    let priority = message.slot == .card ? Self.quietPriority : Self.highPriority
    let buttons = message.buttons.map { json(of: $0, on: message) }
    let post: JSON = [
      "topic": topics.messages.json,
      "sequence_id": message.slot.json,
      "title": message.title.json,
      "message": message.body.json,
      "priority": priority.json,
      "actions": .array(buttons),
    ]
    guard let dueAt = message.dueAt, dueAt > now else { return post }
    return post.with("delay", Self.delay(until: dueAt, from: now))
  }

  /// An alert for the app. It is always delayed, so a poll lists it after its slot's withdrawal.
  package func json(of message: PhoneMessage, linkingTo page: PageAddress, at now: Instant) -> JSON
  {
    let dueAt = message.dueAt ?? now
    return json(of: message, at: now)
      .with("click", "\(page.url)\(Self.linkMark)\(dueAt.seconds)".json)
      .with("delay", Self.delay(until: dueAt, from: now))
  }

  /// A message that is as far ahead as a tap: it can be read at once, and replaced in place.
  package static func slot(_ sequenceID: String, in topic: String, holding text: String) -> JSON {
    [
      "topic": topic.json,
      "sequence_id": sequenceID.json,
      "message": text.json,
      "delay": tapDelay.json,
    ]
  }

  /// A length, unlike a time, is right whatever the server's clock says.
  private static func delay(until time: Instant, from now: Instant) -> JSON {
    "\(max(time - now, shortestDelay))s".json
  }

  private static var tapDelay: String { "\(Tap.delay / Day.length)d" }

  private func json(of button: Tap.Button, on message: PhoneMessage) -> JSON {
    var headers = JSONObject()
    headers["Delay"] = Self.tapDelay.json
    headers["Tags"] = Self.tapTag.json
    headers[Self.markHeader] = message.held.mark.json
    return [
      "action": "http",
      "label": button.label.json,
      "url": "\(server.url)/\(topics.taps)".json,
      "method": "POST",
      "headers": .object(headers),
      "body": button.rawValue.json,
      // The card stays, since its other button is needed next.
      "clear": (message.slot != .card).json,
    ]
  }
}

extension HeldMessage {
  /// Its digest, and then its time if it has one.
  fileprivate var mark: String {
    guard let dueAt else { return digest }
    return "\(digest) \(dueAt.seconds)"
  }

  /// One of the app's alerts. Whatever has no such link must be replaced.
  init(link: String?, in slot: PhoneSlot) {
    let fragment = link?.halves(at: "#").map { _, fragment in "#" + fragment }
    guard let seconds = fragment?.after(NtfyPost.linkMark).flatMap({ digits in Int(digits) }) else {
      self.init(slot: slot, dueAt: nil, digest: "")
      return
    }
    self = PhoneMessage.neutral(in: slot, at: Instant(seconds: seconds)).held
  }

  /// Whatever has no mark of Vigil's is a message that must be replaced.
  init(mark: String?, in slot: PhoneSlot) {
    let words = mark?.words ?? []
    guard let digest = words.first, Identifier.isWellFormed(digest) else {
      self.init(slot: slot, dueAt: nil, digest: "")
      return
    }
    let seconds = words.dropFirst().first.flatMap { Int($0) }
    self.init(slot: slot, dueAt: seconds.map { Instant(seconds: $0) }, digest: digest)
  }
}
