import Client
import Core

/// One year of fasts and weights, or all of them, as one HTML page that loads and runs nothing.
struct ReportPage {
  /// A year, with the months that its calendar is to have.
  struct Year {
    let number: Int
    let period: Report
    let calendar: [CalendarDay]
  }

  private let title: String
  private let body: String
  private let wording: Wording

  init(year: Year, wording: Wording) {
    self.wording = wording
    title = "Fasts in \(year.number)"
    var parts = [Self.totals(of: year.period, in: year.number, wording)]
    parts += Self.calendar(of: year, wording).map { ["<h2>Calendar</h2>", $0] } ?? []
    if year.period.chartFrom != nil {
      parts += ["<h2>Trend</h2>", Self.trends(of: year.period)]
    }
    if !year.period.history.finished.isEmpty {
      parts += ["<h2>Every fast</h2>", FastListing(period: year.period, wording: wording).html]
    }
    body = parts.joined(separator: "\n")
  }

  /// `years` are oldest first.
  init(all whole: Report, years: [Year], wording: Wording) {
    self.wording = wording
    let numbers = Set([years.first, years.last].compactMap { $0?.number }).sorted().map(String.init)
    title = numbers.count == 2 ? "Fasts from \(numbers[0]) to \(numbers[1])" : "All fasts"
    var parts = [Self.totals(of: whole, in: nil, wording)]
    if !years.isEmpty {
      parts += ["<h2>Trend</h2>", Self.trends(of: whole)]
      parts += ["<h2>Year by year</h2>", Self.table(of: years)]
    }
    parts += years.reversed().map { Self.section(for: $0, isOnlyYear: years.count == 1, wording) }
    body = parts.joined(separator: "\n")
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

  private static func section(for year: Year, isOnlyYear: Bool, _ wording: Wording) -> String {
    let period = year.period
    var parts = ["<h2 id=\"y\(year.number)\" class=\"year\">\(year.number)</h2>"]
    if !isOnlyYear { parts.append(totals(of: period, in: year.number, wording)) }
    parts += calendar(of: year, wording).map { [$0] } ?? []
    if !isOnlyYear { parts.append(trends(of: period)) }
    if !period.history.finished.isEmpty {
      let listing = FastListing(period: period, wording: wording).html
      let opening = isOnlyYear ? "<details open>" : "<details>"
      parts.append(
        "\(opening)<summary>Every fast of \(year.number)</summary>\n\(listing)</details>")
    }
    return parts.joined(separator: "\n")
  }

  private static func totals(of period: Report, in year: Int?, _ wording: Wording) -> String {
    guard period.statistics.count > 0 else {
      return year == nil
        ? "<p>No fast has been finished yet.</p>" : "<p>No fast ended in this year.</p>"
    }
    let lastDay = year.flatMap { Day(year: $0, month: 12, day: 31) }
    let totals = Total.list(period.statistics, upTo: lastDay, wording: wording)
    let items = totals.map { total in
      let change = total.change.map { " <small>\($0)</small>" } ?? ""
      return "<div><dt>\(total.label)</dt><dd>\(total.value)\(change)</dd></div>"
    }
    let list = "<dl>\(items.joined())</dl>"
    guard let year, totals.contains(where: { $0.change != nil }) else { return list }
    return list + "<p>The small figures are the change from all of \(year - 1).</p>"
  }

  private static func calendar(of year: Year, _ wording: Wording) -> String? {
    guard !year.period.history.finished.isEmpty else { return nil }
    return CalendarFigure(calendar: year.calendar, today: wording.today).html
  }

  private static func trends(of period: Report) -> String {
    guard let first = period.chartFrom, let last = period.chartTo else { return "" }
    return TrendFigures(
      time: TimeAxis(days: first...last), fasts: period.fasts, lengths: period.lengths,
      weights: period.weights
    )
    .html
  }

  private static func table(of years: [Year]) -> String {
    let hasWeights = years.contains { $0.period.weights.latestText != nil }
    // The average of mixed goals says nothing.
    let showsTotal = years.contains { !$0.period.statistics.goals.isEmpty }
    let titles =
      ["Year", "Fasts", "Goals met", showsTotal ? "Total" : "Average"]
      + (hasWeights ? ["Weight at its end"] : [])
    let rows = years.reversed().map { year in
      let statistics = year.period.statistics
      let length = showsTotal ? statistics.totalSeconds : statistics.averageSeconds
      var cells = [
        "<a href=\"#y\(year.number)\">\(year.number)</a>",
        String(statistics.count),
        String(statistics.goalsMet),
        statistics.count == 0 ? "" : Length.span(length),
      ]
      if hasWeights { cells.append(year.period.weights.latestText ?? "") }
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
