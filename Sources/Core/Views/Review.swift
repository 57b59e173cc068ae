/// Some days on one page, and what comes after today.
package struct Review: Fielded {
  /// The weights of the days.
  package struct Weight: Fielded {
    package static let blank = Weight(period: .blank)
    package static let fields: [Field<Weight>] =
      Field.inlining(\.period) + [
        Field("perWeek", \.perWeek), Field(derived: "changeText") { $0.period.changeText },
      ]

    package var period: MeasuredPeriod
    /// The trend's change per week, over these days or at least the four weeks up to their end.
    package var perWeek: Double?
  }

  /// What comes next, whichever days are reviewed.
  package struct Outlook: Fielded {
    package static let blank = Outlook()
    package static let fields: [Field<Outlook>] = [
      Field("goalAt", \.goalAt), Field("fast", \.fast), Field("rest", \.rest), Field("due", \.due),
      Field("overdue", \.overdue),
    ]

    /// When the running fast's goal falls.
    package var goalAt: Instant?
    package var fast: NextFast?
    /// The rests that go on, or that begin in the next seven days.
    package var rest: [PlanOverview.Rest] = []
    /// The to-dos that are due by then, the most urgent first.
    package var due: [Item] = []
    /// The numbers of those that are overdue.
    var overdue: [Int] = []
  }

  package static let blank = Review(from: Day(number: 0), to: Day(number: 0))
  package static let fields: [Field<Review>] = [
    Field("from", \.from), Field("to", \.to), Field("fasts", \.fasts), Field("weight", \.weight),
    Field("time", \.time), Field("completed", \.completed), Field("entries", \.entries),
    Field("next", \.next), Field("display", \.display),
  ]

  var from: Day
  var to: Day
  package var fasts = FastsReview.blank
  package var weight: Weight?
  package var time = Timesheet.blank
  /// Both are oldest first.
  package var completed: [Item] = []
  package var entries: [Entry] = []
  package var next = Outlook.blank
  package var display = Display.blank

  package var days: ClosedRange<Day> { from...max(from, to) }
}

/// The `review` query.
struct ReviewQuestion: StateQuestion {
  static let query = Query(
    "review",
    summary: """
      This week, or these days: the `fasts` against the plan, the `weight`, the tracked `time`, the \
      `completed` to-dos, the journal's `entries`, and what comes `next`. A first day by itself runs \
      to today, and a last one from its Monday.
      """,
    parameters: [DayRange.from, DayRange.to] + Viewpoint.parameters
  ) { arguments in
    try ReviewQuestion(range: DayRange(arguments), viewpoint: Viewpoint(arguments))
  }

  let range: DayRange
  let viewpoint: Viewpoint

  func answer(from state: State, at stamp: Stamp) throws -> Review {
    let days = range.daysOrWeek(today: stamp.today)
    let range = DayRange(days)

    var review = Review(from: days.lowerBound, to: days.upperBound)
    review.fasts = try FastsReview(of: days, in: state, at: stamp)
    review.weight = try weight(on: days, in: state, at: stamp)
    review.time = try TimesheetQuestion(range: range).answer(from: state, at: stamp)
    review.completed = state.todos(completedOn: range, in: stamp.zone)
    review.entries = state.entries(on: range)
    review.next = outlook(in: state, at: stamp)
    review.display = Display(state.preferences)
    return review
  }

  private func weight(on days: ClosedRange<Day>, in state: State, at stamp: Stamp) throws
    -> Review.Weight?
  {
    let trend = try TrendQuestion.weights(on: DayRange(days)).answer(from: state, at: stamp)
    let before = try days.periodBefore.map { earlier in
      try TrendQuestion.weights(on: DayRange(earlier)).answer(from: state, at: stamp).days
    }
    let period = MeasuredPeriod(of: trend.days, before: before ?? [], unit: trend.unit)
    return period.map { Review.Weight(period: $0, perWeek: trend.change?.perWeek) }
  }

  private func outlook(in state: State, at stamp: Stamp) -> Review.Outlook {
    let horizon = stamp.today + Day.daysPerWeek
    let due = Array(state.openTodos(dueBy: horizon))
    let wording = state.preferences.wording(at: stamp.now, in: stamp.zone)
    return Review.Outlook(
      goalAt: state.fast.goalAt, fast: state.nextFast(at: stamp),
      rest: state.rests(from: stamp.today).filter { $0.from <= horizon },
      due: due, overdue: due.overdueNumbers(wording))
  }
}

extension State {
  fileprivate func todos(completedOn days: DayRange, in zone: Zone) -> [Item] {
    todos.ordered(by: Item.completedByTime, in: days.instants).filter { item in
      item.completionDay(in: zone).map(days.contains) ?? false
    }
  }

  fileprivate func entries(on days: DayRange) -> [Entry] {
    let written = entries.ordered(by: Entry.byTime, in: days.instants)
    return written.filter { days.contains($0.local.day) }
  }
}
