/// What is planned for the fast that starts on one day.
package struct DayPlan: Fielded {
  package static let blank = DayPlan(goal: 0)
  package static let fields: [Field<DayPlan>] = [Field("goal", \.goal)]

  var goal: Int
}

extension State {
  /// There is none for a weekday that has no goal of its own.
  func plan(on day: Day) -> DayPlan? {
    preferences.timers.goal(on: day).map { DayPlan(goal: $0) }
  }
}
