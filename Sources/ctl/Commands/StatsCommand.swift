import Client
import Core
import Host

struct StatsCommand: Subcommand {
  private static let labelWidth: Int = 16
  private static let chartedFasts: Int = 14
  /// The chart of a range has at most this many bars, for fasts or else for periods.
  private static let mostBars: Int = 36
  private static let listedDays: Int = 14

  private static let byOption: Option = Option(
    "by", "GROUP", choices: Grouping.allCases.map(\.rawValue),
    help: """
      Lists each period in which a run ended, with its change from the one before, or each goal, \
      or each weekday on which one began.
      """)

  static let name: String = "stats"
  static let operands: Operands = .many("[RANGE]")
  static let options: [Option] =
    [byOption, .timer] + ChosenDays.options + [
      .limit, .template(with: Period.placeholderNames + ", with --by"), .json,
    ]
  static let summary: String = "Shows totals and streaks, a chart of recent fasts and a calendar."
  static let details: String = """
    A fast counts for the day on which it ended. Under a plan, the charts have it on the day when \
    it began, and a streak counts the days that were kept and passes over rest days. Without one it \
    counts the day on which a fast that met its goal ended, and each whole day that it covered.
    -n limits the chart, or the periods. The usual start and end are medians. The charts draw the \
    range that is asked for, or else the latest fasts.
    For another timer it shows rounds and time by day and by label, which is a record's note.
    """
  static let examples: [String] = [
    "ctl stats", "ctl stats last month", "ctl stats --year 2025 --by month", "ctl stats --by goal",
    "ctl stats --timer pomodoro this week", "ctl stats --from 2026-01-01 --json",
  ]

  private let connection: Connection
  private let timer: String
  private let days: ChosenDays
  private let grouping: Grouping?
  private let limit: Int?
  private let printsJSON: Bool
  private let template: ListTemplate<Period>?

  private var from: Day? { days.first }
  private var to: Day? { days.last }

  init(_ arguments: Arguments) throws {
    // A missing daemon is reported ahead of a bad option, and the exit status shows which.
    connection = try Connection()
    var words = arguments.operands
    var timer = arguments.text(.timer)
    if timer == nil, let first = words.first, !TimeReader.past.namesDays(words),
      try connection.timers().contains(where: { $0.name == first })
    {
      timer = words.removeFirst()
    }
    self.timer = timer ?? GoalTimer.fast
    days = try ChosenDays(arguments, words: words)
    grouping = arguments.choice(Self.byOption)
    limit = try arguments.count(.limit)
    printsJSON = arguments.has(.json)
    template = try ListTemplate(arguments)
    if grouping == nil {
      try arguments.refuse([.template], because: "it is for the list that --by gives")
    }
  }

  func run() throws {
    if let grouping {
      try printPeriods(by: grouping)
    } else if isFast {
      try printOverview()
    } else {
      try printTimerTotals()
    }
  }

  private var isFast: Bool { timer == GoalTimer.fast }

  private var emptyNotice: String {
    let subject = isFast ? "fast" : "run of \(timer.quoted)"
    return days.isNarrowed
      ? "No \(subject) ended\(days.phrase)." : "No \(subject) has been finished yet."
  }

  private func printTimerTotals() throws {
    let dayLimit = limit ?? (printsJSON || days.isNarrowed ? nil : Self.listedDays)
    let query = TypedQuery.totals(of: timer, from: from, to: to, dayLimit: dayLimit)
    guard !printsJSON else { return try connection.printValue(for: query.request) }

    let totals = try connection.ask(query)
    guard totals.sum.count > 0 else { return try Terminal.say(emptyNotice) }
    try Terminal.print(TimerTotalsView(timer: timer, totals: totals, daysPhrase: days.phrase).lines)
  }

  private func printPeriods(by grouping: Grouping) throws {
    let query = TypedQuery.periods(by: grouping, of: timer, from: from, to: to, limit: limit)
    guard !printsJSON else { return try connection.printValue(for: query.request) }

    let periods = try connection.ask(query)
    if let template { return try template.print(periods, from: connection) }
    guard !periods.isEmpty else { return try Terminal.say(emptyNotice) }
    try Terminal.print(
      PeriodTable(
        periods: periods, grouping: grouping, isOfFasts: isFast, wording: connection.wording()
      )
      .lines)
  }

