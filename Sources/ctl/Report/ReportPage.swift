import Client
import Core

/// The fasts and weights of a range, or all of them, as one HTML page that loads and runs nothing.
struct ReportPage {
  /// At most a year, with the days that its calendar is to have.
  struct Part {
    let days: ClosedRange<Day>
    let period: Report
    let calendar: [CalendarDay]

    var year: Int { days.lowerBound.year }
  }

  private let title: String
  private let body: String
  private let wording: Wording

  init(_ part: Part, wording: Wording) {
    self.wording = wording
    title = Self.title(of: part.days)

    var blocks = [Self.totals(of: part.period, on: part.days, wording)]
    blocks += Self.calendar(of: part, wording).map { ["<h2>Calendar</h2>", $0] } ?? []
    if part.period.chartFrom != nil {
      blocks += ["<h2>Trend</h2>", Self.trends(of: part.period)]
    }
    if !part.period.history.finished.isEmpty {
      blocks += ["<h2>Every fast</h2>", FastListing(period: part.period, wording: wording).html]
    }
    body = blocks.joined(separator: "\n")
  }

  /// `days` is `nil` for all there are. `years` are oldest first.
  init(_ whole: Report, on days: ClosedRange<Day>?, years: [Part], wording: Wording) {
    self.wording = wording
    let numbers = Set([years.first, years.last].compactMap { $0?.year }).sorted()
    let titleOfAll = numbers.count == 2 ? "Fasts from \(numbers[0]) to \(numbers[1])" : "All fasts"
    title = days.map(Self.title) ?? titleOfAll

    var blocks = [Self.totals(of: whole, on: days, wording)]
    if !years.isEmpty {
      blocks += ["<h2>Trend</h2>", Self.trends(of: whole)]
      blocks += ["<h2>Year by year</h2>", Self.table(of: years)]
    }
    blocks += years.reversed().map { Self.section(for: $0, isOnlyYear: years.count == 1, wording) }
    body = blocks.joined(separator: "\n")
  }

  var html: String {
    """
    <!DOCTYPE html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" \
    content="default-src 'none'; style-src 'unsafe-inline'">
    <title>\(title)</title>
    <style>
    \(Self.styleSheet)
    </style>
    </head>
    <body>
    <h1>\(title)</h1>
    \(body)
    <footer>Made by Vigil on \(wording.today).</footer>
    </body>
    </html>

    """
  }

  private static func title(of days: ClosedRange<Day>) -> String {
    let first = days.lowerBound
    return switch CalendarUnit(spanning: days) {
    case .year: "Fasts in \(first.year)"
    case .month: "Fasts in \(Day.months[first.month - 1].sentenceCased) \(first.year)"
    case .day: "Fasts on \(days.phrase)"
    case .week, nil: "Fasts from \(days.phrase)"
    }
  }

  private static func section(for part: Part, isOnlyYear: Bool, _ wording: Wording) -> String {
    let period = part.period
    var blocks = ["<h2 id=\"y\(part.year)\" class=\"year\">\(part.year)</h2>"]
    if !isOnlyYear { blocks.append(totals(of: period, on: part.days, wording)) }
    blocks += calendar(of: part, wording).map { [$0] } ?? []
    if !isOnlyYear { blocks.append(trends(of: period)) }
    if !period.history.finished.isEmpty {
      let listing = FastListing(period: period, wording: wording).html
      let opening = isOnlyYear ? "<details open>" : "<details>"
      blocks.append(
        "\(opening)<summary>Every fast of \(part.year)</summary>\n\(listing)</details>")
    }
    return blocks.joined(separator: "\n")
  }

  private static func totals(of period: Report, on days: ClosedRange<Day>?, _ wording: Wording)
    -> String
  {
    guard period.statistics.count > 0 else {
      guard let days else { return "<p>No fast has been finished yet.</p>" }
      return "<p>No fast ended in this \(CalendarUnit(spanning: days)?.rawValue ?? "range").</p>"
    }

    let totals = Total.list(period.statistics, upTo: days?.upperBound, wording: wording)
    let items = totals.map { total in
      let change = total.change.map { " <small>\($0)</small>" } ?? ""
      return "<div><dt>\(total.label)</dt><dd>\(total.value)\(change)</dd></div>"
    }
    let list = "<dl>\(items.joined())</dl>"
    guard let change = period.statistics.change else { return list }
    let before = change.from...max(change.from, change.to)
    let isYear = CalendarUnit(spanning: before) == .year
    let name = isYear ? "all of \(change.from.year)" : "the period before, \(before.phrase)"
    return list + "<p>The small figures are the change from \(name).</p>"
  }

  private static func calendar(of part: Part, _ wording: Wording) -> String? {
    guard !part.period.history.finished.isEmpty else { return nil }
    return CalendarFigure(calendar: part.calendar, today: wording.today).html
  }

  private static func trends(of period: Report) -> String {
    guard let first = period.chartFrom, let last = period.chartTo else { return "" }
    return TrendFigures(
      time: TimeAxis(days: first...last), fasts: period.fasts, lengths: period.lengths,
      weights: period.weights
    )
    .html
  }

  private static func table(of years: [Part]) -> String {
    let hasWeights = years.contains { $0.period.weights.latestText != nil }
    // The average of mixed goals says nothing.
    let showsTotal = years.contains { !$0.period.statistics.goals.isEmpty }
    let titles =
      ["Year", "Fasts", "Goals met", showsTotal ? "Total" : "Average"]
      + (hasWeights ? ["Weight at its end"] : [])
    let rows = years.reversed().map { part in
      let statistics = part.period.statistics
      let length = showsTotal ? statistics.totalSeconds : statistics.averageSeconds
      var cells = [
        "<a href=\"#y\(part.year)\">\(part.year)</a>",
        String(statistics.count),
        String(statistics.goalsMet),
        statistics.count == 0 ? "" : Length.span(length),
      ]
      if hasWeights { cells.append(part.period.weights.latestText ?? "") }
      return "<tr>" + cells.map { "<td>\($0)</td>" }.joined() + "</tr>"
    }
    return """
      <table>
      <tr>\(titles.map { "<th>\($0)</th>" }.joined())</tr>
      \(rows.joined(separator: "\n"))
      </table>
      """
  }
}
