extension State {
  /// How `totals`, which are those of a timer on `days`, differ from the period before.
  ///
  /// That is the week, month or year before if the days are one, and otherwise as many days. The
  /// answer is `null` if nothing at all was recorded earlier, since then no period is before.
  func change(of totals: Totals, timer: String, on days: ClosedRange<Day>) -> JSON {
    let earlierRuns = runs(of: timer, endedOn: DayRange(before: days.lowerBound), reversed: true)
    guard earlierRuns.contains(where: { _ in true }), let last = days.lowerBound.adding(days: -1)
    else { return .null }

    let unit = PeriodsQuestion.units.first { $0.days(around: days.lowerBound) == days }
    let first =
      unit?.days(around: last).lowerBound
      ?? last.adding(days: days.lowerBound - days.upperBound) ?? last
    let before = Totals(Array(runs(of: timer, endedOn: DayRange(first...last))))
    let bothHaveRuns = before.count > 0 && totals.count > 0
    return [
      "from": first.json,
      "to": last.json,
      "count": (totals.count - before.count).json,
      "goalsMet": (totals.goalsMet - before.goalsMet).json,
      "totalSeconds": (totals.seconds - before.seconds).json,
      "averageSeconds": bothHaveRuns ? (totals.averageSeconds - before.averageSeconds).json : .null,
    ]
  }
}