  private func printOverview() throws {
    let wording = try connection.wording()
    let query = TypedQuery.statistics(from: from, to: to, now: wording.zone.moment(wording.now))
    guard !printsJSON else { return try Terminal.print(connection.value(for: query.request)) }

    let statistics = try connection.ask(query)
    guard statistics.count > 0 else { return try Terminal.say(emptyNotice) }

    let width = Terminal.width ?? Terminal.standardWidth
    var lines = days.isNarrowed ? ["Fasts that ended\(days.phrase)".styled(.dim)] : []
    let totals = Total.list(statistics, upTo: to, wording: wording)
    let labelWidth = totals.map { $0.label.width + 2 }.reduce(Self.labelWidth, max)
    let valueWidth = totals.map(\.value.width).max() ?? 0
    lines += totals.map { total in
      let change = total.change.map { "".padded(to: valueWidth - total.value.width + 2) + $0 }
      return total.label.padded(to: labelWidth) + total.value.styled(.bold) + (change ?? "")
    }
    if let change = statistics.change {
      let legend = "Changes are from the period before, \(change.from) to \(change.to)."
      lines += legend.wrapped(to: width).map { $0.styled(.dim) }
    }

    let fasts = try chartedFasts(width: width)
    lines += [""] + (try lengthChart(of: fasts, today: wording.today, width: width))
    if let range = calendarDays(around: fasts, today: wording.today, width: width) {
      lines += [""] + (try CalendarChart(range, from: connection, width: width).lines)
    }
    try Terminal.print(lines)
  }

  /// The fasts of the range that was asked for, or else enough of the latest for both charts.
  private func chartedFasts(width: Int) throws -> [History.Finished] {
    let first = try from ?? firstChartedDay(width: width)
    return try connection.ask(.history(from: first, to: to)).finished
  }

  /// The day from which the latest fasts fill both charts.
  private func firstChartedDay(width: Int) throws -> Day? {
    let latest = try connection.ask(.history(from: nil, to: to, limit: limit ?? Self.chartedFasts))
    let endDays = latest.finished.map(\.fast.localEnd.day)
    guard let earliest = endDays.min(), let last = endDays.last else { return nil }
    return min(CalendarChart.firstDay(endingOn: last, width: width), earliest)
  }

  /// A range with more fasts than fit on a screen is drawn by weeks, months or years.
  private func lengthChart(of fasts: [History.Finished], today: Day, width: Int) throws -> [String]
  {
    let count = limit ?? (from == nil ? Self.chartedFasts : fasts.count)
    guard limit == nil, count > Self.mostBars else {
      return LengthChart(fasts: fasts.suffix(count), today: today, width: width).lines
    }
    let finest = [Grouping.week, .month].first { grouping in
      Set(fasts.map { grouping.unit?.name(around: $0.fast.localEnd.day) }).count <= Self.mostBars
    }
    let grouping = finest ?? .year
    let periods = try connection.ask(.periods(by: grouping, from: from, to: to))
    let drawsTotals = periods.contains(where: \.mixesGoals)
    let title = "\(drawsTotals ? "Total" : "Average") by \(grouping.rawValue)".styled(.dim)
    let length = drawsTotals ? \Totals.totalSeconds : \Totals.averageSeconds
    return [title] + LengthChart(periods: periods, drawing: length, width: width).lines
  }

  /// The range that was asked for, without the years before and after the fasts. An end that was
  /// not asked for is where the fasts begin or end.
  private func calendarDays(around fasts: [History.Finished], today: Day, width: Int)
    -> ClosedRange<Day>?
  {
    guard let earliest = fasts.map(\.calendarDay).min(),
      let latest = fasts.map(\.fast.localEnd.day).max()
    else { return nil }

    // A few days without a fast belong in the picture. Months of them would push the fasts out.
    let isRecent = today - latest <= Self.listedDays
    let wanted = to.map { min($0, CalendarUnit.year.days(around: latest).upperBound) }
    let last = max(min(wanted ?? (isRecent ? today : latest), today), latest)
    guard let from else {
      let firstMonday = earliest + -earliest.weekday
      return max(firstMonday, CalendarChart.firstDay(endingOn: last, width: width))...last
    }
    // Under a plan, the first fast is drawn on the day when it began.
    return max(min(from, earliest), CalendarUnit.year.days(around: earliest).lowerBound)...last
  }
}
