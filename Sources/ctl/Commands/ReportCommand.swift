import Client
import Core
import Host
import Posix

struct ReportCommand: Subcommand {
  private static let yearOption: Option = Option(
    "year", "YEAR", help: "Which year; unless given, the latest that has a fast or a weight.")
  private static let allOption: Option = Option("all", help: "Every year, on one page.")
  private static let outputOption: Option = Option(
    "output", "FILE", letter: "o", values: .files,
    help: "Where to write. Unless given: standard output, or on a terminal vigil-YEAR.html.")

  static let name: String = "report"
  static let operands: Operands = .one("[YEAR|FILE]")
  static let operandValues: Values = .files
  static let options: [Option] = [yearOption, allOption, outputOption]
  static let summary: String = "Writes the fasts and weights of a year, or of all, as an HTML page."
  static let examples: [String] = [
    "ctl report --output report.html",
    "ctl report 2025 > 2025.html",
    "ctl report --all --output all.html",
  ]

  private let preferences: Preferences = .load()
  private let chosenYear: ClosedRange<Day>?
  private let coversAll: Bool
  private let namedFile: String?

  private var wording: Wording { preferences.wording(at: .now, in: .system) }

  init(_ arguments: Arguments) throws {
    let operand = arguments.operands.first
    let namedYear = arguments.has(Self.yearOption) ? nil : try operand.flatMap(Self.year)
    chosenYear = try arguments.year() ?? namedYear
    coversAll = arguments.has(Self.allOption)
    guard chosenYear == nil || !coversAll else {
      throw UsageError("A report is of one year, or with --all of every year.")
    }
    namedFile = arguments.text(Self.outputOption) ?? (namedYear == nil ? operand : nil)
  }

  func run() throws {
    let connection = try Connection()
    guard !coversAll else { return try writeAllYears(connection) }

    let days = try chosenYear ?? latestYear(connection)
    let period = try ReportPeriod(days, from: connection, preferences)
    let year = ReportPage.Year(days: chosenYear ?? recorded(days, in: period), period: period)
    try write(
      ReportPage(year: year, wording: wording), of: period, named: String(year.number),
      source: String(year.number))
  }

  private func writeAllYears(_ connection: Connection) throws {
    let whole = try ReportPeriod(nil, from: connection, preferences)
    let yearDays = Set(whole.recordedDays.map(CalendarUnit.year.days))
    let oldestFirst = yearDays.sorted { earlier, later in earlier.lowerBound < later.lowerBound }
    let years = try oldestFirst.map { days in
      // Among several years, each has all its months, so that they stand below each other.
      let period = try ReportPeriod(days, from: connection, preferences)
      return ReportPage.Year(
        days: yearDays.count > 1 ? days : recorded(days, in: period), period: period)
    }
    let page = ReportPage(all: whole, years: years, wording: wording)
    try write(page, of: whole, named: "all", source: years.count.counted("year"))
  }

  /// The days of the latest year with a fast or a weight, or else of this one.
  private func latestYear(_ connection: Connection) throws -> ClosedRange<Day> {
    let fast = try connection.ask(.history(from: nil, to: nil, limit: 1)).finished.last?.fast
    let weight = try connection.ask(.measurements(of: Quantity.weight.rawValue, limit: 1)).last
    let latest = [fast?.localEnd.day, weight?.local.day].compactMap { $0 }.max()
    return CalendarUnit.year.days(around: latest ?? wording.today)
  }

  /// The part of a year that has fasts.
  private func recorded(_ year: ClosedRange<Day>, in period: ReportPeriod) -> ClosedRange<Day> {
    let days = period.fasts.map(\.localEnd.day)
    return (days.min() ?? year.lowerBound)...(days.max() ?? year.upperBound)
  }

  private func write(
    _ page: ReportPage, of period: ReportPeriod, named name: String, source: String
  )
    throws
  {
    let bytes = Array(page.html.utf8)
    let path = namedFile ?? (Descriptor.output.isTerminal ? "vigil-\(name).html" : nil)
    guard let path, path != "-" else { return try Terminal.write(bytes) }

    try refuseToOverwriteOtherFile(at: path)
    try Files.overwrite(path, with: bytes)
    var contents = period.records.count.counted("fast")
    let weightCount = period.weights.days.map(\.count).reduce(0, +)
    if weightCount > 0 { contents += " and \(weightCount.counted("weight"))" }
    try Terminal.say("Wrote \(path.sanitized), with \(contents) from \(source).")
  }

  private static func year(in word: String) throws -> ClosedRange<Day>? {
    var scanner = Scanner(word)
    guard let number = scanner.number(4...4), scanner.isAtEnd else { return nil }
    guard let first = Day(year: number, month: 1, day: 1) else {
      throw UsageError("A year is from 1 to 9999.")
    }
    return CalendarUnit.year.days(around: first)
  }

  /// An earlier report may be replaced, but a mistyped name must not cost the user a file.
  private func refuseToOverwriteOtherFile(at path: String) throws {
    guard let existing = try Files.status(path), existing.size > 0 else { return }
    guard path.lowercased().contains(".htm") else {
      throw Refusal.invalid("\(path) exists and is not an HTML file, so it is left alone.")
    }
  }
}
