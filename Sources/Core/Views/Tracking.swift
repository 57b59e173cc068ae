/// The stopwatch and the day's tracked time: all that a bar needs, at any later time of that day.
package struct Tracking: Fielded {
  package static let blank = Tracking(at: Instant(seconds: 0))
  package static let fields: [Field<Tracking>] = [
    Field("at", \.at), Field("stopwatch", \.namedStopwatch), Field("last", \.last),
    Field("secondsToday", \.secondsToday), Field("isCounting", \.isCounting),
    Field("problems", \.problems),
  ]

  /// When `secondsToday` was counted.
  var at: Instant
  package var stopwatch: GoalTimer?
  /// The tracked run that ended last.
  package var last: Fast?
  /// With the pomodoros, as in the timesheet.
  var secondsToday = 0
  /// Whether that grows, since the stopwatch or a round is running.
  var isCounting = false
  package var problems: [Problem] = []

  package func secondsToday(at now: Instant) -> Int {
    secondsToday + (isCounting ? max(0, now - at) : 0)
  }

  private var namedStopwatch: GoalTimer? {
    get { stopwatch }
    set { stopwatch = newValue?.asStopwatch }
  }
}

/// The `track` query.
struct TrackingQuestion: StateQuestion {
  static let query = Query(
    "track",
    summary: """
      The `stopwatch` if it runs, the `last` tracked run, the `secondsToday` with the pomodoros, and \
      among the `problems` the question about a long sleep.
      """,
    parameters: Viewpoint.parameters
  ) { arguments in TrackingQuestion(viewpoint: try Viewpoint(arguments)) }

  var viewpoint = Viewpoint()

  func answer(from state: State, at stamp: Stamp) -> Tracking {
    var tracking = Tracking(at: stamp.now, stopwatch: state.stopwatch, last: state.lastTrackedRun)
    tracking.secondsToday = state.secondsTracked(on: stamp.today, at: stamp)
    tracking.isCounting = [GoalTimer.track, Pomodoro.workTimer].contains { name in
      state.timers[name]?.phase == .running
    }
    tracking.problems = state.sleepProblems(
      state.preferences.wording(at: stamp.now, in: stamp.zone))
    return tracking
  }
}
