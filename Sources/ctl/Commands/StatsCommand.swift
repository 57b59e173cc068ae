import Client
import Core
import Host

struct StatsCommand: Subcommand {
  private static let labelWidth: Int = 16
  private static let chartedFasts: Int = 14

  static let name: String = "stats"
  static let options: [Option] = [.from, .to, .json]
  static let summary: String = "Shows totals and streaks, a chart of recent fasts and a calendar."
  static let details: String = """
    A streak counts local days: the day on which a fast that met its goal ended, and each whole \
    day that it covered.
    """
  static let examples: [String] = ["ctl stats", "ctl stats --from 2026-01-01 --json"]

  private let connection: Connection
  private let from: Day?
  private let to: Day?
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    // A missing daemon is reported ahead of a bad option, and the exit status shows which.
    connection = try Connection()
    from = try arguments.day(.from)
    to = try arguments.day(.to)
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    let wording = Wording.current()
    let query = TypedQuery.statistics(from: from, to: to, now: wording.zone.moment(wording.now))
    guard !printsJSON else { return try Terminal.print(connection.value(for: query.request)) }

    let statistics = try connection.ask(query)
    guard statistics.count > 0 else {
      let isNarrowed = from != nil || to != nil
      let notice = isNarrowed ? "No fast ended on those days." : "No fast has been finished yet."
      return try Terminal.print(notice)
    }

    let width = Terminal.width ?? Terminal.standardWidth
    var lines = Total.list(statistics).map { total in
      total.label.padded(to: Self.labelWidth) + total.value.styled(.bold)
    }
    lines.append("")
    lines += try lengthChart(width: width).lines
    lines.append("")
    lines += try calendarChart(endingOn: to ?? wording.today, width: width).lines
    try Terminal.print(lines)
  }

  private func lengthChart(width: Int) throws -> LengthChart {
    let history = try connection.ask(.history(from: from, to: to, limit: Self.chartedFasts))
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
