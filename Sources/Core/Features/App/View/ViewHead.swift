/// What a phone must have before all else: the fast, the alerts, and what became of its actions.
///
/// Nothing in it changes with the time alone, so an unchanged store costs no message.
package struct ViewHead: Fielded {
  /// How far one installation's actions have been dealt with.
  struct Acknowledgement: Fielded {
    static let blank = Acknowledgement(upTo: 0)
    static let fields: [Field<Acknowledgement>] = [
      Field("upTo", \.upTo), Field("refused", \.refused, sparse: true),
      Field("permanentlyRefused", \.permanentlyRefused, sparse: true),
      Field("appliedAfterAll", \.appliedAfterAll, sparse: true),
      Field("restoredAway", \.restoredAway, sparse: true),
    ]

    var upTo: Int
    /// The reasons, by the actions' numbers.
    var refused: Keyed<String>?
    /// Those that it would not help to send again.
    var permanentlyRefused: [Int] = []
    /// Those that were refused, until another machine's news made them apply.
    var appliedAfterAll: [Int] = []
    var restoredAway: Installation.Numbers?
  }

  package static let blank = ViewHead()
  package static let fields: [Field<ViewHead>] = [
    Field("fast", \.fast), Field("lastingGoal", \.lastingGoal), Field("window", \.window),
    Field("dayEnd", \.dayEnd), Field("display", \.display), Field("alerts", \.alerts),
    Field("acknowledged", \.acknowledgements), Field("purges", \.purges),
  ]

  var fast = TimerStatus.blank
  /// The goal of a day for which the plan has none.
  var lastingGoal = 0
  /// The eating window's length, if that is set.
  var window: Int?
  /// The seconds after midnight at which the plan's day ends.
  var dayEnd = 0
  var display = Display.blank
  var alerts = AlertSchedule.blank
  /// By the installation.
  var acknowledgements = Keyed<Acknowledgement>()
  var purges = 0

  /// The last acknowledged action of each installation.
  package var counters: Keyed<Int> {
    Keyed(acknowledgements.rows.map { id, acknowledgement in (id, acknowledgement.upTo) })
  }
}

extension ViewHead {
  init(for pairing: Pairing, in state: State, at stamp: Stamp) {
    fast = StatusReport(of: state.fast, in: state, at: stamp).status
    fast.timer.goalReached = false
    lastingGoal = state.lastingGoal(of: state.fast)
    window = state.preferences.timers.window
    dayEnd = state.preferences.timers.dayEnd.seconds
    display = Display(state.preferences)
    alerts = AlertSchedule(in: state, at: stamp)
    purges = pairing.device?.purges ?? 0

    let shown = state.installations(on: pairing.key).filter { installation in
      installation.received > 0
    }
    acknowledgements = Keyed(
      shown.map { installation in (installation.key, Acknowledgement(of: installation, in: state)) }
    )
  }
}

extension ViewHead.Acknowledgement {
  fileprivate init(of installation: Installation, in state: State) {
    upTo = state.lastAcknowledged(of: installation)
    restoredAway = installation.restoredAway
    var reasons = Keyed<String>()
    for refusal in installation.refusals {
      let fate = refusal.lateAction.flatMap { key in state.lateActions[key]?.fate }
      if fate == .applied {
        appliedAfterAll.append(refusal.number)
      } else {
        reasons.rows.append((String(refusal.number), refusal.reason))
        if refusal.isPermanent { permanentlyRefused.append(refusal.number) }
      }
    }
    if !reasons.rows.isEmpty { refused = reasons }
  }
}
