/// Tracked time and pomodoro rounds, cut into pieces that never overlap.
///
/// So no minute counts twice. A minute that several runs share goes to the stopwatch before a
/// pomodoro, and otherwise to the run that began later, as a meeting interrupts an afternoon's work.
struct TimeSpent {
  /// A run, or the part of one that counts.
  struct Piece {
    let run: String
    let isTracked: Bool
    let activity: Activity
    /// The offset where the run began.
    let offset: Int
    var span: TimeSpan

    var seconds: Int { span.end - span.start }
  }

  /// In the order of time.
  private(set) var pieces: [Piece] = []

  /// The runs that have begun by `cursor`, each list in the order of their starts.
  private var trackedRuns: [Piece] = []
  private var rounds: [Piece] = []
  private var cursor = Instant(seconds: .min)

  /// It has all the time within `window`, up to `now` for a run that goes on. It may have more.
  init(within window: TimeSpan, in state: State, at now: Instant) {
    let ended = state.history.ordered(by: Fast.othersByEnd, in: window.start.seconds...Int.max)
    let runs = ended.compactMap(Piece.init) + state.runningWork(at: now)
    for run in runs.filter({ $0.span.start < window.end }).sorted(by: Piece.yieldsTo) {
      advance(to: run.span.start)
      cursor = run.span.start
      if run.isTracked { trackedRuns.append(run) } else { rounds.append(run) }
    }
    advance(to: window.end)
  }

  /// Gives each minute from `cursor` up to `limit` to the run that it counts for.
  private mutating func advance(to limit: Instant) {
    while cursor < limit, var piece = trackedRuns.last ?? rounds.last {
      guard piece.span.end > cursor else {
        _ = trackedRuns.popLast() ?? rounds.popLast()
        continue
      }
      piece.span = TimeSpan(start: cursor, end: min(piece.span.end, limit))
      pieces.append(piece)
      cursor = piece.span.end
    }
  }
}

extension TimeSpent.Piece {
  /// A record does not say when its pauses were, so its time is taken to be at its start.
  fileprivate init?(_ record: Fast) {
    guard record.isTracked || record.timer == Pomodoro.workTimer else { return nil }
    self.init(
      run: record.id, isTracked: record.isTracked, activity: record.activity,
      offset: record.startOffset,
      span: TimeSpan(start: record.start, end: record.start + record.length))
  }

  /// Of two that begin together, the shorter counts first.
  fileprivate static func yieldsTo(_ first: Self, _ second: Self) -> Bool {
    (first.span.start, second.span.end, first.run) < (second.span.start, first.span.end, second.run)
  }

  /// Its seconds on each of these days. Midnight is that of the place where the run began.
  func secondsByDay(among days: ClosedRange<Day>, near usual: Zone) -> [(day: Day, seconds: Int)] {
    let zone = Moment(span.start, offset: offset).zone(near: usual)
    let first = max(zone.local(span.start).day, days.lowerBound)
    let last = min(zone.local(span.end).day, days.upperBound)
    guard first <= last else { return [] }
    return (first...last).eachDay.compactMap { day in
      let start = max(span.start, zone.midnight(of: day))
      let end = min(span.end, zone.midnight(of: day + 1))
      return end > start ? (day, end - start) : nil
    }
  }
}

extension State {
  /// The seconds of the stopwatch and of pomodoros that count for a to-do.
  func secondsSpent(on item: Item, at now: Instant) -> Int {
    let ended = history.ordered(by: Fast.othersByEnd).filter { $0.todo == item.id }.map(\.start)
    let running = timers.filter { $0.todo == item.id }.compactMap(\.start)
    guard let first = (ended + running).min() else { return 0 }
    let pieces = TimeSpent(within: .onwards(from: first), in: self, at: now).pieces
    return pieces.filter { $0.activity.todo == item.id }.map(\.seconds).reduce(0, +)
  }

  fileprivate func runningWork(at now: Instant) -> [TimeSpent.Piece] {
    [GoalTimer.track, Pomodoro.workTimer].compactMap { name in
      guard let timer = timers[name], timer.isActive, let run = timer.run, let start = timer.start
      else { return nil }
      var activity = timer.activity
      if let pomodoro, pomodoro.isTimed(by: timer) { activity.note = pomodoro.label }
      return TimeSpent.Piece(
        run: run, isTracked: name == GoalTimer.track, activity: activity, offset: timer.startOffset,
        span: TimeSpan(start: start, end: start + timer.elapsed(at: now)))
    }
  }
}
