/// By how much a period's totals are above those of the period before.
package struct PeriodChange: Fielded, Equatable {
  package static let blank = PeriodChange(from: Day(number: 0), to: Day(number: 0))
  package static let fields: [Field<PeriodChange>] = [
    Field("from", \.from), Field("to", \.to), Field("count", \.count),
    Field("goalsMet", \.goalsMet),
    Field("totalSeconds", \.totalSeconds), Field("averageSeconds", \.averageSeconds),
  ]

  /// The first and the last day of the period before.
  package var from: Day
  package var to: Day
  package var count = 0
  package var goalsMet = 0
  package var totalSeconds = 0
  /// `nil` if one of the two has no runs.
  package var averageSeconds: Int?
}

extension State {
  /// How `totals`, which are those of a timer on `days`, differ from the period before.
  ///
  /// It is `nil` if nothing at all was recorded earlier, since then no period is before.
  func change(of totals: Totals, timer: String, on days: ClosedRange<Day>) -> PeriodChange? {
    let earlierRuns = runs(of: timer, endedOn: DayRange(before: days.lowerBound), reversed: true)
    guard earlierRuns.contains(where: { _ in true }), let daysBefore = days.periodBefore
    else { return nil }

    let before = Totals(Array(runs(of: timer, endedOn: DayRange(daysBefore))))
    let bothHaveRuns = before.count > 0 && totals.count > 0
    return PeriodChange(
      from: daysBefore.lowerBound, to: daysBefore.upperBound, count: totals.count - before.count,
      goalsMet: totals.goalsMet - before.goalsMet,
      totalSeconds: totals.totalSeconds - before.totalSeconds,
      averageSeconds: bothHaveRuns ? totals.averageSeconds - before.averageSeconds : nil)
  }
}
