import Client
import Core
import Posix

struct ReportCommand: Subcommand {
  /// A longer range is shown year by year.
  private static let mostDaysInOnePart = 366

  private static let allOption = Option("all", help: "Every year, on one page.")
  private static let outputOption = Option(
    "output", "FILE", letter: "o", values: .files,
    help: "Where to write. Unless given: standard output, or on a terminal vigil-RANGE.html.")

  static let name = "report"
  static let operands = Operands.many("[RANGE] [FILE]")
  static let operandValues = Values.files
  static let options = ChosenDays.options + [allOption, outputOption]
  static let summary = "Writes the fasts and weights of a year, or of any range, as an HTML page."
  static let details = "Without a range it has the latest year with a fast or a weight."
  static let examples = [
    "ctl report --output report.html",
    "ctl report 2025 > 2025.html",
    "ctl report last month",
    "ctl report --all --output all.html",
  ]

  private let days: ChosenDays
  private let coversAll: Bool
  private let namedFile: String?

  init(_ arguments: Arguments) throws {
    var words = arguments.operands
    let endsInFile = !arguments.has(Self.outputOption) && Self.endInFile(words)
    namedFile = endsInFile ? words.removeLast() : arguments.text(Self.outputOption)
    days = try ChosenDays(arguments, words: words)
    coversAll = arguments.has(Self.allOption)
    guard !days.isNarrowed || !coversAll else {
      throw UsageError("A report is of one range, or with --all of every year.")
    }
  }

  /// A word such as `2026-13` is a mistyped range, and must not become the name of a file.
  private static func endInFile(_ words: [String]) -> Bool {
    guard let last = words.last, !TimeReader.past.namesDays(words) else { return false }
    let isDateLike =
      last.first?.isNumber == true && last.lowercased().allSatisfy { !$0.isLetter || $0 == "w" }
    return !isDateLike && (words.count == 1 || TimeReader.past.namesDays(words.dropLast()))
  }

  func run() throws {
    let connection = try Connection()
    let wording = try connection.wording()
    let years = try connection.ask(TypedQuery<[Int]>("years")).map(Self.days(ofYear:))
    let range = try coversAll ? nil : chosenDays(among: years, today: wording.today)

    if let range, range.dayCount <= Self.mostDaysInOnePart {
      let part = try fetch(range, hasAllMonths: days.isNarrowed, from: connection)
      return try write(ReportPage(part, wording: wording), of: part.period, on: range, years: 1)
    }

    let spans = years.filter { range?.overlaps($0) ?? true }.map { $0.clamped(to: range ?? $0) }
    let whole = try connection.ask(.report(of: range))
    // Among several years, each has all its months, so that they stand below each other.
    let parts = try spans.map { try fetch($0, hasAllMonths: spans.count > 1, from: connection) }
    let page = ReportPage(whole, on: range, years: parts, wording: wording)
    try write(page, of: whole, on: range, years: parts.count)
  }

  /// A range without a first day begins with the first year that has records.
  private func chosenDays(among years: [ClosedRange<Day>], today: Day) throws -> ClosedRange<Day> {
    guard days.isNarrowed else { return years.last ?? CalendarUnit.year.days(around: today) }
    let last = days.last ?? max(today, days.first ?? today)
    let first = days.first ?? min(years.first?.lowerBound ?? last, last)
    guard first <= last else { throw Refusal.invalid("The first day is after the last.") }
    return first...last
  }

  /// Unless it has all months, its calendar has those from its first fast to its last.
  private func fetch(_ days: ClosedRange<Day>, hasAllMonths: Bool, from connection: Connection)
    throws -> ReportPage.Part
  {
    let period = try connection.ask(.report(of: days))
    let fastDays =
      hasAllMonths
      ? [] : period.history.finished.flatMap { [$0.calendarDay, $0.fast.localEnd.day] }
    let first = CalendarUnit.month.days(around: fastDays.min() ?? days.lowerBound).lowerBound
    let last = CalendarUnit.month.days(around: fastDays.max() ?? days.upperBound).upperBound
    let calendar = try connection.ask(.calendar((first...last).clamped(to: days)))
    return ReportPage.Part(days: days, period: period, calendar: calendar)
  }

  /// `range` is `nil` for a report of everything.
  private func write(_ page: ReportPage, of period: Report, on range: ClosedRange<Day>?, years: Int)
    throws
  {
    let bytes = Array(page.html.utf8)
    let name = range.map(Self.name(of:))
    let usualFile = "vigil-\(name?.replacing(" ", with: "-") ?? "all").html"
    let path = namedFile ?? (Descriptor.output.isTerminal ? usualFile : nil)
    guard let path, path != "-" else { return try Terminal.write(bytes) }

    try refuseToOverwriteOtherFile(at: path)
    try Files.overwrite(path, with: bytes)

    var contents = period.fasts.count.counted("fast")
    let weightCount = period.weights.days.map(\.count).reduce(0, +)
    if weightCount > 0 { contents += " and \(weightCount.counted("weight"))" }
    let source = name ?? years.counted("year")
    try Terminal.say("Wrote \(path.sanitized), with \(contents) from \(source).")
  }

  /// As in `2026-03`, or `2026-03-01 to 2026-03-10`.
  private static func name(of days: ClosedRange<Day>) -> String {
    let period = CalendarUnit(spanning: days)?.name(around: days.lowerBound)
    return period ?? "\(days.lowerBound) to \(days.upperBound)"
  }

  private static func days(ofYear number: Int) throws -> ClosedRange<Day> {
    guard let first = Day(year: number, month: 1, day: 1) else {
      throw Refusal.invalid("A year is from 1 to 9999.")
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
