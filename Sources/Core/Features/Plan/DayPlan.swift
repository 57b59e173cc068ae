/// What is planned for one day: a fast that starts on it, or rest.
package struct DayPlan: Fielded, Equatable {
  static let rest = DayPlan()

  package static let blank = rest
  package static let fields: [Field<DayPlan>] = [
    Field("goal", \.goal), Field("start", \.start), Field(derived: "rest") { $0.isRest },
  ]

  /// In seconds. A rest day has none.
  package var goal: Int?
  /// When to be reminded to start.
  package var start: TimeOfDay?

  package var isRest: Bool { goal == nil }

  /// As in "16h from 20:00", "16h" or "rest".
  package func text(_ wording: Wording) -> String {
    guard let goal else { return "rest" }
    guard let start else { return Length.text(goal) }
    return "\(Length.text(goal)) from \(wording.clock(start))"
  }

  package func validate() throws {
    if let goal { _ = try Length.checked(Double(goal)) }
    if isRest, start != nil { throw Refusal.invalid("A rest day has no time to start.") }
  }
}
