/// One browser or installed copy of the app, and how far its actions have been dealt with.
///
/// Its counter is committed with each action, and outlasts a purge, a wipe and an unpairing. That
/// is what makes an action count once, however often it is posted.
struct Installation: BookkeepingRecord, Fielded {
  /// An action that did not apply.
  struct Refused: Fielded {
    static let blank = Refused(number: 0, reason: "")
    static let fields: [Field<Refused>] = [
      Field("number", \.number), Field("reason", \.reason),
      Field("isPermanent", \.isPermanent, sparse: true),
      Field("lateAction", \.lateAction, sparse: true),
    ]

    var number: Int
    var reason: String
    /// Whether the same action would be refused again, whatever else changes first.
    var isPermanent = false
    /// For a start or a finish, which another machine's news may yet make apply.
    var lateAction: String?
  }

  /// The actions with the numbers from `first` to `last`.
  struct Numbers: Fielded {
    static let blank = Numbers(first: 0, last: 0)
    static let fields: [Field<Numbers>] = [Field("first", \.first), Field("last", \.last)]

    var first: Int
    var last: Int
  }

  static let kind = Catalog.localPrefix + "installations"
  static let blank = Installation(key: "")
  static let fields: [Field<Installation>] = [
    Field("key", \.key),
    Field("pairing", \.pairing),
    Field("serial", \.serial),
    Field("heard", \.heard),
    Field("received", \.received, required: true),
    Field("lastID", \.lastID, sparse: true),
    Field("hasMore", \.hasMore, sparse: true),
    Field("refusals", \.refusals, sparse: true),
    Field("restoredAway", \.restoredAway, sparse: true),
    Field("ownRecords", \.ownRecords),
    Field("lastStep", \.lastStep, sparse: true),
  ]

  var key: String
  /// The pairing through which it was last heard.
  var pairing = ""
  /// Of the last outbox that was read.
  var serial = 0
  var heard = Instant(seconds: 0)
  /// The last action that has been queued.
  var received = 0
  /// That action's id.
  var lastID: String?
  /// Whether its last outbox had no room for all its actions.
  var hasMore = false
  /// Those that the page may not have heard of.
  var refusals: [Refused] = []
  /// Actions that were acknowledged after the backup from which this store was restored.
  var restoredAway: Numbers?
  /// A digest of each record that it has added lately, as it last left it.
  var ownRecords = Keyed<String>()
  /// What its latest action changed, since the page offers to undo that.
  var lastStep: KeptStep?

  func validate() throws {
    try serial.checkAsCounter()
    try received.checkAsCounter()
  }

  /// A phone that was restored from its own backup gives new actions the numbers of old ones.
  mutating func refuseReusedNumbers(among entries: [PhoneOutbox.Entry]) {
    guard let lastID, let last = entries.first(where: { entry in entry.number == received }),
      last.id != lastID
    else { return }
    let reason = "This phone has been restored from a backup, so the computer may lack it."
    refusals = entries.map(\.number).filter { number in number <= received }.map { number in
      Refused(number: number, reason: reason)
    }
    self.lastID = last.id
  }
}

extension State {
  var installations: Records<Installation> { records(Installation.self) }

  func installations(on pairing: String) -> [Installation] {
    installations.filter { installation in installation.pairing == pairing }
  }

  /// The last action up to which all have been applied or refused.
  func lastAcknowledged(of installation: Installation) -> Int {
    let queued = records(QueuedAction.self).first { action in
      action.installation == installation.key
    }
    return queued.map { action in action.entry.number - 1 } ?? installation.received
  }

  /// Whether it is about a late action that is still followed, and so may turn out to apply.
  func mayChange(_ refusal: Installation.Refused) -> Bool {
    guard let action = refusal.lateAction.flatMap({ key in lateActions[key] }) else { return false }
    return mayYetApply(action) || action.fate == .applied
  }
}

extension Transaction {
  /// Keeps a restored store from applying again what the phone has been told is done. The page
  /// offers those actions to the user, since the restore may have been meant to take them back.
  mutating func skipActions(of id: String, on pairing: String, upTo number: Int) {
    var installation = state.installations[id] ?? Installation(key: id, pairing: pairing)
    guard number > installation.received else { return }
    installation.restoredAway = Installation.Numbers(first: installation.received + 1, last: number)
    installation.received = number
    installation.lastID = nil
    installation.heard = now
    put(installation)
  }

  /// Leaves only the counters. A reason can quote a record.
  mutating func eraseTextsOfInstallations() {
    for var installation in state.installations {
      installation.lastStep = nil
      installation.ownRecords = Keyed()
      installation.refusals = installation.refusals.map { old in
        var refusal = old
        refusal.reason = "It could not be applied."
        return refusal
      }
      put(installation)
    }
  }
}
