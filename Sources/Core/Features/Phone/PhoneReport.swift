/// The answer to the `phone` query: the state's `phone`, and the details that watchers are spared.
package struct PhoneReport: Fielded {
  /// A tap as the user is shown it.
  package struct ShownTap: Fielded {
    package static let blank: ShownTap = ShownTap(
      button: .start, at: Instant(seconds: 0), fate: .waiting)
    package static let fields: [Field<ShownTap>] = [
      Field("button", \.button),
      Field("at", \.at),
      Field("outcome", \.fate),
      Field("waits", \.isOpen, sparse: true),
      Field("fast", \.fast, sparse: true),
    ]

    package var button: Tap.Button
    package var at: Instant
    package var fate: LateAction.Fate
    /// Whether it is judged again when another machine's changes arrive.
    package var isOpen: Bool = false
    /// For one that was not applied, the number of the finished fast that it is about.
    package var fast: Int?

    /// Whether it says something that no record has, and that the user may want to enter.
    package var isUnused: Bool {
      ![.waiting, .applied, .undone, .doubled, .erased].contains(fate)
    }
  }

  package struct Details: Fielded {
    package static let blank: Details = Details()
    package static let fields: [Field<Details>] = [
      Field("isUpToDate", \.isUpToDate, sparse: true),
      Field("alertAt", \.alertAt, sparse: true),
      Field("alertInRangeAt", \.alertInRangeAt, sparse: true),
      Field("reminderAt", \.reminderAt, sparse: true),
      Field("taps", \.taps, sparse: true),
      Field("gap", \.gap, sparse: true),
      Field("withdrawalErrors", \.withdrawalErrors, sparse: true),
    ]

    /// Whether the server is known to have all that it should.
    package var isUpToDate: Bool = false
    /// When the alert that waits on the server is due.
    package var alertAt: Instant?
    /// For a goal that is further ahead than a server takes, when its alert can be scheduled.
    package var alertInRangeAt: Instant?
    package var reminderAt: Instant?
    /// The latest ones, oldest first.
    package var taps: [ShownTap] = []
    package var gap: TapGap?
    /// Why an earlier pairing's messages have not been withdrawn yet.
    package var withdrawalErrors: [String] = []
  }

  package static let blank = PhoneReport(phone: .blank, details: .blank)
  package static let fields: [Field<PhoneReport>] =
    Field.inlining(\.phone) + Field.inlining(\.details)

  package var phone: Phone
  package var details: Details
}

/// The `phone` query.
struct PhoneQuestion: StateQuestion {
  private static let tapLimit: Int = 20

  static let query: Query = Query(
    "phone",
    summary: """
      The state's `phone`, with `isUpToDate`, `alertAt`, `alertInRangeAt`, `reminderAt`, the latest \
      `taps`, a `gap` in which taps may have expired, and `withdrawalErrors`.
      """
  ) { _ in PhoneQuestion() }

  func answer(from state: State, at stamp: Stamp) -> PhoneReport {
    var details = PhoneReport.Details()
    let retired = state.buttonPairings.filter { $0.stage == .retired }
    details.withdrawalErrors = retired.compactMap { $0.problem?.message }
    if let pairing = state.pairing(.active) {
      describe(pairing, in: &details, at: stamp.now)
      details.isUpToDate = PhonePlan(pairing: pairing, state: state, stamp: stamp).nextStep == nil
      if let time = state.alertInRangeAt, time > stamp.now { details.alertInRangeAt = time }
    }
    details.taps = latestTaps(in: state)
    return PhoneReport(phone: state.phone, details: details)
  }

  private func describe(_ pairing: Pairing, in details: inout PhoneReport.Details, at now: Instant)
  {
    let waiting = pairing.held.filter { $0.isWaiting(at: now) }
    details.alertAt = waiting.first { $0.slot == .alert }?.dueAt
    details.reminderAt = waiting.first { $0.slot != .alert }?.dueAt
    if let gap = pairing.openGap(at: now) ?? pairing.gap, gap.isNews(at: now) { details.gap = gap }
  }

  private func latestTaps(in state: State) -> [PhoneReport.ShownTap] {
    let latest = state.lateActions.ordered(by: LateAction.byArrival, reversed: true)
      .lazy.filter { action in !action.isFromApp }
    return Array(latest.prefix(Self.tapLimit)).reversed().filter { $0.fate != .erased }.map {
      action in
      var tap = PhoneReport.ShownTap(button: action.deed, at: action.at, fate: action.fate)
      tap.isOpen = state.mayYetApply(action)
      if tap.isUnused { tap.fast = state.finishedFast(covering: action.at)?.number }
      return tap
    }
  }
}

/// The answer to the `phone.link` query: what the phone subscribes to.
package struct PhoneLink: Fielded {
  package static let blank = PhoneLink(server: PhoneServer(host: "", usesTLS: true), topic: "")
  package static let fields: [Field<PhoneLink>] = [
    Field("server", \.server), Field("topic", \.topic),
    Field(derived: "subscribe") { $0.webAddress }, Field(derived: "app") { $0.appLink },
  ]

  package var server: PhoneServer
  package var topic: String

  package init(server: PhoneServer, topic: String) {
    self.server = server
    self.topic = topic
  }

  package var webAddress: String { "\(server.url)/\(topic)" }
  /// It opens the ntfy app on Android.
  package var appLink: String {
    "ntfy://\(server.host)/\(topic)" + (server.usesTLS ? "" : "?secure=false")
  }
}

extension Secret {
  package static let phoneLink = Secret(name: "phone link")
}
