import Core

/// All that the live screen is drawn from, besides the time and the terminal's size.
struct LiveState {
  /// News from the daemon.
  enum Update: Sendable {
    case fetched(Overview, rev: Int)
    case unavailable(reason: String)
    /// What came of a key, and the store's revision just after it, unless the daemon is away.
    case answered(String, rev: Int?)
  }

  /// `nil` until the first fetch, and while the daemon is away.
  private(set) var overview: Overview?
  private(set) var reasonForNoOverview: String = "Connecting…"
  private(set) var message: String?
  private var rev: Int = 0
  private var revOfMessage: Int = 0

  mutating func apply(_ update: Update) {
    switch update {
    case .fetched(let overview, let rev):
      self.overview = overview
      self.rev = rev
    case .unavailable(let reason):
      overview = nil
      reasonForNoOverview = reason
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
