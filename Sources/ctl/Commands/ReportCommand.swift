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

  private let chosenYear: ClosedRange<Day>?
  private let coversAll: Bool
  private let namedFile: String?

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
    let wording = try connection.wording()
    let years = try connection.ask(TypedQuery<[Int]>("years"))
    guard coversAll else {
      let number = chosenYear?.lowerBound.year ?? years.last ?? wording.today.year
      let year = try fetch(number, hasAllMonths: chosenYear != nil, from: connection)
      let page = ReportPage(year: year, wording: wording)
      return try write(page, of: year.period, named: String(number), source: String(number))
    }
    let whole = try connection.ask(.report(of: nil))
    // Among several years, each has all its months, so that they stand below each other.
    let parts = try years.map { try fetch($0, hasAllMonths: years.count > 1, from: connection) }
    let page = ReportPage(all: whole, years: parts, wording: wording)
    try write(page, of: whole, named: "all", source: years.count.counted("year"))
  }

  /// Unless it has all months, its calendar has those from its first fast to its last.
  private func fetch(_ number: Int, hasAllMonths: Bool, from connection: Connection) throws
    -> ReportPage.Year
  {
    let days = try Self.days(ofYear: number)
    let period = try connection.ask(.report(of: days))
    let fastDays = hasAllMonths ? [] : period.fasts.map(\.localEnd.day)
    let first = CalendarUnit.month.days(around: fastDays.min() ?? days.lowerBound).lowerBound
    let last = CalendarUnit.month.days(around: fastDays.max() ?? days.upperBound).upperBound
    return ReportPage.Year(
      number: number, period: period, calendar: try connection.ask(.calendar(first...last)))
  }

  private func write(
    _ page: ReportPage, of period: Report, named name: String, source: String
  )
    throws
  {
    let bytes = Array(page.html.utf8)
    let path = namedFile ?? (Descriptor.output.isTerminal ? "vigil-\(name).html" : nil)
    guard let path, path != "-" else { return try Terminal.write(bytes) }

    try refuseToOverwriteOtherFile(at: path)
    try Files.overwrite(path, with: bytes)
    var contents = period.fasts.count.counted("fast")
    let weightCount = period.weights.days.map(\.count).reduce(0, +)
    if weightCount > 0 { contents += " and \(weightCount.counted("weight"))" }
    try Terminal.say("Wrote \(path.sanitized), with \(contents) from \(source).")
  }

  private static func year(in word: String) throws -> ClosedRange<Day>? {
    var scanner = Scanner(word)
    guard let number = scanner.number(4...4), scanner.isAtEnd else { return nil }
    return try days(ofYear: number)
  }

  private static func days(ofYear number: Int) throws -> ClosedRange<Day> {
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
