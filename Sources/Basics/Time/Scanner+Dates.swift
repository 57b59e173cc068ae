/// The parts of dates as people type them.
extension Scanner {
  /// Takes `last`, `this` or `next`, as -1, 0 or 1.
  mutating func relativeStep() -> Int? {
    if take(word: "last") { return -1 }
    if take(word: "this") { return 0 }
    if take(word: "next") { return 1 }
    return nil
  }

  /// Takes `3d`, `2 weeks`, `6mo` or `a year`, and the spaces after it.
  mutating func calendarDistance() -> (count: Int, unit: CalendarUnit)? {
    attempt { scanner in
      let count = scanner.take(word: "a") ? 1 : scanner.wholeNumber(1...5)
      scanner.skipSpaces()
      guard let count, let unit = CalendarUnit(abbreviated: scanner.letters()) else { return nil }
      scanner.skipSpaces()
      return (count, unit)
    }
  }

  /// Takes `2026/3/1` or `1.3.2026`. No other order goes with these separators, as one does with
  /// `1/3/2026`.
  mutating func numericDay() -> Day? {
    attempt { scanner in
      if let year = scanner.wholeNumber(4...4) {
        guard let month = scanner.wholeNumber(1...2, afterOneOf: "/-"),
          let day = scanner.wholeNumber(1...2, afterOneOf: "/-")
        else { return nil }
        return Day(year: year, month: month, day: day)
      }
      guard let day = scanner.wholeNumber(1...2),
        let month = scanner.wholeNumber(1...2, afterOneOf: "."),
        let year = scanner.wholeNumber(4...4, afterOneOf: ".")
      else { return nil }
      return Day(year: year, month: month, day: day)
    }
  }

  /// Takes `11/25/2026` or `25/11/2026`, where only one of the numbers can be the month.
  mutating func slashedDay() -> Day? {
    attempt { scanner in
      guard let first = scanner.wholeNumber(1...2),
        let second = scanner.wholeNumber(1...2, afterOneOf: "/"),
        let year = scanner.wholeNumber(4...4, afterOneOf: "/")
      else { return nil }
      let dayFirst = Day(year: year, month: second, day: first)
      let monthFirst = Day(year: year, month: first, day: second)
      guard let dayFirst, let monthFirst else { return dayFirst ?? monthFirst }
      return dayFirst == monthFirst ? dayFirst : nil
    }
  }

  /// Takes `31.12.`. Without its last dot, `12.10` could be a time.
  mutating func dottedDayAndMonth() -> (month: Int, day: Int)? {
    attempt { scanner in
      guard let day = scanner.wholeNumber(1...2),
        let month = scanner.wholeNumber(1...2, afterOneOf: "."), scanner.take(".")
      else { return nil }
      return (month, day)
    }
  }

  /// Takes `Jan 5`, `5 jan` or `5th of January`.
  mutating func monthAndDay() -> (month: Int, day: Int)? {
    attempt { scanner in
      let dayInFront = scanner.dayOfMonth()
      scanner.skip(anyOf: ".- ")
      scanner.skip(word: "of")
      guard let month = scanner.month() else { return nil }
      if let dayInFront { return (month, dayInFront) }
      scanner.skip(anyOf: ".- ")
      guard let day = scanner.dayOfMonth() else { return nil }
      return (month, day)
    }
  }

  /// Takes a month's name, as its number from 1.
  mutating func month() -> Int? {
    name(among: Day.months).map { position in position + 1 }
  }

  /// Takes four digits, and what separates them from the date before.
  mutating func yearAfterDate() -> Int? {
    attempt { scanner in
      scanner.skip(anyOf: ",.- ")
      return scanner.wholeNumber(4...4)
    }
  }

  /// Like ``number(_:)``, but it takes nothing if more digits follow.
  mutating func wholeNumber(_ widths: ClosedRange<Int>) -> Int? {
    attempt { scanner in
      let digits = scanner.digits()
      return widths.contains(digits.count) ? Int(digits) : nil
    }
  }

  private mutating func wholeNumber(_ widths: ClosedRange<Int>, afterOneOf symbols: String) -> Int?
  {
    attempt { scanner in
      let hasSymbol = symbols.unicodeScalars.contains { symbol in scanner.take(symbol) }
      return hasSymbol ? scanner.wholeNumber(widths) : nil
    }
  }

  private mutating func dayOfMonth() -> Int? {
    guard let day = wholeNumber(1...2) else { return nil }
    for ending in ["st", "nd", "rd", "th"] {
      skip(word: ending)
    }
    return day
  }
}
