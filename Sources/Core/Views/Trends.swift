/// Some days as a chart shows them. However long the range, it has only a few hundred points.
struct Trends: Fielded {
  /// The fasts of one day, week or month.
  struct Bar: Fielded {
    static let blank = Bar(from: Day(number: 0), to: Day(number: 0))
    static let fields: [Field<Bar>] = [
      Field("from", \.from), Field("to", \.to), Field("count", \.count),
      Field("goalsMet", \.goalsMet), Field("seconds", \.seconds), Field("goal", \.goal),
    ]

    var from: Day
    var to: Day
    var count = 0
    var goalsMet = 0
    /// The median length, and the goal of the fast in the middle.
    var seconds = 0
    var goal: Int?
  }

  /// What the fasts of some days come to.
  struct Figures: Fielded {
    static let blank = Figures()
    static let fields: [Field<Figures>] =
      Field.inlining(\.tally) + Field.inlining(\.usualTimes) + [
        Field("medianSeconds", \.medianSeconds), Field("longestSeconds", \.longestSeconds),
        Field("longestStreak", \.longestStreak),
      ]

    var tally = FastsReview.Tally.blank
    var usualTimes = UsualTimes.blank
    var medianSeconds: Int?
    var longestSeconds: Int?
    var longestStreak: Int?
  }

  static let blank = Trends(from: Day(number: 0), to: Day(number: 0))
  static let fields: [Field<Trends>] =
    [
      Field("from", \.from), Field("to", \.to), Field("today", \.today),
      Field("earlier", \.earlier), Field("later", \.later),
    ] + Field.inlining(\.figures) + [
      Field("by", \.barUnit), Field("bars", \.bars),
      Field("shades", \.shades, sparse: true), Field("periods", \.periods, sparse: true),
      Field("series", \.series, sparse: true),
    ]

  var from: Day
  var to: Day
  var today = Day(number: 0)
  /// A day in the period before and after, if there can be anything to see.
  var earlier: Day?
  var later: Day?
  var figures = Figures.blank
  var barUnit = CalendarUnit.day
  var bars: [Bar] = []
  /// For a year, each day's shade in the calendar.
  var shades: [CalendarDay.Shade?] = []
  /// For all time, the totals of each year.
  var periods: [FastsReview.Tally] = []
  var series: ReadingSeries?
}

/// The `trends` query.
struct TrendsQuestion: StateQuestion {
  /// Which days are asked for.
  enum Span {
    case period(CalendarUnit, around: Day?)
    case lastDays(Int)
    case all
  }

  /// So many bars can still be told apart on a phone.
  private static let mostBars = 106

  private static let period = Parameter<CalendarUnit>(
    "period", .choice(CalendarUnit.allCases.map(\.rawValue)),
    help: "One of the calendar. Without it and `lastDays`, all time up to today.")
  private static let day = Parameter<Day>(
    "day", .day, help: "A day in that period; today unless given.")
  private static let lastDays = Parameter.count(
    "lastDays", help: "In place of a period: so many days up to today.")
  private static let limit = Parameter.count(
    "limit", help: "At most this many of the series' `readings`.")

  static let query = Query(
    "trends",
    summary: """
      What a chart of some days shows: the totals of the fasts that the calendar has on them, and \
      `bars` with the median fast of each day, week or month. A year has its days' `shades`, and all \
      time its years as `periods`. With a `kind`, it has the `series` of that measurement.
      """,
    parameters: [period, day, lastDays, MeasurementsFeature.kind, limit] + Viewpoint.parameters
  ) { arguments in
    try TrendsQuestion(
      span: span(in: arguments), kind: arguments[MeasurementsFeature.kind],
      limit: arguments[limit] ?? .max, viewpoint: Viewpoint(arguments))
  }

  let span: Span
  let kind: String?
  let limit: Int
  let viewpoint: Viewpoint

  private static func span(in arguments: Arguments) throws -> Span {
    switch try (arguments[period], arguments[day], arguments[lastDays]) {
    case (let unit?, let day, nil):
      return .period(unit, around: day)
    case (nil, nil, let count?):
      guard (1...Limit.calendarDays).contains(count) else {
        throw Refusal.invalid("lastDays is from 1 to \(Limit.calendarDays).")
      }
      return .lastDays(count)
    case (nil, nil, nil):
      return .all
    default:
      throw Refusal.invalid("Give a period with or without a day, or else lastDays.")
    }
  }

