/// What there is to know about one day.
package struct Today: Fielded {
  package static let blank = Today(day: Day(number: 0))
  package static let fields: [Field<Today>] = [
    Field("day", \.day),
    Field("status", \.status),
    Field("active", \.active),
    Field(derived: "plan") { $0.status.status.plan },
    Field("startGoal", \.startGoal),
    Field("canShare", \.canShare),
    Field("streak", \.streak),
    Field("secondsTracked", \.secondsTracked, sparse: true),
    Field("due", \.due),
    Field("overdue", \.overdue),
    Field("dueButBlocked", \.blockedCount, sparse: true),
    Field("open", \.openCount),
    Field("weight", \.weight),
    Field(derived: "weightText") { $0.weightText },
    Field("weightTrend", \.weightTrend),
    Field(derived: "weightTrendText") { $0.weightTrendText },
    Field("water", \.water),
    Field(derived: "waterText") { $0.waterText },
    Field("weather", \.weather),
    Field(derived: "weatherStaleAt") { $0.weather.staleAt },
    Field("sync", \.sync),
    Field("problems", \.problems),
    Field("display", \.display),
  ]

  package var day: Day
  /// The fast, with the other timers that are under way.
  package var status = StatusReport.blank
  var active = StatusReport.blank
  /// The goal that a fast would have if it started now.
  var startGoal = 0
  /// Whether sharing is set up.
  var canShare = false
  /// The days of the streak that goes on, unless streaks are turned off.
  package var streak: Int?
  /// With the pomodoros, as in the timesheet.
  package var secondsTracked = 0
  /// The open to-dos that are due by this day, the most urgent first.
  package var due: [Item] = []
  /// The numbers of those that are overdue.
  var overdue: [Int] = []
  /// How many more are due, and left out since they come after another to-do.
  package var blockedCount = 0
  package var openCount = 0
  /// The latest.
  package var weight: Reading?
  /// In the unit that weights are shown in.
  var weightTrend: TrendChange?
  /// All of this day's, in the unit that water is shown in.
  var water: Double?
  package var weather = Weather.blank
  var sync = SyncStatus.blank
  package var problems: [Problem] = []
  package var display = Display.blank

  /// In the unit that weights are shown in.
  package var weightText: String? {
    weight.map { $0.amount.text(in: display.unit(of: $0.kind)) }
  }

  package var weightTrendText: String? {
    weightTrend?.text(in: display.unit(of: Quantity.weight.rawValue))
  }

  package var waterText: String? {
    water.map { total in Amount(total, unit: display.unit(of: Quantity.water.rawValue)).roughText }
  }
}

/// The `today` query.
struct TodayQuestion: StateQuestion {
  private static let limit = Parameter.count("limit", help: "At most this many in `due`.")

  static let query = Query(
    "today",
    summary: """
      The day: the fast's `status`, the `active` timer, the `plan` and the `streak`, what is `due`, \
      the `weight` and its trend, the `water`, the `weather`, and the `problems` that need the user.
      """,
    parameters: [limit] + Viewpoint.parameters
  ) { arguments in
    try TodayQuestion(limit: arguments[limit] ?? .max, viewpoint: Viewpoint(arguments))
  }

  let limit: Int
  let viewpoint: Viewpoint

  func isQuick(in state: State) -> Bool {
    guard state.hasFewBlockers else { return false }
    let dueCount = min(limit, state.todos.count(in: Item.openByUrgency))
    return max(dueCount, state.history.count, state.measurements.count) <= State.fewRecords
  }

  func answer(from state: State, at stamp: Stamp) -> Today {
    let day = stamp.today
    let wording = state.preferences.wording(at: stamp.now, in: stamp.zone)
    var today = Today(day: day)
    today.status = StatusReport(of: state.fast, in: state, at: stamp)
    today.active = ActiveQuestion().answer(from: state, at: stamp)
    today.startGoal = state.usualGoal(forStartAt: stamp.zone.local(stamp.now))
    today.canShare = state.preferences.sharing.isSetUp
    today.streak = state.currentStreak(at: stamp)
    today.secondsTracked = state.secondsTracked(on: day, at: stamp)
    today.due = Array(state.openTodos(dueBy: day).prefix(limit))
    today.overdue = today.due.overdueNumbers(wording)
    today.blockedCount = Blockers(in: state).blockedTodos.count { item in
      guard let due = item.due else { return false }
      return due <= day && !item.isWaiting(on: day)
    }
    today.openCount = state.todoCounts(on: day).open
    today.weight = state.latestReadings(of: Quantity.weight.rawValue, limit: 1).last
    today.weightTrend = state.recentWeightChange
    today.water = state.water(on: day)
    today.weather = state.weather
    today.sync = state.sync
    today.problems =
      state.sleepProblems(wording) + state.sync.problems(wording) + state.cloudProblems
    today.display = Display(state.preferences)
    return today
  }
}

extension State {
  fileprivate func water(on day: Day) -> Double? {
    let kind = Quantity.water.rawValue
    let readings = latestReadings(of: kind, on: DayRange(day...day), limit: .max)
    guard !readings.isEmpty else { return nil }
    let unit = preferences.measurements.unit(of: kind)
    return readings.map { $0.amount.converted(to: unit).value }.reduce(0, +)
  }

  func openTodos(dueBy day: Day) -> some Sequence<Item> {
    let dueInTime = todos.ordered(by: Item.openByUrgency).lazy.prefix { item in
      item.due.map { $0 <= day } ?? false
    }
    let blockers = Blockers(in: self)
    return dueInTime.filter { item in !item.isWaiting(on: day) && !blockers.isBlocked(item) }
  }
}

extension [Item] {
  func overdueNumbers(_ wording: Wording) -> [Int] {
    filter { item in item.isOverdue(wording) }.map(\.number)
  }
}
