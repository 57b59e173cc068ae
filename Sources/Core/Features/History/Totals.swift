/// Some fasts, or runs of another timer, added up.
public struct Totals: Sendable, Equatable {
  /// How many runs there were.
  public private(set) var count = 0
  /// How many of them lasted to their goal.
  public private(set) var goalsMet = 0
  /// Their seconds, not counting pauses.
  public private(set) var totalSeconds = 0

  /// Rounded to the nearest second, or zero if there are none.
  package var averageSeconds: Int { count == 0 ? 0 : (totalSeconds + count / 2) / count }
}

extension Totals: Fielded {
  package static let blank = Totals()
  package static let fields: [Field<Totals>] = [
    Field("count", \.count), Field("goalsMet", \.goalsMet), Field("totalSeconds", \.totalSeconds),
    Field(derived: "averageSeconds") { $0.averageSeconds },
  ]

  init(_ runs: [Fast]) {
    count = runs.count
    goalsMet = runs.count(where: \.meetsGoal)
    totalSeconds = runs.map(\.length).reduce(0, +)
  }
}

extension State {
  /// A timer's runs that ended on these local days, in the order in which they ended.
  func runs(of timer: String, endedOn days: DayRange, reversed: Bool = false) -> some Sequence<Fast>
  {
    let index = timer == GoalTimer.fast ? Fast.fastsByEnd : Fast.othersByEnd
    let candidates = history.ordered(by: index, in: days.instants, reversed: reversed)
    return candidates.lazy.filter { run in
      run.timer.isSame(as: timer) && days.contains(run.localEnd.day)
    }
  }
}

extension State {
  /// Refuses a name that is no timer's, so that a slip does not read as an empty history.
  ///
  /// A timer that has been removed is still known by its runs, and the built-in ones always are.
  func checkKnown(timer name: String) throws {
    let isBuiltIn = Pomodoro.timers.contains(name) || name == GoalTimer.track
    if isBuiltIn || timers[name] != nil { return }
    if history.ordered(by: Fast.othersByEnd).contains(where: { $0.timer.isSame(as: name) }) {
      return
    }
    _ = try timer(named: name)
  }
}
