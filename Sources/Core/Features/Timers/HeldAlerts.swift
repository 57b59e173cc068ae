// The fast may have been finished elsewhere while this machine was off. A feature that can find
// that out holds the fast's alerts back for a moment, so that no hook or friend hears of a goal
// that was never reached.

/// One feature's hold on the alerts.
struct AlertHold {
  /// A network usually takes a few seconds to come back after a resume.
  static let phone: AlertHold = AlertHold(key: "fast.alertsHeldUntil", seconds: 10)
  /// Long enough for a target that answers, and too short for a dead one to be noticed.
  static let sync: AlertHold = AlertHold(key: "fast.alertsHeldForSync", seconds: 2)

  fileprivate static let all: [AlertHold] = [phone, sync]

  fileprivate let until: Variable<Instant?>
  fileprivate let seconds: Int

  private init(key: String, seconds: Int) {
    until = Variable(key: key)
    self.seconds = seconds
  }
}

extension Transaction {
  mutating func holdFastAlerts(for hold: AlertHold) {
    set(hold.until, to: now + hold.seconds)
  }

  mutating func releaseFastAlerts(heldFor hold: AlertHold) {
    set(hold.until, to: nil)
  }
}

extension State {
  /// The alarm for one of the fast's alerts, which is due at `time` unless they are held.
  func fastAlarm(at time: Instant, _ action: some DaemonAction) -> Alarm {
    let holds = AlertHold.all.compactMap { self[$0.until] }
    return Alarm(at: holds.reduce(time, max), action: action)
  }
}
