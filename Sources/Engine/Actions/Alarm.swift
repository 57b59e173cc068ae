/// An action that the daemon sends itself when the wall clock reaches a time.
///
/// Alarms are derived from the state and never stored, so they are right again after a restart.
/// The action must change the state so that its alarm goes away.
package struct Alarm: Hashable, Sendable {
  package let at: Instant
  package let action: any DaemonAction

  package init(at: Instant, action: any DaemonAction) {
    self.at = at
    self.action = action
  }

  package static func == (left: Alarm, right: Alarm) -> Bool {
    left.at == right.at && left.action.command == right.action.command
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(at)
  }
}

extension State {
  /// The earliest alarm of any feature. The zone says when a time of day falls.
  package func nextAlarm(in zone: Zone) -> Alarm? {
    let alarms = catalog.features.flatMap { feature in feature.alarms(in: self, zone: zone) }
    return alarms.min { earlier, later in earlier.at < later.at }
  }
}
