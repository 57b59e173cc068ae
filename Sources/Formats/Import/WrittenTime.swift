import Core

/// A date in a file, in any common spelling, with its time and zone where they are given.
struct WrittenTime {
  private(set) var day: Day
  /// Seconds since midnight.
  private(set) var time: Int?
  /// Without one, the time is local.
  private(set) var offset: WrittenOffset?
  /// As in `EST` or `Europe/Berlin`.
  private(set) var zoneName: String?

  init(day: Day, time: Int) {
    self.day = day
    self.time = time
  }

  /// Reads a text that has nothing else in it, such as `Wed 4 March 2025 at 8pm`.
  init?(_ text: String, _ order: DateOrder) {
    if let instant = Self.unixTime(text) {
      let utc = LocalTime(instant, offset: 0)
      day = utc.day
      time = utc.time
      offset = .utc
      return
    }
    var scanner = Scanner(Self.withPlainSeparators(text))
    scanner.skipSpaces()
    scanner.skipWeekday()
    guard let day = scanner.isoDay() ?? scanner.spelledDay(order) else { return nil }
    self.day = day

    scanner.skipWeekday()
    scanner.skip(oneOf: "t,")
    scanner.skipSpaces()
    scanner.skip(word: "at")
    guard scanner.isAtEnd || readTime(from: &scanner) else { return nil }
  }

  /// Reads a text that is only a time, such as `8:30 PM`. It takes ``moved(to:)`` to give it a day.
  init?(clock text: String) {
    day = Day(number: 0)
    var scanner = Scanner(Self.withPlainSeparators(text))
    guard readTime(from: &scanner) else { return nil }
  }

  /// What the writer's clock showed. A bare day counts as its midnight.
  var local: LocalTime { LocalTime(day: day, time: time ?? 0) }

  func moved(to day: Day) -> WrittenTime {
    var moved = self
    moved.day = day
    return moved
  }

  /// The same time in the zone that its column's title names, unless it has one of its own.
  func under(_ title: Title?) -> WrittenTime {
    guard offset == nil, zoneName == nil, let zone = title?.zone else { return self }
    var placed = self
    if ZoneAbbreviation.isKnown(zone) { placed.zoneName = zone } else { placed.offset = .utc }
    return placed
  }

  /// Whether the text is a date in either order.
  static func isDate(_ text: String) -> Bool {
    DateOrder.usual.contains { order in WrittenTime(text, order) != nil }
  }

  /// Reads the time and what follows it, and says whether that was all.
  private mutating func readTime(from scanner: inout Scanner) -> Bool {
    guard let seconds = scanner.timeOfDay() ?? scanner.looseTimeOfDay() else { return false }
    // 24:00 is the first moment of the next day.
    day = day + seconds / Day.length
    time = seconds % Day.length

    offset = scanner.offset()
    scanner.skipSpaces()
    if scanner.isAtEnd { return true }

    let rest = scanner.takeRest().trimmed
    // JavaScript spells the zone out after its offset, in brackets.
    if offset != nil, rest.hasPrefix("("), rest.hasSuffix(")") { return true }
    if ["h", "hrs", "uhr"].contains(rest) { return true }
    let name = rest.filter { $0 != "[" && $0 != "]" }
    let isPlace = name.contains("/") && name.allSatisfy { $0.isLetter || "/_-".contains($0) }
    zoneName = name
    return isPlace || ZoneAbbreviation.isKnown(name)
  }

  /// Reads seconds or milliseconds since 1970. Those from 2001 on have 10 or 13 digits.
  private static func unixTime(_ text: String) -> Instant? {
    let digitCount = text.utf8.prefix(while: \.isDigit).count
    guard digitCount == 10 || digitCount == 13, let count = Double(text) else { return nil }
    let seconds = digitCount == 10 ? count : count / 1000
    guard let whole = Int(exactly: seconds.rounded(.down)), Instant.range.contains(whole) else {
      return nil
    }
    return Instant(seconds: whole)
  }

