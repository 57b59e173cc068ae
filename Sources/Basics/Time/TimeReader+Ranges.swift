/// Ranges of days as people type them.
extension TimeReader {
  /// Reads `last week`, `2025`, `2025-07`, `july`, `2026-W09`, `last 7 days`, or a single day.
  package func days(_ text: String) throws -> ClosedRange<Day> {
    let readers = [readRelativeUnit, readLatestDays, readNumbered, readMonth]
    for read in readers {
      var scanner = Scanner(text.trimmed)
      if let days = read(&scanner), scanner.isAtEnd { return days }
    }
    // A date with slashes has a refusal of its own, which says why it cannot be read.
    guard isDayOrTime(text) || text.contains("/") else {
      throw Refusal.invalid(
        """
        \(text.quoted) is not a day or a range. \
        Try monday, "Jan 5", 3d, "last week", 2025, 2025-07 or 2025-07-14.
        """)
    }
    let day = try day(text)
    return day...day
  }

  /// Reads what a list is to cover: what ``days(_:)`` does, `dec 1 to dec 12` or `since monday`.
  /// Here `3d` runs on to today.
  package func period(_ text: String) throws -> ClosedRange<Day> {
    if let span = try span(text) { return span }
    var scanner = Scanner(text.trimmed)
    if let other = dayReader.readBareDistance(&scanner), scanner.isAtEnd {
      return min(other, today)...max(other, today)
    }
    return try days(text)
  }

  /// Reads the last day of a range that begins on `first`.
  ///
  /// On a Wednesday, `friday` is last week's. As the end of a range from Monday it is this week's.
  package func lastDay(_ text: String, ofRangeFrom first: Day?) throws -> Day {
    let last = try days(text).upperBound
    guard let first, last < first else { return last }
    var scanner = Scanner(text)
    let countsBack = scanner.calendarDistance() != nil
    if countsBack { return last }
    return try TimeReader(now: now, zone: zone, direction: .future).days(text).upperBound
  }

  /// Reads `monday to friday` or `since monday`. For a text of another form it returns `nil`.
  package func span(_ text: String) throws -> ClosedRange<Day>? {
    guard let ends = Self.ends(ofSpan: text) else { return nil }
    let first = try days(ends.opening).lowerBound
    let last = try ends.closing.map { try lastDay($0, ofRangeFrom: first) } ?? today
    guard first <= last else {
      throw Refusal.invalid("That range would begin on \(first) and end before, on \(last).")
    }
    return first...last
  }

  /// Whether the text has the form of a span, even of one whose ends are the wrong way round.
  package func isSpan(_ text: String) -> Bool {
    guard let ends = Self.ends(ofSpan: text) else { return false }
    let texts = [ends.opening, ends.closing].compactMap { $0 }
    return texts.allSatisfy { (try? days($0)) != nil }
  }

  /// The words for its first and its last day. `since monday` has none for the last.
  package static func ends(ofSpan text: String) -> (opening: String, closing: String?)? {
    let allWords = text.lowercased().words
    let hasOpeningWord = allWords.first == "from" || allWords.first == "since"
    let words = allWords.dropFirst(hasOpeningWord ? 1 : 0)
    guard let separator = words.firstIndex(where: ["to", "until", "-"].contains) else {
      return hasOpeningWord ? (words.joined(separator: " "), nil) : nil
    }
    let opening = words[..<separator].joined(separator: " ")
    let closing = words[(separator + 1)...].joined(separator: " ")
    return (opening, closing)
  }

  /// Reads `last week`, `this year` or `month`.
  private func readRelativeUnit(_ scanner: inout Scanner) -> ClosedRange<Day>? {
    let step = scanner.relativeStep() ?? 0
    guard let unit = CalendarUnit(rawValue: scanner.letters()) else { return nil }
    return unit.adding(step, to: today).map(unit.days)
  }

  /// Reads `last 7 days`, of which today is one.
  private func readLatestDays(_ scanner: inout Scanner) -> ClosedRange<Day>? {
    guard scanner.take(word: "last"), let (count, unit) = scanner.calendarDistance(), count > 0,
      let dayBefore = unit.adding(-count, to: today)
    else { return nil }
    return (dayBefore + 1)...today
  }

  /// Reads `2025`, `2025-07` or `2026-W09`.
  private func readNumbered(_ scanner: inout Scanner) -> ClosedRange<Day>? {
    // 4 January is always in the year's first week.
    guard let year = scanner.wholeNumber(4...4),
      let inFirstWeek = Day(year: year, month: 1, day: 4)
    else { return nil }
    guard scanner.take("-") else { return CalendarUnit.year.days(around: inFirstWeek) }

    let isWeek = scanner.take("w")
    guard let number = scanner.wholeNumber(1...2) else { return nil }
    guard isWeek else { return Day(year: year, month: number, day: 1).map(CalendarUnit.month.days) }
    let monday = CalendarUnit.week.days(around: inFirstWeek).lowerBound
    let thursday = monday + ((number - 1) * Day.daysPerWeek + 3)
    return thursday.year == year ? CalendarUnit.week.days(around: thursday) : nil
  }

  /// Reads `july` or `jul 2025`.
  private func readMonth(_ scanner: inout Scanner) -> ClosedRange<Day>? {
    guard let month = scanner.month() else { return nil }
    let isOnTheRightSide = (month - today.month) * direction.sign >= 0
    let nearestYear = isOnTheRightSide ? today.year : today.year + direction.sign
    let year = scanner.yearAfterDate() ?? nearestYear
    return Day(year: year, month: month, day: 1).map(CalendarUnit.month.days)
  }
}

extension TimeReader {
  /// Whether the words name a day or a range, and nothing else.
  package func namesDays(_ words: [String]) -> Bool {
    let text = words.joined(separator: " ")
    return !namesTime(text) && (try? period(text)) != nil
  }
}
