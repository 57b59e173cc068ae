/// The fast on a phone, through an ntfy server: a card with two buttons, and the goal alert.
///
/// ``PhonePlan`` says what the server should hold, and ``Pairing`` how the work with a server goes.
/// A tap is a ``LateAction``.
enum PhoneFeature: StoreFeature {
  static let kinds: [any Record.Type] = [Phone.self, Pairing.self]
  static var actions: [Definition] { [setUp, check, unpair] }
  static var queries: [Query] { [PhoneQuestion.query, link] }
  static var settings: [Setting] { PhonePreferences.settings }
  static let phrases: KeyValuePairs<String, String> = [
    "phone.setup": "began to pair the phone",
    "phone.check": "began to check the phone",
    "phone.off": "unpaired the phone",
    "phone.start": "started {} on the phone",
    "phone.finish": "finished {} on the phone",
    "phone.tap": "by a tap on the phone",
    "phone.ignored": "ignored a tap on the phone",
    "phone.sent": "wrote to the phone's server",
    "phone.looked": "checked the phone's server",
    "phone.failed": "could not use the phone's server",
    "phone.found": "found an earlier pairing with a phone",
    "phone.suspending": "got the phone ready for a suspend",
  ]

  /// The kinds of record that a pairing's next step depends on.
  private static let followedKinds: [any Record.Type] =
    kinds + PlanFeature.kinds + [LateAction.self, QueuedAction.self, GoalTimer.self, Fast.self]
  /// The app shows more, and rings for to-dos.
  private static let followedKindsWithApp: [any Record.Type] =
    followedKinds + AppView.shownKinds + [Reminder.self]

  // MARK: Actions and queries

  private static let url: Parameter<PhoneServer> = Parameter(
    "url", .text, help: "The ntfy server, such as https://ntfy.sh.")

  private static let setUp: Definition = Definition(
    "phone.setup",
    summary: "Pairs a phone through an ntfy server. With the same server again, the topics stay.",
    parameters: [url.required]
  ) { arguments in
    PhoneAction.setUp(try arguments.require(url))
  } sentence: { _, _ in
    "Pairing."
  }
  .suggesting(.outcome(in: "phone"), .query("phone.link", "shows what to subscribe to"))

  private static let check: Definition = Definition(
    "phone.check", summary: "Fetches and applies taps now, and brings the phone up to date."
  ) { _ in
    PhoneAction.check
  } sentence: { _, _ in
    "Checking."
  }
  .suggesting(.outcome(in: "phone"))

  private static let unpair: Definition = Definition(
    "phone.off", summary: "Unpairs the phone, and withdraws its card, alert, reminder and taps."
  ) { _ in
    PhoneAction.unpair
  } sentence: { _, _ in
    "Unpaired the phone."
  }
  .ifUnchanged { _, _ in "Nothing changed: no phone is paired." }

  private static let link: Query = Query(
    "phone.link",
    summary: """
      What the phone subscribes to: the `topic`, its web address `subscribe`, and `app` for \
      Android. These are secrets.
      """, answer: PhoneLink.self
  ) { _ in .secret(.phoneLink) }

  // MARK: Following the store

  /// What was done on a phone comes before any other alarm, since it may make an alert untrue.
  /// The app's actions go first, as its starts and finishes have a place among its other actions.
  static func alarms(in state: State, zone: Zone) -> [Alarm] {
    if let queued = state.nextQueuedAction {
      return [Alarm(at: Instant(seconds: .min), action: queued)]
    }
    guard let tap = state.nextLateAction else { return [] }
    return [Alarm(at: Instant(seconds: .min), action: TapAction(tap: tap))]
  }

  /// A step that the last launch had begun may or may not have reached the server.
  static func repair(in transaction: inout Transaction) {
    for var pairing in transaction.state.pairings {
      pairing.isSending = false
      if pairing.login?.wasInButtons == true { transaction.takeTokenOutOfButtons(of: &pairing) }
      transaction.put(pairing)
    }
    transaction.catchUpWithPhone()
    transaction.put(Phone(in: transaction.state))
    transaction.put(AppStatus(in: transaction.state))
  }

  static func preferencesDidChange(in transaction: inout Transaction) {
    transaction.havePairingsLookAgain()
  }

  static func didResume(afterSeconds secondsAsleep: Int, in transaction: inout Transaction) {
    transaction.catchUpWithPhone()
  }

  /// A pairing is like a setting, so it outlasts a wipe.
  static func keepBooks(in transaction: inout Transaction) {
    let lastPairingIsGone = transaction.edits.contains { edit in edit.type == Pairing.self }
    guard !transaction.state.pairings.isEmpty || lastPairingIsGone else { return }
    // A new time zone edits no record, and changes the card's times all the same.
    let edits = transaction.edits
    let followed = transaction.state.devices.isEmpty ? followedKinds : followedKindsWithApp
    let matters = edits.contains { edit in followed.contains { kind in kind == edit.type } }
    guard matters || edits.isEmpty else { return }
    // Whoever changes the run at the desk knows how it stands, and need not wait for taps.
    if let (before, after) = transaction.fastChange, before.runFields != after.runFields,
      transaction.isUndoable || transaction.isTakingBack, transaction.eventTime == nil
    {
      transaction.releaseFastAlerts(heldFor: .phone)
    }
    transaction.advancePairings()
  }

  // MARK: Purging

  static func didPurge(in transaction: inout Transaction) {
    for var pairing in transaction.state.pairings where pairing.isInUse {
      pairing.mustWithdrawTaps = true
      pairing.device?.notePurge(at: transaction.now)
      pairing.lookAgain(.prompt)
      transaction.put(pairing)
    }
  }

  static func receiptsInUse(in state: State) -> [Receipt.Subject] {
    state.fast.goalAt.map { [.phoneAlert(at: $0)] } ?? []
  }

  static func describePurge(in state: State, to report: inout PurgeReport) {
    for pairing in state.buttonPairings where pairing.isInUse {
      let host = pairing.server.host
      if pairing.mustWithdrawTaps {
        let obstacle = pairing.problem.map { "\($0) Vigil keeps trying." }
        report.awaits("The taps on the phone's server", obstacle: obstacle)
      }
      report.left.append(
        "What \(host) has delivered: for about half a day in its cache, and in the phone's app.")
    }
  }
}

extension Event.Name {
  static let phoneSetup: Self = Self(rawValue: "phone.setup")
  static let phoneCheck: Self = Self(rawValue: "phone.check")
  static let phoneOff: Self = Self(rawValue: "phone.off")
  static let phoneTap: Self = Self(rawValue: "phone.tap")
  static let phoneIgnored: Self = Self(rawValue: "phone.ignored")
}

extension PhoneFeature {
  static let events = [
    EventDefinition(.phoneSetup, when: "pairing begins"),
    EventDefinition(.phoneCheck, when: "a check is asked for"),
    EventDefinition(.phoneOff, when: "the phone is unpaired"),
    EventDefinition(
      .phoneTap, when: "a tap on the phone has been applied, after the events of what it did",
      about: Phone.self),
    EventDefinition(
      .phoneIgnored, when: "a tap on the phone could not be applied", about: Phone.self),
  ]
}
