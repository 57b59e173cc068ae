/// Reads times as people type them. What it cannot read it refuses.
package struct TimeReader {
  /// Which way a time without a date, or a weekday, is looked for.
  package enum Direction {
    case past
    case future
  }

  private let now: Instant
  private let zone: Zone
  private let direction: Direction

  package init(now: Instant, zone: Zone, direction: Direction) {
    self.now = now
    self.zone = zone
    self.direction = direction
  }

  package func moment(_ text: String) throws -> Moment {
    switch try read(text) {
    case .at(let moment): return moment
    case .on:
      throw Refusal.invalid(
        "\(text.quoted) names a day but no time. Add one, as in \"\(text.sanitized) 20:00\".")
    }
  }

  package func day(_ text: String) throws -> Day { try read(text).day(in: zone) }

  package func read(_ text: String) throws -> When {
    let text = text.trimmed.lowercased()
    if let moment = Moment(reading: text) { return .at(moment) }
    if let seconds = distance(text) {
      let isDays =
        direction == .future && seconds % Day.length == 0 && seconds != 0 && !text.contains("h")
      return isDays ? .on(today + seconds / Day.length) : .at(zone.moment(now + seconds))
    }
    var scanner = Scanner(text)
    var (day, step) = readDay(&scanner)
    _ = scanner.take("t") || scanner.take(",")
    scanner.skipSpaces()
    _ = scanner.take(word: "at")
    let time =
      scanner.take(word: "noon") ? 43_200 : scanner.take(word: "midnight") ? 0 : scanner.timeOfDay()
    scanner.skipSpaces()
    if day == nil { (day, step) = readDay(&scanner) }
    guard scanner.isAtEnd else { throw unreadable(text) }
    guard let time else {
      // On a Friday, "friday" as a due date is a week away.
      return .on(try (day ?! unreadable(text)) + (direction == .future && day == today ? step : 0))
    }
    var local = LocalTime(day: day ?? today, time: time)
    let first = zone.instant(at: local)
    if direction == .past, first > now { local = LocalTime(day: local.day + -step, time: time) }
    if direction == .future, first <= now { local = LocalTime(day: local.day + step, time: time) }
    return .at(try exact(local))
  }

  private var today: Day { zone.local(now).day }

  private func unreadable(_ text: String) -> Refusal {
    let examples =
      direction == .past
      ? "20:00, 8pm, \"yesterday 20:00\", \"90m ago\"" : "tomorrow, friday, 17:00, \"in 2h\""
    return .invalid("\(text.quoted) is not a time. Try \(examples) or \"2026-03-01 20:00\".")
  }

  private func distance(_ text: String) -> Int? {
    if text == "now" { return 0 }
    if let back = text.hasSuffix("ago") ? text.dropLast(3).trimmed : text.after("-") {
      return Length.seconds(back).map { -Int($0) }
    }
    return (text.after("in ") ?? text.after("+")).flatMap { Length.seconds($0.trimmed) }.map {
      Int($0)
    }
  }

  /// The day that is named, and by how many days it moves if its time lies the wrong way.
  private func readDay(_ scanner: inout Scanner) -> (day: Day?, step: Int) {
    if let day = scanner.isoDay() { return (day, 0) }
    for (word, days) in [("yesterday", -1), ("today", 0), ("tomorrow", 1)]
    where scanner.take(word: word) {
      return (today + days, 0)
    }
    guard let weekday = scanner.name(among: Day.weekdays) else { return (nil, 1) }
    let ahead = (weekday - today.weekday + 7) % 7
    return (today + (direction == .future ? ahead : -((7 - ahead) % 7)), 7)
  }

  private func exact(_ local: LocalTime) throws -> Moment {
    let shown = "\(local.day) \(local.hoursAndMinutes)"
    let choices = zone.instants(at: local).filter {
      direction == .future || $0 <= now || $0 == zone.instant(at: local)
    }
    guard let first = choices.first else {
      throw Refusal.invalid(
        "\(shown) does not exist here: the clocks went forward past it. Give a time before or after the change."
      )
    }
    guard choices.count == 1 else {
      let spellings = choices.map { zone.moment($0).description }.listed("or")
      throw Refusal.invalid(
        "\(shown) happens twice here, as the clocks go back. Say which: \(spellings).")
    }
    return zone.moment(first)
  }
}

/// A day, or a time on one.
package enum When: Coded {
  case on(Day)
  case at(Moment)

  package static var schema: JSON { ["type": "string"] }

  package var json: JSON {
    switch self {
    case .on(let day): day.json
    case .at(let moment): moment.json
    }
  }

  package init(json: JSON) throws {
    var scanner = Scanner(json.string ?? "")
    if let day = scanner.isoDay(), scanner.isAtEnd {
      self = .on(day)
    } else {
      self = .at(
        try json.string.flatMap(Moment.init(reading:))
          ?! json.isNot("a day such as 2026-03-06, or an RFC 3339 time"))
    }
  }

  package func day(in zone: Zone) -> Day {
    switch self {
    case .on(let day): day
    case .at(let moment):
      LocalTime(moment.instant, offset: moment.offset ?? zone.offset(moment.instant)).day
    }
  }
}
