/// What one look at a pairing's topics found. Its times are by this machine's clock.
package struct Sighting: Sendable {
  /// One look brings no more taps than this. If there are as many, another follows at once.
  package static let tapLimit: Int = 500

  /// The taps that have not been seen before, oldest first.
  package let taps: [Tap]
  package let held: [HeldMessage]
  /// For the app: the outboxes that have not been seen before.
  package let outboxes: [PhoneOutbox]
  /// For the app: the sequence number of the head that the server has, if it has one.
  package let headSequence: Int?

  package init(
    taps: [Tap] = [], held: [HeldMessage], outboxes: [PhoneOutbox] = [], headSequence: Int? = nil
  ) {
    self.taps = taps
    self.held = held
    self.outboxes = outboxes
    self.headSequence = headSequence
  }

  /// What is known of the server's messages after this look.
  ///
  /// A server drops a message some hours after delivering it, but the phone keeps it. So only one
  /// that should still be waiting counts as lost.
  func messages(of pairing: Pairing, at now: Instant) -> [HeldMessage] {
    let delivered = pairing.held.filter { known in
      let isSeen = held.contains { seen in seen.slot == known.slot }
      let isToBeReplaced = known.slot == .card && pairing.replacesMissingCard
      return !isSeen && !isToBeReplaced && !known.isWaiting(at: now)
    }
    return (held + delivered).thatMatter(at: now)
  }

  /// Whether the server's messages are not those that the pairing took it to have.
  func surprises(_ pairing: Pairing, at now: Instant) -> Bool {
    messages(of: pairing, at: now) != pairing.held.thatMatter(at: now) || lacksHead(of: pairing)
  }

  func lacksHead(of pairing: Pairing) -> Bool {
    guard pairing.stage == .active, let posted = pairing.device?.headSequence else { return false }
    return headSequence != posted
  }
}

extension [HeldMessage] {
  /// In a fixed order, and without the rings that have rung: their slots are never used again.
  fileprivate func thatMatter(at now: Instant) -> [HeldMessage] {
    filter { message in !message.slot.isRing || message.isWaiting(at: now) }
      .sorted { first, second in first.slot.rawValue < second.slot.rawValue }
  }
}

/// A stretch of time whose taps may have expired before anyone fetched them.
package struct TapGap: Fielded {
  /// How long the user is told of it after it has been found.
  private static let newsLimit: Int = 7 * Day.length

  package static let blank: TapGap = TapGap(from: Instant(seconds: 0), to: Instant(seconds: 0))
  package static let fields: [Field<TapGap>] = [
    Field("from", \.from, required: true),
    Field("to", \.to, required: true),
  ]

  package private(set) var from: Instant
  package private(set) var to: Instant

  package static let cure = "This note goes a week after the server is reached again."
  package static let hints: [Hint] = [
    .query("history", "shows what is recorded"), .action("history.add", "adds a fast"),
    .action("history.update", "corrects one"),
  ]

  package func sentence(_ wording: Wording) -> String {
    """
    A tap made between \(wording.time(from)) and \(wording.time(to)) may have expired, since the \
    server was not reached for over three days.
    """
  }

  func isNews(at now: Instant) -> Bool {
    now - (to + Tap.delay) < Self.newsLimit
  }
}

extension Pairing {
  /// The gap that a look at `now` would close.
  func openGap(at now: Instant) -> TapGap? {
    guard let checked, now - checked > Tap.delay else { return nil }
    return TapGap(from: checked, to: now - Tap.delay)
  }
}
