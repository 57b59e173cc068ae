/// Vigil's app on phones, through an ntfy server that serves as a relay.
///
/// Each phone is a ``Pairing`` with a ``Device``, so it is polled and alerted as the buttons are.
/// `Outbox/` applies what its page has done, and `View/` is what its page is shown.
enum AppFeature: StoreFeature {
  static let kinds: [any Record.Type] = [AppStatus.self, Installation.self, QueuedAction.self]
  static var actions: [Definition] { [pair, check, unpair] }
  static var queries: [Query] { [DevicesQuestion.query, link] }
  static var settings: [Setting] { AppPreferences.settings }
  static let phrases: KeyValuePairs<String, String> = [
    "app.pair": "began to pair a phone's app",
    "app.check": "began to check the phones' apps",
    "app.unpair": "unpaired a phone's app",
    "app.found": "found the keys of phones' apps",
    "phone.change": "took back a change from the phone",
  ]
  static let events = [
    EventDefinition(.appPair, when: "pairing a phone's app begins"),
    EventDefinition(.appCheck, when: "a check of the phones' apps is asked for"),
    EventDefinition(.appUnpair, when: "a phone's app is shut out"),
  ]

  // MARK: Actions and queries

  private static let relay = Parameter<PhoneServer>(
    "relay", .text, help: "The ntfy server, such as https://ntfy.sh.")
  private static let url = Parameter<PageAddress>(
    "url", .text, help: "Where the app's files are served; the setting `app.url` unless given.")
  private static let name = Parameter<String>.name("name", help: "What the phone is called here.")

  private static let pair = Definition(
    "app.pair", summary: "Pairs one more phone's app through an ntfy server.",
    parameters: [relay.required, url, name]
  ) { arguments in
    try DeviceAction.pair(arguments.require(relay), page: arguments[url], name: arguments[name])
  } sentence: { _, _ in
    "Pairing."
  }
  .suggesting(.outcome(in: "app.devices"), .query("app.link", "shows what to open on the phone"))

  private static let check = Definition(
    "app.check", summary: "Fetches and applies what phones have sent, and updates their views."
  ) { _ in
    DeviceAction.check
  } sentence: { _, _ in
    "Checking."
  }
  .suggesting(.outcome(in: "app.devices"))

  private static let unpair = Definition(
    "app.unpair", summary: "Shuts a phone out, and withdraws its view and its alerts.",
    parameters: [name.required]
  ) { arguments in
    DeviceAction.unpair(name: try arguments.require(name))
  } sentence: { _, _ in
    "Unpaired the phone."
  }

  private static let link = Query(
    "app.link",
    summary: """
      The `link` that pairs a phone's app, and what the ntfy app subscribes to for its `alerts`. \
      These are secrets. The name may be left out while there is one phone.
      """, parameters: [name], answer: AppLink.self
  ) { arguments in .secret(.appLink, owner: try arguments[name]) }

  // MARK: Following the store

  static func keepBooks(in transaction: inout Transaction) {
    transaction.keepStepOfAppliedAction()
  }

  static func didWipe(in transaction: inout Transaction) {
    transaction.eraseTextsOfInstallations()
  }

  static func didPurge(in transaction: inout Transaction) {
    transaction.eraseTextsOfInstallations()
  }

  static func describePurge(in state: State, to report: inout PurgeReport) {
    for (pairing, device) in state.devices where pairing.isInUse {
      if pairing.mustWithdrawTaps {
        let obstacle = pairing.problemOfDevice.map { problem in "\(problem) Vigil keeps trying." }
        report.awaits("The messages for \(device.name.quoted) on its relay", obstacle: obstacle)
      }
      report.left.append("What \(device.name.quoted) has stored, until its app is next opened.")
    }
  }
}

extension Event.Name {
  static let appPair = Self(rawValue: "app.pair")
  static let appCheck = Self(rawValue: "app.check")
  static let appUnpair = Self(rawValue: "app.unpair")
}
