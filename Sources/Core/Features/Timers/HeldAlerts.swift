// The fast may have been finished elsewhere while this machine was off. A feature that can find
// that out holds the fast's alerts back for a moment, so that no hook or friend hears of a goal
// that was never reached.

private let heldUntil: Variable<Instant?> = Variable(key: "fast.alertsHeldUntil")

extension Transaction {
  /// A network usually takes a few seconds to come back after a resume.
  private static let longestHold: Int = 10

  mutating func holdFastAlerts() {
    set(heldUntil, to: now + Self.longestHold)
  }

  mutating func releaseFastAlerts() {
    set(heldUntil, to: nil)
  }
}

extension State {
  /// The alarm for one of the fast's alerts, which is due at `time` unless they are held.
  func fastAlarm(at time: Instant, _ action: some DaemonAction) -> Alarm {
    Alarm(at: max(time, self[heldUntil] ?? time), action: action)
  }
}
