import Core

/// One line of a poll, or the reply to a post.
package struct NtfyEvent: Sendable {
  private static let idLimit: Int = 64

  package let id: String
  /// When it is delivered, by the server's clock.
  let time: Instant
  let json: JSON

  /// `nil` for what no ntfy server would say.
  package init?(_ text: ArraySlice<UInt8>) {
    guard let json = try? JSON(parsing: text), json["event"].string != nil,
      let id = json["id"].string, id.utf8.count <= Self.idLimit, let seconds = json["time"].int
    else { return nil }
    self.id = id
    self.json = json
    time = Instant(seconds: seconds)
  }

  package var sequenceID: String? { json["sequence_id"].string }
  package var isMessage: Bool { json["event"] == "message" }
  var isDeletion: Bool { json["event"] == "message_delete" }
}

/// Takes in a poll's events one by one, oldest first, and keeps only what it needs of them.
package protocol NtfyPoll: Sendable {
  mutating func read(_ event: NtfyEvent)
}

/// Finds the new taps in a poll of their topic. All else there is passed over.
package struct TapPoll: NtfyPoll {
  private let isKnown: @Sendable (_ id: String) -> Bool
  /// With their times by the server's clock.
  private var found: [Tap] = []

  package init(isKnown: @escaping @Sendable (_ id: String) -> Bool) {
    self.isKnown = isKnown
  }

  package mutating func read(_ event: NtfyEvent) {
    let tags = event.json["tags"].array ?? []
    guard found.count < Sighting.tapLimit, event.isMessage, tags.contains(NtfyPost.tapTag.json),
      let button = event.json["message"].string.flatMap(Tap.Button.init), !isKnown(event.id)
    else { return }
    let expires = event.json["expires"].int.map { Instant(seconds: $0) } ?? event.time
    found.append(Tap(id: event.id, button: button, at: event.time - Tap.delay, expires: expires))
  }

  /// `serverLead` is how many seconds the server's clock is ahead.
  package func taps(serverLead: Int) -> [Tap] {
    found.map { $0.moved(by: -serverLead) }
  }
}

/// Finds what each slot holds in a poll of the phone's topic, which also lists what was replaced.
package struct SlotPoll: NtfyPoll {
  /// Whoever knows the topic can fill it with rings.
  private static let slotLimit = 100

  private let isForApp: Bool
  /// The last two messages of each slot since it was last emptied.
  private var latest: [PhoneSlot: [NtfyEvent]] = [:]

  package init(isForApp: Bool = false) {
    self.isForApp = isForApp
  }

  package mutating func read(_ event: NtfyEvent) {
    guard let slot = event.sequenceID.flatMap(PhoneSlot.init) else { return }
    if event.isDeletion { latest[slot] = nil }
    guard event.isMessage, !slot.isRing || (isForApp && latest.count < Self.slotLimit) else {
      return
    }
    latest[slot] = latest[slot, default: []].suffix(1) + [event]
  }

  package func held(at now: Instant, serverLead: Int) -> [HeldMessage] {
    latest.compactMap { slot, events in
      guard let last = events.last else { return nil }
      let mark = last.json["actions"].array?.first?["headers"][NtfyPost.markHeader].string
      let message =
        isForApp
        ? HeldMessage(link: last.json["click"].string, in: slot) : HeldMessage(mark: mark, in: slot)

      let deliveries = events.map { $0.time - serverLead }.filter { $0 > now }
      guard let delivery = deliveries.last else { return message }
      // A request that a suspend held up has its delay counted from too late.
      let isOnTime = abs(delivery - (message.dueAt ?? now)) <= Limit.clockDifference
      let isSound = isOnTime && deliveries.count == 1
      return isSound ? message : HeldMessage(slot: slot, dueAt: delivery, digest: "")
    }
  }
}

/// Lists the messages that have one sequence id.
package struct SequencePoll: NtfyPoll {
  /// Two are enough to show that the second did not replace the first.
  private static let limit: Int = 2

  private let sequenceID: String
  package private(set) var ids: [String] = []

  package init(sequenceID: String) {
    self.sequenceID = sequenceID
  }

  package mutating func read(_ event: NtfyEvent) {
    guard event.isMessage, event.sequenceID == sequenceID else { return }
    ids = ids.suffix(Self.limit - 1) + [event.id]
  }
}
