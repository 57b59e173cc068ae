/// A press of a button on the phone, as a server shows it. The store keeps it as a ``LateAction``.
package struct Tap: Sendable {
  /// The raw value is the whole text of the message that the button posts.
  package typealias Button = LateAction.Deed

  /// A button posts with this delay. The message can be read at once, and outlasts a weekend, where
  /// one without a delay is gone after twelve hours.
  package static let delay: Int = PhoneMessage.longestDelay

  /// The id of its message on the server.
  package let id: String
  package let button: Button
  /// When the button was pressed.
  package let at: Instant
  /// When the server drops it.
  let expires: Instant

  package init(id: String, button: Button, at: Instant, expires: Instant) {
    self.id = id
    self.button = button
    self.at = at
    self.expires = expires
  }

  /// The same tap by a clock that is that many seconds ahead.
  package func moved(by seconds: Int) -> Tap {
    Tap(id: id, button: button, at: at + seconds, expires: expires + seconds)
  }
}

extension Transaction {
  /// Queues the taps that are new, which are then applied one by one.
  mutating func receive(_ taps: [Tap]) {
    for tap in taps {
      receive(LateAction(id: tap.id, deed: tap.button, at: tap.at, expires: tap.expires))
    }
  }
}
