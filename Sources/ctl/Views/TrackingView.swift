import Core

/// The stopwatch in words, at the wording's time. `ctl track` and the bars share it.
struct TrackingView {
  let tracking: Tracking
  let wording: Wording

  var standing: String {
    if let stopwatch = tracking.stopwatch { return stopwatch.trackingSentence(wording) }
    let last = tracking.last.map {
      " The last run was \($0.activity.title), until \(wording.time($0.endMoment))."
    }
    return "No time is being tracked.\(last ?? "")"
  }

  var today: String { "Today: \(todayFigure)." }
  var todayFigure: String { Length.clock(tracking.secondsToday(at: wording.now)) }
}
