import Client
import Core
import Host
import Posix

struct ReportCommand: Subcommand {
  private static let yearOption: Option = Option(
    "year", "YEAR", help: "Which year; this one unless given.")
  private static let outputOption: Option = Option(
    "output", "FILE", letter: "o", values: .files,
    help: "Where to write. Unless given: standard output, or on a terminal vigil-YEAR.html.")

  static let name: String = "report"
  static let operands: Operands = .one("[YEAR|FILE]")
  static let operandValues: Values = .files
  static let options: [Option] = [yearOption, outputOption]
  static let summary: String = "Writes a year's calendar, trend and table as one HTML page."
  static let examples: [String] = [
    "ctl report --output report.html",
    "ctl report 2025 > 2025.html",
  ]

  private let wording: Wording = .current()
  private let year: ReportYear
  /// `nil` for standard output.
  private let path: String?

  init(_ arguments: Arguments) throws {
    let operand = arguments.operands.first
    let namedYear = arguments.has(Self.yearOption) ? nil : operand.flatMap(Self.year)
    let number = try arguments.count(Self.yearOption) ?? namedYear ?? wording.today.parts.year
    guard let year = ReportYear(number) else { throw UsageError("--year is from 1 to 9999.") }
    self.year = year

    let namedFile = namedYear == nil ? operand : nil
    if let named = arguments.text(Self.outputOption) ?? namedFile {
      path = named == "-" ? nil : named
    } else {
      path = Descriptor.output.isTerminal ? "vigil-\(number).html" : nil
    }
  }

  func run() throws {
    let page = try fetchPage()
    let bytes = Array(page.html.utf8)
    guard let path else { return try Terminal.write(bytes) }

    try refuseToOverwriteOtherFile(at: path)
    try Files.overwrite(path, with: bytes)
    let fasts = page.records.count.counted("fast")
    try Terminal.print("Wrote \(path.sanitized), with \(fasts) from \(year.number).")
  }

  private static func year(in word: String) -> Int? {
    var scanner = Scanner(word)
    guard let year = scanner.number(4...4), scanner.isAtEnd else { return nil }
    return year
  }

  private func fetchPage() throws -> ReportPage {
    let connection = try Connection()
    let now = wording.zone.moment(wording.now)
    let statistics = try connection.ask(.statistics(from: year.first, to: year.last, now: now))
    let history = try connection.ask(.history(from: year.first, to: year.last))
    let isYearOver = year.last < wording.today
    let totals = Total.list(statistics, wording: wording, withCurrentStreak: !isYearOver)
    return ReportPage(year: year, totals: totals, records: history.finished, wording: wording)
  }

  /// An earlier report may be replaced, but a mistyped name must not cost the user a file.
  private func refuseToOverwriteOtherFile(at path: String) throws {
    guard let existing = try Files.status(path), existing.size > 0 else { return }
    guard path.lowercased().contains(".htm") else {
      throw Refusal.invalid("\(path) exists and is not an HTML file, so it is left alone.")
    }
  }
}
