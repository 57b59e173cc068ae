/// Reads times as people type them: `20:00`, `yesterday 8pm`, `friday`, `90m ago` or RFC 3339.
///
/// It refuses what it cannot read, and a time that a clock change skipped or repeated. It never
/// falls back to the present.
package struct TimeReader {
  /// Which way a time without a date, or a weekday, is looked for.
  package enum Direction {
    case past
    case future
  }

  /// The day that a text names.
  private struct NamedDay {
    let day: Day
    /// After how many days the same words fit again: 7 for a weekday, 1 where the text names no
    /// day at all, and 0 for a date.
    let period: Int
  }

  private let now: Instant
  private let zone: Zone
  private let direction: Direction

  package init(now: Instant, zone: Zone, direction: Direction) {
    self.now = now
    self.zone = zone
    self.direction = direction
  }

  /// Reads a text that must name a time.
  package func moment(_ text: String) throws -> Moment {
    guard case .at(let moment) = try read(text) else {
      throw Refusal.invalid(
        "\(text.quoted) names a day but no time. Add one, as in \"\(text.sanitized) 20:00\".")
    }
    return moment
  }

  /// Reads a text for its day alone.
  package func day(_ text: String) throws -> Day {
    try read(text).day(in: zone)
  }

  /// Reads a text that names a day, a time or both.
  package func read(_ text: String) throws -> When {
    let text = text.trimmed.lowercased()
    if let moment = Moment(reading: text) { return .at(moment) }
    if let when = readDistance(text) { return when }
    return try readDayAndTime(text)
  }

  private var today: Day { zone.local(now).day }

  // MARK: Distances from now

  private func readDistance(_ text: String) -> When? {
    guard let seconds = secondsFromNow(text) else { return nil }
    // Looking ahead, "in 2d" means a day, while "in 48h" means a time.
    let isWholeDays = seconds != 0 && seconds.isMultiple(of: Day.length) && !text.contains("h")
    if direction == .future, isWholeDays {
      return .on(today + seconds / Day.length)
    }
    return .at(zone.moment(now + seconds))
  }

  /// Reads `now`, `2h ago`, `-2h`, `in 2h` or `+2h`.
  private func secondsFromNow(_ text: String) -> Int? {
    if text == "now" { return 0 }

    let ago = "ago"
    let lengthBack = text.hasSuffix(ago) ? text.dropLast(ago.count).trimmed : text.after("-")
    if let lengthBack {
      guard let seconds = Length.seconds(lengthBack) else { return nil }
      return -Int(seconds)
    }

    guard let lengthAhead = text.after("in ") ?? text.after("+"),
      let seconds = Length.seconds(lengthAhead.trimmed)
    else { return nil }
    return Int(seconds)
  }

  // MARK: Days and times of day

  /// Reads a day, a time of day, or both in either order.
  private func readDayAndTime(_ text: String) throws -> When {
    var scanner = Scanner(text)
    let dayInFront = readDay(&scanner)
    scanner.skip(oneOf: "t,")
    scanner.skipSpaces()
    scanner.skip(word: "at")
    let time = readTime(&scanner)
    scanner.skipSpaces()
    let named = dayInFront ?? readDay(&scanner)
    guard scanner.isAtEnd else { throw unreadable(text) }

    if let time {
      let local = nearest(time, on: named ?? NamedDay(day: today, period: 1))
      return .at(try onlyMoment(at: local))
    }
    guard let named else { throw unreadable(text) }
    // Looking ahead on a Friday, "friday" is a week away.
    if direction == .future, named.day == today {
      return .on(named.day + named.period)
    }
    return .on(named.day)
  }

  private func readDay(_ scanner: inout Scanner) -> NamedDay? {
    if let date = scanner.isoDay() { return NamedDay(day: date, period: 0) }
    if scanner.take(word: "yesterday") { return NamedDay(day: today + -1, period: 0) }
    if scanner.take(word: "today") { return NamedDay(day: today, period: 0) }
    if scanner.take(word: "tomorrow") { return NamedDay(day: today + 1, period: 0) }

    guard let weekday = scanner.name(among: Day.weekdays) else { return nil }
    let week = Day.daysPerWeek
    let daysAway =
      switch direction {
      case .future: (weekday - today.weekday).flooredRemainder(by: week)
      case .past: -(today.weekday - weekday).flooredRemainder(by: week)
      }
    return NamedDay(day: today + daysAway, period: week)
  }

  private func readTime(_ scanner: inout Scanner) -> Int? {
    if scanner.take(word: "noon") { return LocalTime.noon }
    if scanner.take(word: "midnight") { return 0 }
    return scanner.timeOfDay()
  }

  /// The time on the named day, or one period on if that lies on the wrong side of now.
  private func nearest(_ time: Int, on named: NamedDay) -> LocalTime {
    let local = LocalTime(day: named.day, time: time)
    let isAhead = zone.instant(at: local) > now
    switch direction {
    case .past where isAhead: return LocalTime(day: named.day + -named.period, time: time)
    case .future where !isAhead: return LocalTime(day: named.day + named.period, time: time)
    default: return local
    }
  }

  /// The one moment at which clocks show `local`. Around a clock change there may be none, or two.
  private func onlyMoment(at local: LocalTime) throws -> Moment {
    let shown = local.dayAndMinute
    let instants = zone.instants(at: local)
    guard let first = instants.first else {
      throw Refusal.invalid(
        """
        \(shown) does not exist here: the clocks went forward past it. \
        Give a time before or after the change.
        """)
    }

    // Looking back, a repeat that is still to come cannot be the one that was meant.
    let repeats = instants.dropFirst().filter { instant in direction == .future || instant <= now }
    guard repeats.isEmpty else {
      let spellings = instants.map { zone.moment($0).description }.listed("or")
      throw Refusal.invalid(
        "\(shown) happens twice here, as the clocks go back. Say which: \(spellings).")
    }
    return zone.moment(first)
  }

  private func unreadable(_ text: String) -> Refusal {
    let examples =
      switch direction {
      case .past: #"20:00, 8pm, "yesterday 20:00", "90m ago""#
      case .future: #"tomorrow, friday, 17:00, "in 2h""#
      }
    return .invalid("\(text.quoted) is not a time. Try \(examples) or \"2026-03-01 20:00\".")
  }
}
