import Client
import Core

/// A year of fasts as one HTML page that loads nothing and runs nothing.
///
/// Notes and journal entries are the only text in it that users wrote, and both go through
/// `markup(for:)`.
struct ReportPage {
  private static let columnTitles: [String] = [
    "Start", "End", "Length", "Goal", "Notes and journal",
  ]

  let year: ReportYear
  let totals: [Total]
  /// Oldest first.
  let records: [Client.History.Finished]
  let wording: Wording

  var html: String {
    """
    <!DOCTYPE html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" \
    content="default-src 'none'; style-src 'unsafe-inline'">
    <title>Fasts in \(year.number)</title>
    <style>\(Self.styleSheet)</style>
    </head>
    <body>
    <h1>Fasts in \(year.number)</h1>
    \(totalsList)
    <h2>Calendar</h2>
    \(CalendarFigure(year: year, fasts: fasts).html)
    \(trendAndTable)
    <footer>Made by Vigil on \(wording.today).</footer>
    </body>
    </html>

    """
  }

  private var fasts: [Fast] { records.map(\.fast) }

  private var totalsList: String {
    let items = totals.map { total in "<div><dt>\(total.label)</dt><dd>\(total.value)</dd></div>" }
    return "<dl>\(items.joined())</dl>"
  }

  private var trendAndTable: String {
    guard !records.isEmpty else { return "<p>No fast ended in this year.</p>" }
    let titles = Self.columnTitles.map { "<th>\($0)</th>" }
    return """
      <h2>Trend</h2>
      \(TrendFigure(year: year, fasts: fasts).html)
      <h2>Every fast</h2>
      <figure><table>
      <tr>\(titles.joined())</tr>
      \(records.reversed().map(row).joined(separator: "\n"))
      </table></figure>
      """
  }

  private func row(for record: Client.History.Finished) -> String {
    let fast = record.fast
    var notes: [String] = []
    if let note = fast.note { notes.append(Self.markup(for: note)) }
    for entry in record.entries {
      notes.append("<small>\(wording.clock(entry.local))</small> \(Self.markup(for: entry.text))")
    }
    let cells = [
      wording.stamp(fast.localStart),
      wording.stamp(fast.localEnd),
      Length.figure(fast.length),
      fast.goalText,
      notes.map { "<div dir=\"auto\">\($0)</div>" }.joined(),
    ]
    return "<tr>" + cells.map { "<td>\($0)</td>" }.joined() + "</tr>"
  }

  private static func markup(for text: String) -> String {
    text.lines.map(\.sanitized.escapingMarkup).joined(separator: "<br>")
  }
}
