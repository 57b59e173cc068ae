import Client
import Core
import Host

struct StatsCommand: Subcommand {
  private static let labelWidth: Int = 16
  private static let chartedFasts: Int = 14
  private static let listedDays: Int = 14

  private static let byOption: Option = Option(
    "by", "PERIOD", choices: PeriodsQuestion.units.map(\.rawValue),
    help: "Lists the totals of each period in which a run ended.")

  static let name: String = "stats"
  static let operands: Operands = .many("[RANGE]")
  static let options: [Option] = [byOption, .timer] + ChosenDays.options + [.limit, .json]
  static let summary: String = "Shows totals and streaks, a chart of recent fasts and a calendar."
  static let details: String = """
    A fast belongs to the day on which it ended. A streak counts local days: the day on which a \
    fast that met its goal ended, and each whole day that it covered. -n limits the chart, or the \
    periods.
    For another timer it shows rounds and time by day and by label, which is a record's note.
    """
  static let examples: [String] = [
    "ctl stats", "ctl stats last month", "ctl stats 2025 --by month",
    "ctl stats --timer pomodoro this week", "ctl stats --from 2026-01-01 --json",
  ]

  private let connection: Connection
  private let timer: String
  private let days: ChosenDays
  private let unit: CalendarUnit?
  private let limit: Int?
  private let printsJSON: Bool

  private var from: Day? { days.first }
  private var to: Day? { days.last }

  init(_ arguments: Arguments) throws {
    // A missing daemon is reported ahead of a bad option, and the exit status shows which.
    connection = try Connection()
    var words = arguments.operands
    var timer = arguments.text(.timer)
    if timer == nil, let first = words.first, !ChosenDays.areNamed(by: words),
      try connection.timers().contains(where: { $0.name == first })
    {
      timer = words.removeFirst()
    }
    self.timer = timer ?? GoalTimer.fast
    days = try ChosenDays(arguments, words: words)
    unit = arguments.choice(Self.byOption)
    limit = try arguments.count(.limit)
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    if let unit {
      try printPeriods(of: unit)
    } else if isFast {
      try printOverview()
    } else {
      try printTimerTotals()
    }
  }

  private var isFast: Bool { timer == GoalTimer.fast }

  private var emptyNotice: String {
    get throws {
      let subject = isFast ? "fast" : "run of \(timer.quoted)"
      let notice =
        days.isNarrowed
        ? "No \(subject) ended\(days.phrase)." : "No \(subject) has been finished yet."
      let names = try connection.timers().map(\.name)
      return names.contains(timer) ? notice : notice + names.suggestion(for: timer)
    }
  }

  private func printTimerTotals() throws {
    let dayLimit = limit ?? (printsJSON || days.isNarrowed ? nil : Self.listedDays)
    let query = TypedQuery.totals(of: timer, from: from, to: to, dayLimit: dayLimit)
    guard !printsJSON else { return try connection.printValue(for: query.request) }

    let totals = try connection.ask(query)
    guard totals.sum.count > 0 else { return try Terminal.say(emptyNotice) }
    try Terminal.print(TimerTotalsView(timer: timer, totals: totals, daysPhrase: days.phrase).lines)
  }

  private func printPeriods(of unit: CalendarUnit) throws {
    let periods = try connection.query(
      "periods",
      [
        "by": unit.rawValue.json, "timer": timer.json, "from": from?.json, "to": to?.json,
        "limit": limit?.json,
      ])
    guard !printsJSON else { return try Terminal.print(periods) }

    let rows = try [JSON](json: periods)
    guard !rows.isEmpty else { return try Terminal.say(emptyNotice) }
    var table = Table([
      .left(unit.rawValue.sentenceCased), .right(isFast ? "Fasts" : "Rounds"),
      .right(isFast ? "Goals met" : "In full"), .right("Average"),
      .right("Total"),
    ])
    for row in rows {
      table.add([
        try String(json: row["period"]),
        row["count"].description,
        row["goalsMet"].description,
        Length.span(try Int(json: row["averageSeconds"])),
        Length.span(try Int(json: row["totalSeconds"])),
      ])
    }
    try Terminal.print(table.lines)
  }

  private func printOverview() throws {
    let wording = Wording.current()
    let query = TypedQuery.statistics(from: from, to: to, now: wording.zone.moment(wording.now))
    guard !printsJSON else { return try Terminal.print(connection.value(for: query.request)) }

    let statistics = try connection.ask(query)
    guard statistics.count > 0 else { return try Terminal.say(emptyNotice) }

    let width = Terminal.width ?? Terminal.standardWidth
    var lines = days.isNarrowed ? ["Fasts that ended\(days.phrase)".styled(.dim)] : []
    lines += Total.list(statistics).map { total in
      total.label.padded(to: Self.labelWidth) + total.value.styled(.bold)
    }
    lines.append("")
    lines += try lengthChart(width: width).lines
    lines.append("")
    lines += try calendarChart(endingOn: min(to ?? wording.today, wording.today), width: width)
      .lines
    try Terminal.print(lines)
  }

  private func lengthChart(width: Int) throws -> LengthChart {
    let history = try connection.ask(
      .history(from: from, to: to, limit: limit ?? Self.chartedFasts))
    return LengthChart(fasts: history.finished.map(\.fast), width: width)
  }

  private func calendarChart(endingOn last: Day, width: Int) throws -> CalendarChart {
    let first = CalendarChart.firstDay(endingOn: last, width: width)
    // The chart keeps its size, and stays blank before `--from`. That may even be after its end.
    let firstFilled = min(max(first, from ?? first), last)
    let history = try connection.ask(.history(from: firstFilled, to: last))
    let calendar = FastCalendar(history.finished.map(\.fast), from: first, to: last)
    return CalendarChart(calendar: calendar, width: width)
  }
}
