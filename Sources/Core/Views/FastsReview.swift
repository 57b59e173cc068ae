/// The fasts of some days against the plan. A fast is on the day that the calendar has it on.
package struct FastsReview: Fielded {
  /// Some days of the calendar, added up.
  package struct Tally: Fielded {
    package static let blank = Tally(of: [])
    package static let fields: [Field<Tally>] =
      [Field("period", \.name, sparse: true)] + Field.inlining(\.totals) + [
        Field("planned", \.planned), Field("kept", \.kept), Field("open", \.open),
        Field("rest", \.rest),
      ]

    package var name: String?
    package var totals: Totals
    /// The days for which the plan has a fast.
    package var planned: Int
    package var kept: Int
    /// Those of the planned days that can still be kept.
    package var open: Int
    package var rest: Int

    init(of days: [CalendarDay], name: String? = nil) {
      self.name = name
      totals = Totals(days.flatMap(\.fasts))
      planned = days.count(where: \.isPlannedFast)
      kept = days.count { $0.outcome == .kept }
      open = days.count { $0.outcome == .open || $0.outcome == .running }
      rest = days.count { $0.outcome == .rest }
    }
  }

  /// So many days, or periods, are still one look.
  private static let mostRows = 14

  package static let blank = FastsReview(tally: .blank)
  package static let fields: [Field<FastsReview>] =
    Field.inlining(\.tally) + [
      Field("streak", \.streak), Field("days", \.days), Field("periods", \.periods),
    ]

  package var tally: Tally
  /// The streak that goes on, if today is among the days and streaks are not turned off.
  package var streak: Int?
  package var days: [CalendarDay] = []
  /// The days by weeks, months or years, if there are too many to list.
  package var periods: [Tally] = []
}

extension FastsReview {
  init(of range: ClosedRange<Day>, in state: State, at stamp: Stamp) throws {
    let days = try CalendarQuestion(days: range).answer(from: state, at: stamp)
    self.init(tally: Tally(of: days), days: days)
    if range.contains(stamp.today) { streak = state.currentStreak(at: stamp) }
    guard days.count > Self.mostRows else { return }

    for unit in [CalendarUnit.week, .month, .year] {
      periods = Self.tallies(of: days, by: unit)
      if periods.count <= Self.mostRows { break }
    }
    // The time before the first record would be rows of zeros.
    periods = Array(periods.drop { $0.totals.count + $0.planned + $0.rest == 0 })
  }

  static func tallies(of days: [CalendarDay], by unit: CalendarUnit) -> [Tally] {
    let groups = days.sortedGroups { entry in unit.days(around: entry.day).lowerBound }
    return groups.map { first, days in Tally(of: days, name: unit.name(around: first)) }
  }
}
