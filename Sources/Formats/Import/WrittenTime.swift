import Core

/// A date in a file, in any common spelling, with its time and offset where they are given.
struct WrittenTime {
  let day: Day
  /// Seconds since midnight.
  private(set) var time: Int?
  /// Without one, the time is local.
  private(set) var offset: WrittenOffset?

  init(day: Day, time: Int) {
    self.day = day
    self.time = time
  }

  /// Reads a text that has nothing else in it, such as `Wed 4 March 2025 at 8pm`.
  init?(_ text: String, _ order: DateOrder) {
    // The scanner knows only ASCII's spaces, and phones write a narrow one in front of "PM".
    let isASCII = text.utf8.allSatisfy { $0.isASCII }
    var scanner = Scanner(isASCII ? text : text.words.joined(separator: " "))
    scanner.skipSpaces()
    if scanner.name(among: Day.weekdays) != nil {
      scanner.skipSeparators()
    }
    guard let day = scanner.isoDay() ?? scanner.spelledDay(order) else { return nil }
    self.day = day

    scanner.skip(oneOf: "t,")
    scanner.skipSpaces()
    scanner.skip(word: "at")
    time = scanner.timeOfDay()
    if time != nil {
      offset = scanner.offset()
    }
    scanner.skipSpaces()
    guard scanner.isAtEnd else { return nil }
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
    let isYearFirst = numbers[0].count == "yyyy".count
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