  /// The scanner knows only ASCII. Phones write a narrow space in front of "PM", and East Asian
  /// dates have a sign after each of their parts.
  private static func withPlainSeparators(_ text: String) -> String {
    if text.utf8.allSatisfy(\.isASCII) { return text }
    let signs: [Unicode.Scalar: String] = ["年": "-", "月": "-", "日": " "]
    return text.escaping { signs[$0] }.words.joined(separator: " ")
  }
}

/// The three parts of a date, before it is known which is which.
private struct DateParts {
  /// As in POSIX, a year of two digits is from 1970 to 2069.
  private static let firstShortYear: Int = 70

  /// The month, if one part was its name.
  var namedMonth: Int?
  /// The digits of each other part, in order. There are two or three.
  var numbers: [String] = []

  func day(_ order: DateOrder) -> Day? {
    var numbers = numbers
    let endsInYear = numbers.last?.count == "yyyy".count
    let isYearFirst = numbers[0].count == "yyyy".count || (order == .yearFirst && !endsInYear)
    let yearDigits = isYearFirst ? numbers.removeFirst() : numbers.removeLast()
    let rest = numbers.compactMap { digits in digits.count <= "dd".count ? Int(digits) : nil }
    guard let year = Self.year(yearDigits), rest.count == numbers.count else { return nil }

    if let namedMonth {
      return Day(year: year, month: namedMonth, day: rest[0])
    }
    if isYearFirst || order == .monthFirst {
      return Day(year: year, month: rest[0], day: rest[1])
    }
    return Day(year: year, month: rest[1], day: rest[0])
  }

  private static func year(_ digits: String) -> Int? {
    guard let number = Int(digits) else { return nil }
    switch digits.count {
    case "yyyy".count: return number
    case "yy".count: return number < firstShortYear ? 2000 + number : 1900 + number
    default: return nil
    }
  }
}

extension Scanner {
  fileprivate mutating func skipSeparators() {
    skip(anyOf: " /-.,")
  }

  fileprivate mutating func skipWeekday() {
    _ = attempt { scanner in
      scanner.skip(anyOf: " ,(")
      let weekday = scanner.name(among: Day.weekdays)
      scanner.skip(anyOf: " /-.,)")
      return weekday
    }
  }

  /// Takes the times that only files have: `20.00`, `8.30 pm`, `20h30` and `24:00`.
  fileprivate mutating func looseTimeOfDay() -> Int? {
    attempt { scanner in
      guard let hour = scanner.number(1...2) else { return nil }
      guard scanner.take(".") || scanner.take("h") || scanner.take(":") else { return nil }
      guard let minute = scanner.number(2...2) else { return nil }
      let second = scanner.attempt { $0.take(":") || $0.take(".") ? $0.number(2...2) : nil } ?? 0
      if hour == 24, minute == 0, second == 0 { return Day.length }

      let half = scanner.attempt { scanner -> String? in
        scanner.skipSpaces()
        let word = scanner.letters()
        return word == "am" || word == "pm" ? word : nil
      }
      return LocalTime.time(reading: "\(hour):\(minute.padded(2)):\(second.padded(2))\(half ?? "")")
    }
  }

  /// Takes `2025/3/4`, `4.3.2025`, `3/4/25`, `4 March 2025`, `04-Mar-25` or `March 4th, 2025`.
  fileprivate mutating func spelledDay(_ order: DateOrder) -> Day? {
    attempt { scanner in
      var parts = DateParts()
      scanner.readPart(into: &parts)
      scanner.skipSeparators()
      scanner.readPart(into: &parts)
      scanner.skipSeparators()
      scanner.readPart(into: &parts)
      return parts.day(order)
    }
  }

  private mutating func readPart(into parts: inout DateParts) {
    if parts.namedMonth == nil, let position = name(among: Day.months) {
      parts.namedMonth = position + 1
      return
    }
    parts.numbers.append(digits())

    var afterEnding = self
    if ["st", "nd", "rd", "th"].contains(afterEnding.letters()) {
      self = afterEnding
    }
  }
}
