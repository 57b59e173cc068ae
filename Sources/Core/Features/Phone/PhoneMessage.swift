/// The place of a message on the server, where a new one replaces the old. The raw value is its
/// sequence id there.
package enum PhoneSlot: String, Coded, CaseIterable {
  case alert = "goal"
  /// Reminders take turns, so that scheduling tomorrow's does not take today's off the phone.
  case evenReminder = "reminder-even"
  case oddReminder = "reminder-odd"
  case card
}

/// A message for the phone. Its words are Vigil's own, and name only the fast's times and goal.
package struct PhoneMessage: Equatable, Sendable {
  /// The furthest ahead that a server takes a message.
  package static let longestDelay: Int = 3 * Day.length

  package let slot: PhoneSlot
  package let title: String
  package let body: String
  /// When the server is to deliver it. The card has no time, and goes at once.
  package let dueAt: Instant?

  /// Every message has both: nothing can replace it while this machine sleeps, and on an iPhone
  /// only the newest message's buttons work.
  package var buttons: [Tap.Button] { [.start, .finish] }

  /// What is remembered of it once it has been sent.
  package var held: HeldMessage {
    let digest = Identifier.derived(from: "\(title)\n\(body)\n\(buttons.json)")
    return HeldMessage(slot: slot, dueAt: dueAt, digest: digest)
  }
}

/// A message that the server has. Each message carries this, so a poll shows which one it is.
package struct HeldMessage: Fielded, Equatable {
  package static let blank: HeldMessage = HeldMessage(slot: .card, dueAt: nil, digest: "")
  package static let fields: [Field<HeldMessage>] = [
    Field("slot", \.slot, required: true),
    Field("dueAt", \.dueAt, sparse: true),
    Field("digest", \.digest),
  ]

  package private(set) var slot: PhoneSlot
  package private(set) var dueAt: Instant?
  /// Stands for its words and buttons. It is empty for one that must be replaced, whatever it says.
  package private(set) var digest: String

  package init(slot: PhoneSlot, dueAt: Instant?, digest: String) {
    self.slot = slot
    self.dueAt = dueAt
    self.digest = digest
  }

  func isWaiting(at now: Instant) -> Bool {
    guard let dueAt else { return false }
    return dueAt > now
  }
}