  func answer(from state: State, at stamp: Stamp) throws -> Trends {
    let today = stamp.today
    let firstDay = min(state.firstRecordedDay(of: kind) ?? today, today)
    let days = days(from: firstDay, to: today)
    let calendar = try CalendarQuestion(days: days).answer(from: state, at: stamp)

    var trends = Trends(from: days.lowerBound, to: days.upperBound, today: today)
    if firstDay < days.lowerBound { trends.earlier = days.lowerBound + -1 }
    if days.upperBound < today { trends.later = days.upperBound + 1 }

    trends.figures = Trends.Figures(of: calendar, in: state)
    trends.barUnit = Self.barUnit(for: days)
    trends.bars = Self.bars(of: calendar, by: trends.barUnit)
    if case .period(.year, _) = span { trends.shades = calendar.map(\.shade) }
    if case .all = span { trends.periods = FastsReview.tallies(of: calendar, by: .year) }
    trends.series = try kind.map { kind in
      try ReadingSeries(of: kind, on: DayRange(days), limit: limit, in: state, at: stamp)
    }
    return trends
  }

  private func days(from firstDay: Day, to today: Day) -> ClosedRange<Day> {
    func last(_ count: Int) -> ClosedRange<Day> {
      (today.adding(days: 1 - count) ?? today)...today
    }
    return switch span {
    case .period(let unit, let day): unit.days(around: day ?? today)
    case .lastDays(let count): last(count)
    case .all: (firstDay...today).clamped(to: last(Limit.calendarDays))
    }
  }

  private static func barUnit(for days: ClosedRange<Day>) -> CalendarUnit {
    if days.dayCount <= mostBars { return .day }
    return days.dayCount <= mostBars * Day.daysPerWeek ? .week : .month
  }

  private static func bars(of calendar: [CalendarDay], by unit: CalendarUnit) -> [Trends.Bar] {
    let groups = calendar.sortedGroups { entry in unit.days(around: entry.day).lowerBound }
    return groups.compactMap { _, entries in Trends.Bar(of: entries) }
  }
}

extension Trends.Figures {
  init(of days: [CalendarDay], in state: State) {
    let fasts = days.flatMap(\.fasts)
    tally = FastsReview.Tally(of: days)
    usualTimes = UsualTimes(of: fasts)
    medianSeconds = fasts.medianSeconds
    longestSeconds = fasts.map(\.length).max()
    if state.preferences.history.showsStreaks {
      longestStreak = Streaks(of: fasts, under: state.plan).longest
    }
  }
}

extension Trends.Bar {
  /// `nil` if the days have no fast.
  init?(of days: [CalendarDay]) {
    let fasts = days.flatMap(\.fasts)
    guard let seconds = fasts.medianSeconds, let first = days.first, let last = days.last else {
      return nil
    }
    self.init(
      from: first.day, to: last.day, count: fasts.count, goalsMet: fasts.count(where: \.meetsGoal),
      seconds: seconds, goal: fasts.medianByLength?.goal)
  }
}

extension State {
  /// That of the first reading if a kind is asked for, and otherwise that of the first fast.
  func firstRecordedDay(of kind: String?) -> Day? {
    if let kind { return readings(of: kind).first { _ in true }?.local.day }
    let fast = runs(of: GoalTimer.fast, endedOn: .all).first { _ in true }
    return fast.map { fast in plan.plannedDay(of: fast) ?? fast.localEnd.day }
  }
}

extension [Fast] {
  /// Of an even number it lies between the two in the middle, unless their goals may be far apart.
  fileprivate var medianSeconds: Int? {
    if mixGoals { return medianByLength?.length }
    return map { fast in Double(fast.length) }.median.map(Int.init)
  }

  /// An average over mixed goals would be a length that never occurs. This is one real fast.
  fileprivate var medianByLength: Fast? {
    guard !isEmpty else { return nil }
    return sorted { shorter, longer in shorter.length < longer.length }[count / 2]
  }
}
