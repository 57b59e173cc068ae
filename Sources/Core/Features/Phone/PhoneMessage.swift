/// The place of a message on the server, where a new one replaces the old. The raw value is its
/// sequence id there.
package enum PhoneSlot: Hashable, Sendable {
  case alert
  /// Reminders take turns, so that scheduling tomorrow's does not take today's off the phone.
  case evenReminder
  case oddReminder
  case card
  /// For the app: whatever reminders and to-dos are due at that time.
  case ring(at: Instant)

  /// The slots of a pairing with buttons.
  package static let named: [PhoneSlot] = [.alert, .evenReminder, .oddReminder, .card]

  package var isRing: Bool {
    if case .ring = self { true } else { false }
  }
}

extension PhoneSlot: RawRepresentable, Coded {
  private static let ringPrefix = "at-"

  package static var schema: JSON { String.schema }
  package var json: JSON { rawValue.json }

  package var rawValue: String {
    switch self {
    case .alert: "goal"
    case .evenReminder: "reminder-even"
    case .oddReminder: "reminder-odd"
    case .card: "card"
    case .ring(let time): Self.ringPrefix + String(time.seconds)
    }
  }

  package init?(rawValue: String) {
    let seconds = rawValue.after(Self.ringPrefix).flatMap { digits in Int(digits) }
    let candidates =
      seconds.map { time in [PhoneSlot.ring(at: Instant(seconds: time))] } ?? Self.named
    guard let slot = candidates.first(where: { slot in slot.rawValue == rawValue }) else {
      return nil
    }
    self = slot
  }

  package init(json: JSON) throws {
    guard let slot = json.string.flatMap(Self.init(rawValue:)) else { throw json.isNot("a slot") }
    self = slot
  }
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
  /// only the newest message's buttons work. The app's alerts have none.
  package var buttons: [Tap.Button] = [.start, .finish]

  /// An alert for the app. The server can read it, so it says nothing of fasts or to-dos.
  ///
  /// The page has the same words, in `App/src/phone/alerts.ts`.
  package static func neutral(in slot: PhoneSlot, at time: Instant) -> PhoneMessage {
    let body = slot == .alert ? "Time is up." : "You have a reminder."
    return PhoneMessage(slot: slot, title: "Vigil", body: body, dueAt: time, buttons: [])
  }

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
