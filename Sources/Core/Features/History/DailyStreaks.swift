/// Counts days in a row on which a goal was met, where there is no plan.
///
/// A fast that met its goal counts for the local day on which it ended, and for each whole day
/// that it covered. So a 36-hour fast does not break a streak.
struct DailyStreaks {
  struct Streak {
    var firstDay: Day
    var lastDay: Day
    /// Less than the days from first to last, if travel skipped a date.
    var days: Int
    var firstFast: Fast
    let lastFast: Fast

    /// Whether it goes on into a day that is given by the clocks of the place at `offset`.
    ///
    /// Travel can skip a date, so it also goes on if no day is missing when everything is read
    /// on the clocks of either place. `dayAt` gives that day for any offset.
    func reaches(_ day: Day, offset: Int, dayAt: (_ offset: Int) -> Day) -> Bool {
      if day <= lastDay + 1 { return true }
      guard offset != lastFast.endOffset else { return false }
      return [offset, lastFast.endOffset].contains { place in
        dayAt(place) <= LocalTime(lastFast.end, offset: place).day + 1
      }
    }

    /// Takes in the streak before it. A day that both have counts once.
    mutating func join(_ earlier: Streak) {
      let sharedDays = min(earlier.lastDay, lastDay) - max(earlier.firstDay, firstDay) + 1
      days += earlier.days - max(0, sharedDays)
      firstDay = min(earlier.firstDay, firstDay)
      lastDay = max(earlier.lastDay, lastDay)
      if earlier.firstFast.start < firstFast.start { firstFast = earlier.firstFast }
    }
  }

  /// Oldest first.
  private(set) var streaks: [Streak] = []

  /// Takes the fasts that met their goal, in the order in which they ended.
  mutating func add(_ fast: Fast) {
    func firstDay(startOffset: Int, endOffset: Int) -> Day {
      let endDay = LocalTime(fast.end, offset: endOffset).day
      return min(Self.firstWholeDay(from: fast.start, offset: startOffset), endDay)
    }
    func firstDay(at offset: Int) -> Day {
      firstDay(startOffset: offset, endOffset: offset)
    }

    let first = firstDay(startOffset: fast.startOffset, endOffset: fast.endOffset)
    let last = fast.localEnd.day
    var streak = Streak(
      firstDay: first, lastDay: last, days: last - first + 1, firstFast: fast, lastFast: fast)
    // A long imported fast can reach back over several streaks.
    while let previous = streaks.last,
      previous.reaches(streak.firstDay, offset: fast.endOffset, dayAt: firstDay(at:))
    {
      streaks.removeLast()
      streak.join(previous)
    }
    streaks.append(streak)
  }

  /// Whether no day that can no longer be counted lies between the latest streak and now.
  func goesOn(at now: Instant, offset: Int, fast: GoalTimer) -> Bool {
    // Today can still be counted, and so can each whole day of a fast that is running.
    func firstOpenDay(at offset: Int) -> Day {
      let today = LocalTime(now, offset: offset).day
      guard fast.isActive, let start = fast.start else { return today }
      return min(today, Self.firstWholeDay(from: start, offset: offset))
    }
    guard let latest = streaks.last else { return false }
    return latest.reaches(firstOpenDay(at: offset), offset: offset, dayAt: firstOpenDay(at:))
  }

  /// The first day that begins at or after `start`.
  private static func firstWholeDay(from start: Instant, offset: Int) -> Day {
    LocalTime(start + (Day.length - 1), offset: offset).day
  }
}
