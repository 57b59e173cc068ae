/// Reads days that may as well be past as ahead, such as a holiday's.
///
/// A bare weekday is today or the coming one, and a date without a year is the nearest. Today is the
/// plan's, so at 01:00 it is still the evening before.
struct NearDays {
  /// A date without a year is taken for the nearest one only if that is at most so many days away.
  private static let nearness = 92
  /// An end without a year that is further than this from the beginning is more likely a slip.
  private static let longestImpliedSpan = 2 * nearness

  let today: Day

  private let readers: [TimeReader]

  init(_ input: TypedInput) {
    today = input.state.plan.today(at: input.stamp)
    let zone = input.stamp.zone
    let noon = zone.instant(at: LocalTime(day: today, time: LocalTime.noon))
    readers = [.past, .future].map { TimeReader(now: noon, zone: zone, direction: $0) }
  }

  func read(_ text: String) throws -> ClosedRange<Day> {
    guard Length.seconds(text) == nil else {
      throw Refusal.usage(
        "\(text.quoted) could be past or ahead. Name the days, as in \"today to friday\".")
    }
    guard let ends = TimeReader.ends(ofSpan: text) else { return try nearest(text) }
    guard let closing = ends.closing else {
      return try Refusal.asUsage { try readers[0].period(text) }
    }
    return try span(from: ends.opening.nonEmpty ?? "today", to: closing)
  }

  private func span(from opening: String, to closing: String) throws -> ClosedRange<Day> {
    if let weekday = Day.Weekday(typed: closing) {
      let first = try nearest(opening).lowerBound
      return first...first.firstDay(thatIs: weekday)
    }
    // As in "oct 12 to 16".
    if closing.count <= 2, let dayOfMonth = Int(closing) {
      let first = try nearest(opening).lowerBound
      guard let last = Day(year: first.year, month: first.month, day: dayOfMonth) else {
        throw Refusal.usage("\(first.monthName) has no day \(dayOfMonth).")
      }
      return try range(first, last)
    }

    let lasts = try readings(of: closing).map(\.upperBound)
    let firsts = try readings(of: opening).map(\.lowerBound)
    let isLastCertain = lasts.count == 1
    // In "aug 1 to aug 14 2026", the end says in which year the beginning is.
    let implied = firsts.first { (0...Self.longestImpliedSpan).contains(lasts[0] - $0) }
    let takesYearFromEnd = isLastCertain && Day.Weekday(typed: opening) == nil
    let first = try (takesYearFromEnd ? implied : nil) ?? nearest(opening).lowerBound

    let fitting = lasts.first { (0...Self.longestImpliedSpan).contains($0 - first) }
    let nearestLast = lasts.min { one, other in abs(one - first) < abs(other - first) }
    return try range(first, fitting ?? nearestLast ?? lasts[0])
  }

  private func range(_ first: Day, _ last: Day) throws -> ClosedRange<Day> {
    guard first <= last else {
      throw Refusal.usage(
        "That would begin on \(first.fullDate) and end before, on \(last.fullDate).")
    }
    return first...last
  }

  private func nearest(_ text: String) throws -> ClosedRange<Day> {
    if let weekday = Day.Weekday(typed: text) {
      let day = today.firstDay(thatIs: weekday)
      return day...day
    }
    let readings = try readings(of: text)
    guard let behind = readings.first, let ahead = readings.dropFirst().first else {
      return readings[0]
    }

    let daysAhead = ahead.lowerBound - today
    let daysBehind = today - behind.upperBound
    guard min(daysAhead, daysBehind) <= Self.nearness else {
      throw Refusal.usage(
        """
        \(text.quoted) could be in \(behind.lowerBound.year) or in \(ahead.lowerBound.year). \
        Add the year.
        """)
    }
    return daysBehind < daysAhead ? behind : ahead
  }

  /// The past one, and the one ahead if that is another. There is at least one.
  private func readings(of text: String) throws -> [ClosedRange<Day>] {
    let readings = readers.compactMap { try? $0.days(text) }.runs(where: ==).compactMap(\.first)
    guard !readings.isEmpty else {
      throw Refusal.usage(
        """
        \(text.quoted) is not a day or a range. Try friday, "dec 24", "dec 24 to jan 2", \
        "next week" or 2026-12-24.
        """)
    }
    return readings
  }
}

extension Day {
  /// This day, or one of the six after it.
  fileprivate func firstDay(thatIs weekday: Weekday) -> Day {
    self + (weekday.rawValue - dayOfWeek.rawValue).flooredRemainder(by: Day.daysPerWeek)
  }
}
