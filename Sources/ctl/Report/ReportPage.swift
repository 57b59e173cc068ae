import Client
import Core

/// One year of fasts and weights, or all of them, as one HTML page that loads and runs nothing.
struct ReportPage {
  /// A year, with the days that its calendar is to have.
  struct Year {
    let days: ClosedRange<Day>
    let period: ReportPeriod

    var number: Int { days.lowerBound.year }
  }

  private let title: String
  private let body: String
  private let wording: Wording

  init(year: Year, wording: Wording) {
    self.wording = wording
    title = "Fasts in \(year.number)"
    var parts = [Self.totals(of: year.period, changeFrom: year.number - 1)]
    parts += Self.calendar(of: year, wording).map { ["<h2>Calendar</h2>", $0] } ?? []
    if !year.period.recordedDays.isEmpty {
      parts += ["<h2>Trend</h2>", Self.trends(of: year.period)]
    }
    if !year.period.records.isEmpty {
      parts += ["<h2>Every fast</h2>", FastListing(period: year.period, wording: wording).html]
    }
    body = parts.joined(separator: "\n")
  }

  /// `years` are oldest first.
  init(all whole: ReportPeriod, years: [Year], wording: Wording) {
    self.wording = wording
    let numbers = Set([years.first, years.last].compactMap { $0?.number }).sorted().map(String.init)
    title = numbers.count == 2 ? "Fasts from \(numbers[0]) to \(numbers[1])" : "All fasts"
    var parts = [Self.totals(of: whole, changeFrom: nil)]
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
    if !isOnlyYear { parts.append(totals(of: period, changeFrom: year.number - 1)) }
    parts += calendar(of: year, wording).map { [$0] } ?? []
    if !isOnlyYear { parts.append(trends(of: period)) }
    if !period.records.isEmpty {
      let listing = FastListing(period: period, wording: wording).html
      let opening = isOnlyYear ? "<details open>" : "<details>"
      parts.append(
        "\(opening)<summary>Every fast of \(year.number)</summary>\n\(listing)</details>")
    }
    return parts.joined(separator: "\n")
  }

  private static func totals(of period: ReportPeriod, changeFrom yearBefore: Int?) -> String {
    guard !period.totals.isEmpty else {
      return yearBefore == nil
        ? "<p>No fast has been finished yet.</p>" : "<p>No fast ended in this year.</p>"
    }
    let items = period.totals.map { total in
      let change = total.change.map { " <small>\($0)</small>" } ?? ""
      return "<div><dt>\(total.label)</dt><dd>\(total.value)\(change)</dd></div>"
    }
    let list = "<dl>\(items.joined())</dl>"
    guard let yearBefore, period.totals.contains(where: { $0.change != nil }) else { return list }
    return list + "<p>The small figures are the change from all of \(yearBefore).</p>"
  }

  private static func calendar(of year: Year, _ wording: Wording) -> String? {
    guard !year.period.records.isEmpty else { return nil }
    return CalendarFigure(days: year.days, fasts: year.period.fasts, today: wording.today).html
  }

  private static func trends(of period: ReportPeriod) -> String {
    guard let days = period.chartedDays else { return "" }
    return TrendFigures(time: TimeAxis(days: days), fasts: period.fasts, weights: period.weights)
      .html
  }

  private static func table(of years: [Year]) -> String {
    let hasWeights = years.contains { $0.period.weights.latestText != nil }
    let titles =
      ["Year", "Fasts", "Goals met", "Average"] + (hasWeights ? ["Weight at its end"] : [])
    let rows = years.reversed().map { year in
      let statistics = year.period.statistics
      var cells = [
        "<a href=\"#y\(year.number)\">\(year.number)</a>",
        String(statistics.count),
        String(statistics.goalsMet),
        statistics.count == 0 ? "" : Length.span(statistics.averageSeconds),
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
