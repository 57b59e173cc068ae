/// A phone that has Vigil's app, and how its view on the relay stands.
package struct Device: Fielded {
  /// Desk changes are gathered for this many seconds, so that a burst costs one message.
  private static let gathering = 8
  /// The same, once the day's quota is running low.
  private static let slowGathering = 5 * Length.minute
  private static let lowQuota = 100
  /// How often the quota is looked at while only the reserve is left.
  private static let quotaPause = 15 * Length.minute
  /// A head is posted at least this often, so that the page can say when it last heard from here.
  package static let heartbeat = 3 * Length.hour

  package static let blank = Device(name: "", page: PageAddress(url: ""))
  package static let fields: [Field<Device>] = [
    Field("name", \.name, required: true),
    Field("page", \.page, required: true),
    Field("heard", \.heard, sparse: true),
    Field("changes", \.changes),
    Field("publishedChanges", \.publishedChanges),
    Field("viewDue", \.viewDue),
    Field("headSequence", \.headSequence, sparse: true),
    Field("announced", \.announced, sparse: true),
    Field("mustCheckTables", \.mustCheckTables, sparse: true),
    Field("messagesLeft", \.messagesLeft),
    Field("isHeldBack", \.isHeldBack, sparse: true),
    Field("purges", \.purges, sparse: true),
  ]

  package private(set) var name: String
  package private(set) var page: PageAddress
  /// When its page last posted.
  var heard: Instant?

  /// Counts the changes that may have altered its view.
  private(set) var changes = 1
  /// That count when the whole view was last posted.
  private var publishedChanges = 0
  /// When the view is next to be compared with the relay's, and posted if it differs.
  private(set) var viewDue = Instant(seconds: 0)
  /// Of the head that was last posted.
  package private(set) var headSequence: Int?
  /// Stands for what that head says of alerts.
  private(set) var announced: String?
  /// Whether the relay may have lost tables that the page needs.
  private(set) var mustCheckTables = false
  /// Of the day's quota, if the relay tells.
  private var messagesLeft: Int?
  /// Whether the view waits, so that the rest of the quota is left for alerts.
  private(set) var isHeldBack = false
  /// Counts the purges, after each of which the page and the relay drop what is past.
  package private(set) var purges = 0

  package init(name: String, page: PageAddress) {
    self.name = name
    self.page = page
  }

  var isViewCurrent: Bool { publishedChanges == changes }

  package func validate() throws {
    for counter in [changes, publishedChanges, headSequence ?? 0, purges] {
      try counter.checkAsCounter()
    }
  }

  // MARK: When the view is due

  mutating func noteChange(dueAt time: Instant) {
    changes += 1
    viewDue = min(viewDue, time)
  }

  /// A change at the desk, which more may follow.
  mutating func gatherChange(at now: Instant) {
    noteChange(dueAt: now + pause)
  }

  mutating func stopGathering(at now: Instant) {
    if !isViewCurrent { viewDue = min(viewDue, now) }
  }

  mutating func checkView(at now: Instant) {
    mustCheckTables = true
    noteChange(dueAt: now)
  }

  mutating func noteLostHead(at now: Instant) {
    headSequence = nil
    announced = nil
    noteChange(dueAt: now)
  }

  mutating func notePurge(at now: Instant) {
    purges += 1
    noteChange(dueAt: now)
  }

  private var pause: Int {
    if isHeldBack { return Self.quotaPause }
    return (messagesLeft ?? .max) < Self.lowQuota ? Self.slowGathering : Self.gathering
  }

  fileprivate mutating func note(
    _ outcome: Publication.Outcome, of publication: Publication, at now: Instant
  ) {
    messagesLeft = outcome.messagesLeft
    if let head = outcome.head {
      headSequence = head.sequence
      announced = publication.announcement
    }
    guard let head = outcome.head, outcome.isWhole else {
      // One that only had to precede an alert leaves the view due as it was.
      if publication.isBeforeAlert { return }
      isHeldBack = true
      viewDue = now + pause
      return
    }
    isHeldBack = false
    publishedChanges = publication.changes
    if isViewCurrent { mustCheckTables = false }
    viewDue = isViewCurrent ? max(head.at + Self.heartbeat, now + pause) : now + pause
  }
}

/// One update of a phone's view on the relay.
package struct Publication: Equatable, Sendable {
  /// What came of it.
  package struct Outcome: Sendable {
    /// The head that the relay now has. There is none if the quota allowed no post.
    let head: (sequence: Int, at: Instant)?
    /// Whether that head has every table.
    let isWhole: Bool
    let messagesLeft: Int?

    package init(head: (sequence: Int, at: Instant)?, isWhole: Bool, messagesLeft: Int?) {
      self.head = head
      self.isWhole = isWhole
      self.messagesLeft = messagesLeft
    }
  }

  /// Whether an alert waits for it. It is then the head alone, and may use the reserve.
  package let isBeforeAlert: Bool
  /// Whether to post again the tables that the relay lacks.
  package let checksTables: Bool
  let changes: Int
  let announcement: String
}

extension Pairing {
  mutating func note(_ outcome: Publication.Outcome, of publication: Publication, at now: Instant) {
    device?.note(outcome, of: publication, at: now)
    // Whoever waits is to hear of a view that has all, also what came in meanwhile.
    if urgency != .routine, outcome.isWhole { device?.stopGathering(at: now) }
    stepProblem = nil
    failures = 0
  }

  /// A view that is held back is a problem too, though it stops no alert.
  var problemOfDevice: PhoneProblem? {
    guard problem == nil, let device, device.isHeldBack, stage == .active else { return problem }
    return PhoneProblem(
      .quota, "The rest of the day's messages on \(server.host) are kept for alerts.")
  }
}

extension State {
  /// Whether a change waits for more to follow before it goes to a phone.
  package var isGatheringForPhone: Bool {
    devices.contains { pairing, device in
      pairing.stage == .active && !device.isViewCurrent && pairing.problemOfDevice == nil
    }
  }

  /// The pairings with Vigil's app, oldest first.
  var devices: [(pairing: Pairing, device: Device)] {
    pairings.compactMap { pairing in pairing.device.map { device in (pairing, device) } }
  }
}

extension Transaction {
  /// Has the view of a phone with the app follow this change.
  func noteChangeToView(of pairing: inout Pairing) {
    guard let due = pairing.device?.viewDue, edits.contains(where: AppView.isAffected) else {
      return
    }
    pairing.device?.gatherChange(at: now)
    // Restart the listener: its copy of the pairing is stale, so it would sleep past the new time.
    if pairing.device?.viewDue != due, !pairing.isSending { pairing.jobNumber += 1 }
  }
}
