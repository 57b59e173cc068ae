/// Reads times as people type them: `20:00`, `last night 8pm`, `Jan 5`, `90m ago` or RFC 3339.
///
/// It refuses what it cannot read, and a time that a clock change skipped or repeated. It never
/// falls back to the present.
package struct TimeReader {
  /// Which way a time without a date, a weekday, or a date without a year is looked for.
  package enum Direction {
    case past
    case future

    var sign: Int { self == .past ? -1 : 1 }
  }

  /// How much a text says.
  private enum Reading {
    case exact(When)
    /// As in `last night`.
    case part(PartOfDay, of: Day)
    /// As in `friday at 5`.
    case bareHour
  }

  package let now: Instant
  let zone: Zone
  let direction: Direction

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
    try when(from: readIfTime(text), typed: text)
  }

  /// As ``read(_:)``, but `last night` or `tomorrow morning` is a usual time in that part of the day.
  package func readRoughly(_ text: String) throws -> When {
    let reading = try readIfTime(text)
    guard case .part(let part, let day) = reading else {
      return try when(from: reading, typed: text)
    }
    let instant = zone.instant(at: LocalTime(day: day, time: part.usualTime))
    // What is written this evening at six is not filed under seven.
    guard day != today || isOnTheRightSide(instant) else { return .on(day) }
    return .at(zone.moment(instant))
  }

  /// The time that something is filed under. A day by itself is now if it is today, and else 09:00.
  package func filingTime(_ text: String) throws -> Moment {
    // This is jrnl's hour too.
    let usualTime = 9 * Length.hour
    switch try readRoughly(text) {
    case .at(let moment):
      return moment
    case .on(let day):
      let isToday = day == today
      return zone.moment(isToday ? now : zone.instant(at: LocalTime(day: day, time: usualTime)))
    }
  }

  /// Whether the text has the form of a day or a time, even of one that a clock change spoils.
  package func isDayOrTime(_ text: String) -> Bool {
    do {
      return try readIfTime(text) != nil
    } catch {
      return true
    }
  }

  /// Like ``isDayOrTime(_:)``, but a day by itself does not count.
  package func namesTime(_ text: String) -> Bool {
    switch try? readIfTime(text) {
    case .exact(.on), .part: false
    default: isDayOrTime(text)
    }
  }

  /// Whether it ends in words such as `morning` or `at 5`, which could as well begin a sentence.
  package func isVague(_ text: String) -> Bool {
    switch try? readIfTime(text) {
    case .part, .bareHour: true
    default: false
    }
  }

  var today: Day { zone.local(now).day }
  var dayReader: DayReader { DayReader(today: today, direction: direction) }

  private func when(from reading: Reading?, typed text: String) throws -> When {
    switch reading {
    case .exact(let when):
      return when
    case .part(_, let day):
      return .on(day)
    case .bareHour:
      throw Refusal.invalid("\(text.quoted) has an hour by itself. Write it as in 5pm or 17:00.")
    case nil:
      throw unreadable(text.trimmed)
    }
  }

  private func readIfTime(_ typed: String) throws -> Reading? {
    let text = typed.trimmed.lowercased()
    if let moment = Moment(reading: text) { return .exact(.at(moment)) }
    if let when = readDistance(text) { return .exact(when) }
    return try readDayAndTime(text)
  }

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

  /// Reads `now`, `2h ago`, `-2h`, `in 2h` or `+2h`, and looking ahead also `2h`.
  private func secondsFromNow(_ text: String) -> Int? {
    if text == "now" { return 0 }

    let ago = "ago"
    let lengthBack = text.hasSuffix(ago) ? text.dropLast(ago.count).trimmed : text.after("-")
    if let lengthBack {
      guard let seconds = Length.seconds(lengthBack) else { return nil }
      return -Int(seconds)
    }

    // Looking back, a bare `16h` could as well be how long something lasted.
    let bareLength = direction == .future ? text : nil
    guard let lengthAhead = text.after("in ") ?? text.after("+") ?? bareLength,
      let seconds = Length.seconds(lengthAhead.trimmed)
    else { return nil }
    return Int(seconds)
  }

  // MARK: Days and times of day

  /// Reads a day, a time of day, or both in either order.
  private func readDayAndTime(_ text: String) throws -> Reading? {
    var scanner = Scanner(text)
    let dayInFront = dayReader.read(&scanner)
    scanner.skip(oneOf: "t,")
    scanner.skipSpaces()
    let clockTime = scanner.typedTimeOfDay()
    let time = clockTime ?? scanner.bareHour()
    scanner.skipSpaces()
    if dayInFront == nil { scanner.skip(word: "on") }
    var named = dayInFront ?? dayReader.read(&scanner)
    guard scanner.isAtEnd else { return nil }
    guard let time else { return named.map(reading(ofDayAlone:)) }
    guard clockTime != nil || named?.part != nil else { return .bareHour }

    // "friday midnight" is the end of Friday, while "friday 00:00" is its beginning.
    if text.words.contains("midnight") { named?.part = .night }
    let local = nearest(time, on: named ?? DayReader.NamedDay(day: today, period: 1))
    return .exact(.at(try onlyMoment(at: local)))
  }

  private func reading(ofDayAlone named: DayReader.NamedDay) -> Reading {
    // Looking ahead on a Friday, "friday" is a week away.
    let isPutOff = direction == .future && named.day == today
    let day = isPutOff ? named.day + named.period : named.day
    guard let part = named.part else { return .exact(.on(day)) }
    return .part(part, of: day)
  }

  /// The time on the named day, or one period on if that lies on the wrong side of now.
  func nearest(_ time: Int, on named: DayReader.NamedDay) -> LocalTime {
    let local = named.at(time)
    if isOnTheRightSide(zone.instant(at: local)) { return local }
    return LocalTime(day: local.day + named.period * direction.sign, time: local.time)
  }

  private func isOnTheRightSide(_ instant: Instant) -> Bool {
    direction == .future ? instant > now : instant <= now
  }

  /// The one moment at which clocks show `local`. Around a clock change there may be none, or two.
  func onlyMoment(at local: LocalTime) throws -> Moment {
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
      let spellings = instants.map { zone.moment($0).typed.quoted }.listed("or")
      throw Refusal.invalid(
        "\(shown) happens twice here, as the clocks go back. Say which: \(spellings).")
    }
    return zone.moment(first)
  }

  private func unreadable(_ text: String) -> Refusal {
    if Length.seconds(text) != nil {
      let length = text.sanitized
      return .invalid(
        """
        \(text.quoted) is a length, not a time. \
        Write "\(length) ago", or for an end +\(length), which counts from the start.
        """)
    }
    if text.hasSlashBetweenSmallNumbers {
      return .invalid(
        """
        \(text.quoted) does not say which number is the month. \
        Name it, as in "Jan 5", or write 2026-01-05.
        """)
    }
    let examples =
      switch direction {
      case .past: #"20:00, "last night 8pm", "90m ago", "Jan 5 20:00""#
      case .future: #"tomorrow, friday, "Jan 5", 3d, 17:00, "in 2h""#
      }
    return .invalid("\(text.quoted) is not a time. Try \(examples) or \"2026-03-01 20:00\".")
  }
}

extension String {
  /// Whether it begins like `5/1`, which is in January or in May.
  fileprivate var hasSlashBetweenSmallNumbers: Bool {
    var scanner = Scanner(self)
    return scanner.wholeNumber(1...2) != nil && scanner.take("/")
      && scanner.wholeNumber(1...2) != nil
  }
}
