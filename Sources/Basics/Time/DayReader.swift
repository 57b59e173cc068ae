/// Reads the words that name a day, such as `friday`, `Jan 5`, `3d`, `eom` or `last night`.
struct DayReader {
  /// The day that a text names.
  struct NamedDay {
    let day: Day
    /// After how many days the same words fit again: 7 for a bare weekday, 1 where the text names
    /// no day at all, and otherwise 0.
    var period: Int = 0
    var part: PartOfDay?

    /// What clocks show at `time` on this day.
    func at(_ time: Int) -> LocalTime {
      part?.at(time, of: day) ?? LocalTime(day: day, time: time)
    }
  }

  /// 29 February can be this many years away.
  private static let yearsToSearch: Int = 8

  let today: Day
  let direction: TimeReader.Direction

  /// Takes a day off the front of the text, if one is there.
  func read(_ scanner: inout Scanner) -> NamedDay? {
    guard var named = scanner.attempt(readPlainDay) else { return nil }
    scanner.skipSpaces()
    if let part = scanner.attempt({ PartOfDay(rawValue: $0.letters()) }) { named.part = part }
    return named
  }

  /// Takes a distance in the calendar's units with no word for its direction, such as `3d`.
  func readBareDistance(_ scanner: inout Scanner) -> Day? {
    guard let (count, unit) = scanner.calendarDistance() else { return nil }
    return unit.adding(count * direction.sign, to: today)
  }

  private func readPlainDay(_ scanner: inout Scanner) -> NamedDay? {
    if let named = scanner.attempt(readWord) { return named }
    if let named = scanner.attempt(readRelative) { return named }
    if let named = scanner.attempt(readWeekday) { return named }
    let day = scanner.attempt(readDate) ?? scanner.attempt(readDistance)
    return day.map { NamedDay(day: $0) }
  }

  // MARK: Words

  private func readWord(_ scanner: inout Scanner) -> NamedDay? {
    switch scanner.letters() {
    case "yesterday": NamedDay(day: today + -1)
    case "today", "eod": NamedDay(day: today)
    case "tonight": NamedDay(day: today, part: .night)
    case "tomorrow": NamedDay(day: today + 1)
    case "eow": lastDay(of: .week)
    case "eom": lastDay(of: .month)
    case "eoy": lastDay(of: .year)
    case "end": readEndOfUnit(&scanner)
    default: nil
    }
  }

  /// Reads what follows "end" in `end of the month`.
  private func readEndOfUnit(_ scanner: inout Scanner) -> NamedDay? {
    scanner.skipSpaces()
    guard scanner.take(word: "of") else { return nil }
    scanner.skip(word: "the")
    return CalendarUnit(rawValue: scanner.letters()).map(lastDay)
  }

  private func lastDay(of unit: CalendarUnit) -> NamedDay {
    NamedDay(day: unit.days(around: today).upperBound)
  }

  /// Reads `last tuesday`, `next week`, `last night` or `this morning`.
  private func readRelative(_ scanner: inout Scanner) -> NamedDay? {
    guard let step = scanner.relativeStep() else { return nil }
    if let weekday = scanner.name(among: Day.weekdays) {
      return NamedDay(day: day(of: weekday, step: step))
    }
    let word = scanner.letters()
    if let part = PartOfDay(rawValue: word) { return NamedDay(day: today + step, part: part) }
    guard let unit = CalendarUnit(rawValue: word) else { return nil }
    // What is due this week is due by its end.
    if step == 0 { return direction == .future ? lastDay(of: unit) : nil }
    return unit.adding(step, to: today).map { NamedDay(day: $0) }
  }

  /// The last or the next such day is never today. `this friday` may be.
  private func day(of weekday: Int, step: Int) -> Day {
    if step != 0 { return nearest(weekday, from: today + step, sign: step) }
    // On a Saturday, what is due this Friday is not overdue.
    if direction == .future { return nearest(weekday, from: today, sign: 1) }
    return today + (weekday - today.weekday)
  }

  private func nearest(_ weekday: Int, from day: Day, sign: Int) -> Day {
    let daysAway = ((weekday - day.weekday) * sign).flooredRemainder(by: Day.daysPerWeek)
    return day + daysAway * sign
  }

  /// Reads `friday`, or a date after its weekday, as in `Sat 24 Oct 2026`.
  private func readWeekday(_ scanner: inout Scanner) -> NamedDay? {
    guard let weekday = scanner.name(among: Day.weekdays) else { return nil }
    scanner.skip(anyOf: ", ")
    if let date = scanner.attempt(readDate) {
      return date.weekday == weekday ? NamedDay(day: date) : nil
    }
    let day = nearest(weekday, from: today, sign: direction.sign)
    return NamedDay(day: day, period: Day.daysPerWeek)
  }

  // MARK: Distances

  /// Reads `3d`, `in 2 months` or `a year ago`.
  private func readDistance(_ scanner: inout Scanner) -> Day? {
    let isAhead = scanner.take(word: "in") || scanner.take("+")
    guard let (count, unit) = scanner.calendarDistance() else { return nil }
    if isAhead { return unit.adding(count, to: today) }
    let sign = scanner.take(word: "ago") ? -1 : direction.sign
    return unit.adding(count * sign, to: today)
  }

  // MARK: Dates

  private func readDate(_ scanner: inout Scanner) -> Day? {
    if let date = scanner.isoDay() ?? scanner.numericDay() ?? scanner.slashedDay() { return date }
    guard let (month, dayOfMonth) = scanner.monthAndDay() ?? scanner.dottedDayAndMonth() else {
      return nil
    }
    if let year = scanner.yearAfterDate() { return Day(year: year, month: month, day: dayOfMonth) }

    for distance in 0...Self.yearsToSearch {
      let year = today.year + distance * direction.sign
      guard let date = Day(year: year, month: month, day: dayOfMonth) else { continue }
      let isOnTheRightSide = (date - today) * direction.sign >= 0
      if isOnTheRightSide { return date }
    }
    return nil
  }
}
