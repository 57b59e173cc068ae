// When things stop being news. Answers have these times, so a view that ticks need not ask again.

extension TimerStatus {
  /// A run that has ended is shown as done until then.
  package var runShownUntil: Instant? { timer.end.map { $0 + Length.hour } }

  /// An eating window that ended days ago is no longer part of the day.
  package var windowShownUntil: Instant? { windowEnd.map { $0 + Day.length } }
}

extension Weather {
  /// From then on, the reading should no longer pass for the weather now.
  package var staleAt: Instant? { updated.map { $0 + 2 * Length.hour } }
}
