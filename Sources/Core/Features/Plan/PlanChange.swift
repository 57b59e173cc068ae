/// One change to the weekly plan: what some weekdays are from a date on.
///
/// A change is never edited. A later one overrides it from its own date on, so earlier days keep the
/// plan that they had, and two machines' changes merge without a conflict.
struct PlanChange: Numbered, Fielded {
  static let kind = "plan"
  static let nature = Nature.userData(sync: .byField(SyncFields(texts: [])))
  static let noun = "plan change"
  static let allowsTwins = false
  static let blank = PlanChange(id: "", from: Day(number: 0), weekdays: [], plan: .rest)

  static let fields: [Field<PlanChange>] = [
    Field("id", \.id, required: true),
    Field("number", \.number),
    Field("from", \.from, required: true),
    Field("days", \.weekdays, required: true),
    Field("goal", \.plan.goal),
    Field("start", \.plan.start),
    Field("order", \.order, required: true),
  ]

  static let byNumber = Index<PlanChange> { $0.number }
  static let byOrder = Index<PlanChange> { $0.order }
  static let indexes = [byNumber, byOrder]

  var id: String
  var number = 0
  /// The first day that it applies to.
  var from: Day
  /// With none, it turns the plan off.
  var weekdays: [Day.Weekday]
  var plan: DayPlan
  /// When it was made, in milliseconds. Under a wrong clock it is still above that of every change
  /// which its machine knew of.
  var order = 0

  var key: String { id }
  var fingerprint: String { "\(order) \(label) \(plan.start.json)" }
  var turnsPlanOff: Bool { weekdays.isEmpty }

  var label: String {
    guard !turnsPlanOff else { return "no plan from \(from)" }
    return "\(weekdays.phrase) \(plan.goal.map(Length.text) ?? "rest") from \(from)"
  }

  func validate() throws {
    try validateIdentity()
    try plan.validate()
    try Refusal.naming("order") { try order.checkAsCounter() }
    guard weekdays == Day.Weekday.allCases.filter(weekdays.contains) else {
      throw Refusal.invalid("days: They must be in the week's order, and each there once.")
    }
  }

  static func merge(
    _ changes: [PlanChange], in transaction: inout Transaction, _ merge: inout Merge
  ) throws {
    try transaction.mergeNumbered(changes, report: &merge.report) { transaction, _, _ in
      try transaction.state.checkNumberOfPlanChanges()
    }
  }
}

extension State {
  func checkNumberOfPlanChanges() throws {
    guard records(PlanChange.self).count > Limit.planChanges else { return }
    throw Refusal(
      .tooLarge,
      """
      The plan may have \(Limit.planChanges) changes. Turning it off from an earlier day removes \
      those since then.
      """)
  }
}
