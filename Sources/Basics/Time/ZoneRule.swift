/// A time zone as POSIX writes it, such as `CET-1CEST,M3.5.0,M10.5.0/3`.
///
/// `TZ` may hold one, and a zone file ends in one for the years after its last listed change.
struct ZoneRule: Sendable {
  /// The day of a yearly clock change.
  private enum YearDay {
    /// `Mm.w.d`. Sunday is 0, and week 5 is the last.
    case weekday(Int, week: Int, month: Int)
    /// `Jn`, counted from 1 without 29 February.
    case skippingLeapDay(Int)
    /// `n`, counted from 0.
    case counted(Int)
  }

  private struct ClockChange {
    let day: YearDay
    /// Seconds after midnight on the clocks before the change. It may lie on another day.
    let time: Int
  }

  private struct Summer {
    let offset: Int
    let start: ClockChange
    let end: ClockChange
  }

  private static let usualTime = 2 * Length.hour
  /// What the C library takes for a summer time without days.
  private static let usualDays = ",M3.2.0,M11.1.0"

  private let standardOffset: Int
  private var summer: Summer?

  init?(_ text: String) {
    var scanner = Scanner(text)
    // POSIX counts its offsets to the west.
    guard Self.takeName(&scanner), let west = Self.takeLength(&scanner) else { return nil }
    standardOffset = -west
    guard !scanner.isAtEnd else { return }

    guard Self.takeName(&scanner) else { return nil }
    let summerWest = Self.takeLength(&scanner) ?? west - Length.hour
    if scanner.isAtEnd { scanner = Scanner(Self.usualDays) }
    guard let start = Self.takeChange(&scanner), let end = Self.takeChange(&scanner),
      scanner.isAtEnd
    else { return nil }
    summer = Summer(offset: -summerWest, start: start, end: end)
  }

  /// Seconds east of UTC.
  func offset(at instant: Instant) -> Int {
    guard let summer else { return standardOffset }
    let year = LocalTime(instant, offset: standardOffset).day.year
    let start = Self.localSeconds(of: summer.start, in: year) - standardOffset
    let end = Self.localSeconds(of: summer.end, in: year) - summer.offset
    // In the south, summer spans the new year.
    let isSummer =
      start < end
      ? (start..<end).contains(instant.seconds) : !(end..<start).contains(instant.seconds)
    return isSummer ? summer.offset : standardOffset
  }

  private static func localSeconds(of change: ClockChange, in year: Int) -> Int {
    func first(ofMonth month: Int) -> Day {
      Day(number: Gregorian.dayNumber(year: year, month: month, day: 1))
    }
    var day: Day
    switch change.day {
    case .counted(let days):
      day = first(ofMonth: 1) + days
    case .skippingLeapDay(let number):
      let daysBeforeMarch = 59
      let isEarly = number <= daysBeforeMarch
      day =
        isEarly
        ? first(ofMonth: 1) + (number - 1) : first(ofMonth: 3) + (number - 1 - daysBeforeMarch)
    case .weekday(let weekday, let week, let month):
      let firstWeekday = first(ofMonth: month).weekday + 1
      let daysToFirst = (weekday - firstWeekday + Day.daysPerWeek) % Day.daysPerWeek
      day = first(ofMonth: month) + (daysToFirst + (week - 1) * Day.daysPerWeek)
      if day.month != month { day = day + -Day.daysPerWeek }
    }
    return day.number * Day.length + change.time
  }

  // MARK: Reading

  /// Takes `CET` or `<+03>`.
  private static func takeName(_ scanner: inout Scanner) -> Bool {
    guard scanner.take("<") else { return scanner.letters().count >= 3 }
    scanner.skip(anyOf: "abcdefghijklmnopqrstuvwxyz0123456789+-")
    return scanner.take(">")
  }

  /// Takes `-1`, `5:30` or `+26:00:00`, and returns its seconds.
  private static func takeLength(_ scanner: inout Scanner) -> Int? {
    scanner.attempt { scanner in
      let sign = scanner.take("-") ? -1 : 1
      scanner.skip(oneOf: "+")
      guard let hours = scanner.number(1...3) else { return nil }
      let minutes = scanner.take(":") ? scanner.number(1...2) ?? 0 : 0
      let seconds = scanner.take(":") ? scanner.number(1...2) ?? 0 : 0
      return sign * (hours * Length.hour + minutes * Length.minute + seconds)
    }
  }

  private static func takeChange(_ scanner: inout Scanner) -> ClockChange? {
    guard scanner.take(","), let day = takeDay(&scanner) else { return nil }
    guard let time = scanner.take("/") ? takeLength(&scanner) : usualTime else { return nil }
    return ClockChange(day: day, time: time)
  }

  private static func takeDay(_ scanner: inout Scanner) -> YearDay? {
    if scanner.take("j") { return scanner.number(1...3).map(YearDay.skippingLeapDay) }
    guard scanner.take("m") else { return scanner.number(1...3).map(YearDay.counted) }
    guard let month = scanner.number(1...2), (1...12).contains(month), scanner.take("."),
      let week = scanner.number(1...1), (1...5).contains(week), scanner.take("."),
      let weekday = scanner.number(1...1), weekday < Day.daysPerWeek
    else { return nil }
    return .weekday(weekday, week: week, month: month)
  }
}

extension Zone {
  /// The zone that a POSIX rule such as `JST-9` describes.
  package init?(rule text: String) {
    guard let rule = ZoneRule(text) else { return nil }
    self.init { instant in rule.offset(at: instant).clamped(to: Self.spellableOffsets) }
  }
}
