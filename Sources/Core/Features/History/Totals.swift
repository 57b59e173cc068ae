/// Adds up fasts, or the runs of another timer.
struct Totals {
  private(set) var count: Int = 0
  private(set) var goalsMet: Int = 0
  private(set) var seconds: Int = 0
  private(set) var longestSeconds: Int = 0

  /// Rounded to the nearest second.
  var averageSeconds: Int { count == 0 ? 0 : (seconds + count / 2) / count }

  /// The totals as a row of an answer, whose first member says what they are of.
  func json(about name: String, _ subject: some Coded) -> JSON {
    let members: [(String, JSON)] = [
      (name, subject.json),
      ("count", count.json),
      ("goalsMet", goalsMet.json),
      ("totalSeconds", seconds.json),
      ("averageSeconds", averageSeconds.json),
    ]
    return .object(JSONObject(members))
  }

  mutating func add(_ fast: Fast) {
    count += 1
    seconds += fast.length
    longestSeconds = max(longestSeconds, fast.length)
    if fast.meetsGoal { goalsMet += 1 }
  }
}

extension Totals {
  init(_ runs: [Fast]) {
    for run in runs {
      add(run)
    }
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
