import Core

/// All that the live screen is drawn from, besides the time and the terminal's size.
struct LiveState {
  /// News from the daemon.
  enum Update: Sendable {
    case fetched(Overview, rev: Int)
    case unavailable(reason: String)
    /// What came of a key. `rev` is that of its change, if it made one.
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
    case .answered(let text, let changedRev):
      message = text
      // The change made by the key before may not have been fetched yet. It is no later change.
      revOfMessage = changedRev ?? max(rev, revOfMessage)
    }
    // After a later change, "u takes it back" would be about something else.
    if rev > revOfMessage { message = nil }
  }
}
