/// Adds up fasts.
struct Totals {
  private(set) var count: Int = 0
  private(set) var goalsMet: Int = 0
  private(set) var seconds: Int = 0
  private(set) var longestSeconds: Int = 0

  /// Rounded to the nearest second.
  var averageSeconds: Int { count == 0 ? 0 : (seconds + count / 2) / count }

  mutating func add(_ fast: Fast) {
    count += 1
    seconds += fast.length
    longestSeconds = max(longestSeconds, fast.length)
    if fast.meetsGoal { goalsMet += 1 }
  }
}

extension State {
  /// The fasts that ended on these local days, in the order in which they ended.
  func fasts(endedOn days: DayRange) -> some Sequence<Fast> {
    let candidates = history.ordered(by: Fast.fastsByEnd, in: days.instants)
    return candidates.lazy.filter { fast in days.contains(fast.localEnd.day) }
  }
}
