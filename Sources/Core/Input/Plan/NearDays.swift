extension TypedInput {
  /// A date without a year is taken for the nearest one only if that is at most so many days away.
  private static let nearness = 92

  /// Reads a day or a range that may as well be past as ahead, such as a holiday.
  ///
  /// A bare weekday is today or the coming one, and a date without a year is the nearest.
  func nearDays(_ text: String) throws -> ClosedRange<Day> {
    guard Length.seconds(text) == nil else {
      throw Refusal.usage(
        "\(text.quoted) could be past or ahead. Name the days, as in \"today to friday\".")
    }
    if let weekday = Day.Weekday(typed: text) {
      let day = stamp.today.firstDay(thatIs: weekday)
      return day...day
    }
    if let ends = TimeReader.ends(ofSpan: text),
      let weekday = ends.closing.flatMap(Day.Weekday.init(typed:))
    {
      let first = try nearDays(ends.opening).lowerBound
      return first...first.firstDay(thatIs: weekday)
    }
    return try nearerReading(of: text)
  }

  private func nearerReading(of text: String) throws -> ClosedRange<Day> {
    // Words that make sense in neither direction get the refusal of the second.
    guard let ahead = try? future.period(text) else {
      return try Refusal.asUsage { try past.period(text) }
    }
    guard let behind = try? past.period(text), behind != ahead else { return ahead }
    // In "aug 1 to aug 14 2026", the end says where the beginning is. A leap day is no difference.
    if abs(ahead.dayCount - behind.dayCount) > 1 {
      return ahead.dayCount < behind.dayCount ? ahead : behind
    }

    let daysAhead = ahead.lowerBound - stamp.today
    let daysBehind = stamp.today - behind.upperBound
    guard min(daysAhead, daysBehind) <= Self.nearness else {
      throw Refusal.usage(
        """
        \(text.quoted) could be in \(behind.lowerBound.year) or in \(ahead.lowerBound.year). \
        Add the year.
        """)
    }
    return daysBehind < daysAhead ? behind : ahead
  }
}

extension Day {
  /// This day, or one of the six after it.
  fileprivate func firstDay(thatIs weekday: Weekday) -> Day {
    self + (weekday.rawValue - dayOfWeek.rawValue).flooredRemainder(by: Day.daysPerWeek)
  }
}
