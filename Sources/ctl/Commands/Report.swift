import Client
import Core
import Host
import Posix

extension Subcommand {
  private static let year: Option = Option("year", "YEAR", "Which year; this one unless given.")
  private static let output: Option = Option(
    "output", "FILE",
    "Where to write. Unless given: standard output, or on a terminal vigil-YEAR.html.")

  static let report: Subcommand = Subcommand(
    name: "report", operands: "[FILE]",
    summary: "Writes a year's calendar, trend and table as one HTML page.",
    options: [year, output],
    examples: ["ctl report --output report.html", "ctl report --year 2025 > 2025.html"]
  ) { invocation in
    let wording = Wording.current()
    let number = try invocation.count(year) ?? wording.today.parts.year
    guard let first = Day(year: number, month: 1, day: 1),
      let last = Day(year: number, month: 12, day: 31)
    else {
      throw UsageError("--year is from 1 to 9999.")
    }
    let connection = try Connection()
    var stats = try connection.query(
      "stats", ["from": first.json, "to": last.json, "now": Zone.system.moment(wording.now).json])
    if last < wording.today { stats = stats.with("currentStreak", nil) }
    let rows = try (connection.query("history", ["from": first.json, "to": last.json]).array ?? [])
      .map {
        (fast: try Fast(json: $0), entries: try [Entry]?(json: $0["entries"]) ?? [])
      }
    let page = Array(
      ReportPage(first: first, last: last, totals: Totals(stats), rows: rows, wording: wording).html
        .utf8)
    let path =
      invocation[output] ?? invocation.operands.first
      ?? (Descriptor.output.isTerminal ? "vigil-\(number).html" : "-")
    guard path != "-" else { return try Terminal.write(page) }
    guard try Files.status(path)?.size ?? 0 == 0 || path.lowercased().contains(".htm") else {
      throw Refusal.invalid("\(path) exists and is not an HTML file, so it is left alone.")
    }
    try Files.overwrite(path, with: page)
    try Terminal.print(
      "Wrote \(path.sanitized), with \(rows.count.counted("fast")) from \(number).")
  }
}
