import Core

/// A year of fasts as one HTML page that loads nothing and runs nothing.
struct ReportPage {
  let first: Day
  let last: Day
  let totals: Totals
  let rows: [(fast: Fast, entries: [Entry])]
  let wording: Wording

  var html: String {
    """
    <!DOCTYPE html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
    <title>Fasts in \(first.parts.year)</title>
    <style>\(Self.style)</style>
    </head>
    <body>
    <h1>Fasts in \(first.parts.year)</h1>
    <dl>\(totals.rows.map { "<div><dt>\($0)</dt><dd>\($1)</dd></div>" }.joined())</dl>
    <h2>Calendar</h2>
    \(calendar)
    \(rows.isEmpty ? "<p>No fast ended in this year.</p>" : "<h2>Trend</h2>\n\(trend)\n<h2>Every fast</h2>\n\(table)")
    <footer>Made by Vigil on \(wording.today).</footer>
    </body>
    </html>

    """
  }

  private var monthStarts: [Day] {
    (1...12).compactMap { Day(year: first.parts.year, month: $0, day: 1) }
  }

  private var calendar: String {
    let days = rows.map(\.fast).byDay(from: first, to: last)
    func x(_ day: Day) -> Int { 34 + (day - first + first.weekday) / 7 * 16 }
    let cells = (0...last - first).map { first + $0 }.map { day in
      let (shade, title) =
        days[day].map { ("l\($0.level)", Length.text($0.length)) } ?? ("none", "no fast")
      return
        "<rect class=\"\(shade)\" x=\"\(x(day))\" y=\"\(18 + day.weekday * 16)\" width=\"13\" height=\"13\" rx=\"3\"><title>\(day): \(title)</title></rect>"
    }
    let labels =
      monthStarts.map { text($0.monthName, x($0), 11) }
      + [0, 2, 4, 6].map { text(Day.weekdays[$0].prefix(3).sentenceCased, 0, 29 + $0 * 16) }
    let legend = Fast.levelNames.enumerated().map {
      "<rect class=\"l\($0)\" x=\"\(34 + $0 * 90)\" y=\"138\" width=\"13\" height=\"13\" rx=\"3\"/>"
        + text($1, 52 + $0 * 90, 149)
    }
    return figure(
      cells + labels + legend, height: 155, "Each day of the year, shaded by the length of its fast"
    )
  }

  private var trend: String {
    let fasts = rows.map(\.fast)
    let top = max(min((fasts.map(\.length).max() ?? 0) / 3600 / 12 + 1, 14) * 12, 24)
    func x(_ day: Day) -> Int { 34 + (day - first) * 856 / (last - first) }
    func y(_ seconds: Int) -> Int { 170 - min(seconds, top * 3600) * 160 / (top * 3600) }
    let grid = stride(from: 0, through: top, by: top / 4).map {
      "<line x1=\"34\" x2=\"890\" y1=\"\(y($0 * 3600))\" y2=\"\(y($0 * 3600))\"/>"
        + text("\($0)h", 0, y($0 * 3600) + 4)
    }
    let dots = fasts.map {
      "<circle class=\"\($0.meetsGoal ? "met" : "other")\" cx=\"\(x($0.localEnd.day))\" cy=\"\(y($0.length))\" r=\"2.5\"/>"
    }
    let averages = fasts.indices.map { index in
      let week = fasts[max(index - 6, 0)...index]
      return "\(x(fasts[index].localEnd.day)),\(y(week.map(\.length).reduce(0, +) / week.count))"
    }
    let marks =
      grid + dots + ["<polyline points=\"\(averages.joined(separator: " "))\"/>"]
      + monthStarts.map { text($0.monthName, x($0), 188) }
    return figure(marks, height: 192, "The length of each fast")
      + "<p>Filled dots met their goal. The line is the average of the last seven fasts.</p>"
  }

  private var table: String {
    let lines = rows.reversed().map { fast, entries in
      let notes =
        (fast.note.map { [Self.safe($0)] } ?? [])
        + entries.map { "<small>\(wording.clock($0.local))</small> \(Self.safe($0.text))" }
      let cells = [
        wording.stamp(fast.localStart), wording.stamp(fast.localEnd), Length.clock(fast.length),
        fast.goalText,
      ]
      return
        "<tr>\(cells.map { "<td>\($0)</td>" }.joined())<td>\(notes.map { "<div dir=\"auto\">\($0)</div>" }.joined())</td></tr>"
    }
    let head = ["Start", "End", "Length", "Goal", "Notes and journal"].map { "<th>\($0)</th>" }
      .joined()
    return "<figure><table>\n<tr>\(head)</tr>\n\(lines.joined(separator: "\n"))\n</table></figure>"
  }

  private func text(_ label: String, _ x: Int, _ y: Int) -> String {
    "<text x=\"\(x)\" y=\"\(y)\">\(label)</text>"
  }

  private func figure(_ marks: [String], height: Int, _ label: String) -> String {
    "<figure><svg viewBox=\"0 0 900 \(height)\" role=\"img\" aria-label=\"\(label)\">\(marks.joined())</svg></figure>"
  }

  private static func safe(_ text: String) -> String {
    text.lines.map(\.sanitized.escapingMarkup).joined(separator: "<br>")
  }

  private static let style: String = """

    :root { color-scheme: light dark; --page: #fff; --ink: #1d2429; --soft: #5b6770; --rule: #e6eaed;
      --l0: #bfe5dc; --l1: #7cc8b8; --l2: #2f9e88; --l3: #14665a; --line: #c2571a }
    @media (prefers-color-scheme: dark) { :root { --page: #14181b; --ink: #e6eaed; --soft: #9aa6af; --rule: #272e33;
      --l0: #1b4640; --l1: #217063; --l2: #35a892; --l3: #86e2cf; --line: #f0a06a } }
    body { background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; max-width: 60rem;
      margin: 2rem auto; padding: 0 1rem }
    h2 { font-size: 1.1rem; margin: 1.6rem 0 .5rem } dl { display: flex; flex-wrap: wrap; gap: .8rem 2rem }
    dt, p, th, small, footer { color: var(--soft); font-size: .85rem } dd { margin: 0; font-size: 1.3rem }
    figure { margin: 0; overflow-x: auto } svg { width: 100%; min-width: 36rem } footer { margin-top: 2rem }
    text { fill: var(--soft); font-size: 11px } line { stroke: var(--rule) } .none { fill: var(--rule) }
    .l0 { fill: var(--l0) } .l1 { fill: var(--l1) } .l2, .met { fill: var(--l2) } .l3 { fill: var(--l3) }
    .other { fill: none; stroke: var(--soft) } polyline { fill: none; stroke: var(--line); stroke-width: 1.5 }
    table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
    th, td { text-align: left; vertical-align: top; padding: .3rem 1rem .3rem 0; white-space: nowrap;
      border-bottom: 1px solid var(--rule) }
    td:last-child { white-space: normal; overflow-wrap: anywhere; width: 100%; min-width: 12rem }

    """
}
