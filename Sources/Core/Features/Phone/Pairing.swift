/// One phone's topics on one server, and how the work with that server stands. The phone has
/// either the buttons of the ntfy app, or Vigil's own app.
///
/// The topics' names are secrets, so they are not here. The daemon keeps them in a file that is
/// named after `key`.
///
///     setup ──▶ trial ──the server will do──▶ active ──off, or another server──▶ retired
///                 │                                                                 │
///                 ▼ it will not                         its messages are withdrawn  ▼
///              refused                                                           removed
///
/// A pairing does one thing at a time: it takes one ``PhoneStep``, or it listens. A step is never
/// called off, since its request could still arrive, and after a later one.
package struct Pairing: BookkeepingRecord, Fielded {
  package enum Stage: String, Coded, CaseIterable {
    case trial
    /// It stays only so that the reason can be shown.
    case refused
    case active
    case retired
  }

  /// Why the next look at the server is not left to the minute's poll.
  enum Urgency: String, Coded, CaseIterable {
    case routine
    /// Something may have changed, as after a launch or a resume.
    case prompt
    /// Somebody waits to hear that all is up to date.
    case asked
  }

  package static let kind: String = Catalog.localPrefix + "pairings"
  package static let blank: Pairing = Pairing(key: "", server: PhoneServer(host: "", usesTLS: true))
  package static let fields: [Field<Pairing>] = [
    Field("key", \.key),
    Field("server", \.server, required: true),
    Field("stage", \.stage, required: true),
    Field("device", \.device, sparse: true),
    Field("login", \.login, sparse: true),
    Field("retired", \.retired, sparse: true),
    Field("held", \.held, sparse: true),
    Field("isUnverified", \.isUnverified, sparse: true),
    Field("replacesMissingCard", \.replacesMissingCard, sparse: true),
    Field("isWaitingMessageOvertaken", \.isWaitingMessageOvertaken, sparse: true),
    Field("mustWithdrawTaps", \.mustWithdrawTaps, sparse: true),
    Field("checked", \.checked, sparse: true),
    Field("gap", \.gap, sparse: true),
    Field("jobNumber", \.jobNumber),
    Field("isSending", \.isSending, sparse: true),
    Field("urgency", \.urgency),
    Field("pausedUntil", \.pausedUntil, sparse: true),
    Field("lookProblem", \.lookProblem, sparse: true),
    Field("stepProblem", \.stepProblem, sparse: true),
    Field("failures", \.failures, sparse: true),
    Field("surprises", \.surprises, sparse: true),
  ]

  package private(set) var key: String
  package private(set) var server: PhoneServer
  package internal(set) var stage: Stage = .trial
  /// It is there if the phone has Vigil's app.
  package internal(set) var device: Device?
  /// What the last probe of the server found. Without it, a probe is the next step.
  var login: Login?
  /// When it was retired.
  var retired: Instant?

  // MARK: What is known of the server

  /// The messages that wait on the server, or that it has passed on to the phone.
  var held: [HeldMessage] = []
  /// Whether a step has been taken since the last look.
  var isUnverified: Bool = false
  /// Whether the card is sent again if the next look does not find it.
  var replacesMissingCard: Bool = false
  /// Whether the phone has been sent something since the alert or the reminder was scheduled.
  var isWaitingMessageOvertaken: Bool = false
  /// Whether taps, or the app's outboxes, that have been fetched are to be taken off the server.
  package internal(set) var mustWithdrawTaps: Bool = false
  /// When taps were last fetched. A poll that finds nothing new is noted only once an hour.
  var checked: Instant?
  var gap: TapGap?

  // MARK: The work

  /// Counts up, so that each job is a new key for the feedback loop.
  var jobNumber: Int = 0
  var isSending: Bool = false
  var urgency: Urgency = .routine
  /// No step is taken until a look at this time or later has worked.
  var pausedUntil: Instant?
  var lookProblem: PhoneProblem?
  var stepProblem: PhoneProblem?
  /// How many steps in a row have failed.
  var failures: Int = 0
  /// How often a look has not found what was sent, since one last found all in order.
  var surprises: Int = 0

  /// Whether the user waits for this server to be set up or checked.
  package var isAsked: Bool { urgency == .asked && stage != .retired }
  /// Whether it has topics, and the server may hold messages of its own.
  var isInUse: Bool { stage == .active || stage == .retired }
  var mustLookAtOnce: Bool { urgency != .routine && pausedUntil != nil }
  var problem: PhoneProblem? { lookProblem ?? stepProblem }

  package func validate() throws {
    guard Identifier.isWellFormed(key) else { throw key.json.isNot("a UUID") }
    for counter in [jobNumber, failures, surprises] {
      try counter.checkAsCounter()
    }
  }

  func message(in slot: PhoneSlot) -> HeldMessage? {
    held.first { $0.slot == slot }
  }

  /// Has it look at the server before any further step, and at once.
  mutating func lookAgain(_ reason: Urgency) {
    if urgency != .asked { urgency = reason }
    // Any time in the past will do, and this one stays there if the clock steps back.
    pausedUntil = Instant(seconds: 0)
    if !isSending { jobNumber += 1 }
  }
}

extension Pairing {
  /// How a server is logged in to.
  struct Login: Fielded {
    static let blank: Login = Login(tokenDigest: 0)
    static let fields: [Field<Login>] = [
      Field("tokenDigest", \.tokenDigest),
      Field("tapsNeedLogin", \.tapsNeedLogin, sparse: true),
      Field("isInButtons", \.wasInButtons, sparse: true),
    ]

    /// Tells whether the token has changed since.
    var tokenDigest: Int
    /// Whether the server refuses the buttons' requests, to which the app adds no login.
    var tapsNeedLogin: Bool = false
    /// Whether 2.0.0 has put the token into the buttons.
    var wasInButtons: Bool = false
  }

  /// Whether the server has been found to refuse the buttons' requests.
  var tapsNeedLogin: Bool { login?.tapsNeedLogin ?? false }
}

extension State {
  var pairings: Records<Pairing> { records(Pairing.self) }

  /// Those for the ntfy app's buttons, of which only retired ones can be more than one.
  var buttonPairings: [Pairing] { pairings.filter { pairing in pairing.device == nil } }

  /// The pairing for the buttons that is at this stage.
  package func pairing(_ stage: Pairing.Stage) -> Pairing? {
    buttonPairings.first { pairing in pairing.stage == stage }
  }
}
