import Core

/// All that the live screen is drawn from, besides the time and the terminal's size.
struct LiveState {
  /// News from the daemon.
  enum Update: Sendable {
    case fetched(Today, rev: Int)
    case unavailable(reason: String)
    /// What came of a key, and the store's revision just after it, unless the daemon is away.
    case answered(String, rev: Int?)
  }

  /// `nil` until the first fetch, and while the daemon is away.
  private(set) var today: Today?
  private(set) var reasonForNoDay: String = "Connecting…"
  private(set) var message: String?
  private var rev: Int = 0
  private var revOfMessage: Int = 0

  mutating func apply(_ update: Update) {
    switch update {
    case .fetched(let today, let rev):
      self.today = today
      self.rev = rev
    case .unavailable(let reason):
      today = nil
      reasonForNoDay = reason
      message = nil
      revOfMessage = 0
    case .answered(let text, let revOfAnswer):
      message = text
      // Changes from before the key may not have been fetched yet. They must not clear the message.
      revOfMessage = revOfAnswer ?? rev
    }
    // After a later change, "u takes it back" would be about something else.
    if rev > revOfMessage { message = nil }
  }
}
