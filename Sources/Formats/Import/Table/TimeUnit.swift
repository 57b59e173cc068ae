import Core

/// What the bare numbers count in a column of lengths or of goals.
enum TimeUnit: String, CaseIterable {
  case hours
  case minutes
  case seconds
  /// A spreadsheet keeps a length as a part of a day.
  case days
  case milliseconds

  /// The unit that a title names, if it names one.
  init?(in title: Title) {
    guard let unit = Self.allCases.first(where: { title.has(anyOf: $0.words) }) else { return nil }
    self = unit
  }

  /// The largest unit from hours down in which the number is less than ten days.
  init(guessedFor number: Double) {
    let tenDays = Double(10 * Day.length)
    let units: [TimeUnit] = [.hours, .minutes, .seconds]
    self = units.first { number * $0.size < tenDays } ?? .milliseconds
  }

  /// The same for a goal, which is in seconds as soon as those would make an hour.
  init(guessedForGoal number: Double) {
    let unit = TimeUnit(guessedFor: number)
    self = unit == .minutes && number >= Double(Length.hour) ? .seconds : unit
  }

  /// In seconds.
  var size: Double {
    switch self {
    case .hours: Double(Length.hour)
    case .minutes: Double(Length.minute)
    case .seconds: 1
    case .days: Double(Day.length)
    case .milliseconds: 0.001
    }
  }

  var words: Set<String> {
    switch self {
    case .hours: ["hours", "hour", "hrs", "hr", "h"]
    case .minutes: ["minutes", "mins", "min", "m"]
    case .seconds: ["seconds", "secs", "sec", "s"]
    case .days: ["days"]
    case .milliseconds: ["milliseconds", "millis", "ms"]
    }
  }

  /// The seconds in a cell: a number of this unit, `36:00`, or a length with units of its own.
  func length(in cell: String) -> Double? {
    if let number = Spreadsheet.number(cell, isWhole: size <= 1) { return number * size }

    var scanner = Scanner(cell)
    if let hours = scanner.number(1...4), scanner.take(":") || scanner.take("h"),
      let minutes = scanner.number(2...2)
    {
      let seconds = scanner.take(":") ? scanner.number(2...2) : 0
      if let seconds, scanner.isAtEnd {
        return Double(hours * Length.hour + minutes * Length.minute + seconds)
      }
    }
    let words = cell.lowercased().words.filter { $0 != "and" }.map { word in
      word.hasSuffix(",") ? String(word.dropLast()) : word
    }
    let text = words.joined(separator: " ")
    return Length.seconds(text.after("pt") ?? text)
  }

  /// The seconds in a cell with a goal, or `nil` for zero. Its column may name no `unit`.
  static func goal(in cell: String, unit: TimeUnit?) throws -> Int? {
    if let number = Spreadsheet.number(cell, isWhole: unit == .seconds) {
      if number == 0 { return nil }
      return try Length.checked(number * (unit ?? TimeUnit(guessedForGoal: number)).size)
    }

    // A spreadsheet writes 16 hours as 16:00 or 16:00:00, and turns the ratio 16:8 into 16:08.
    let written = cell.split(separator: ":")
    let parts = written.compactMap { UInt8($0) }.map { Int($0) }
    guard parts.count > 1, parts[1] * Length.minute < Length.hour else {
      return try Length.goal(cell)
    }
    let hours = parts[0]
    let second = parts[1]
    if second > 0, hours + second == Day.daysPerWeek {
      throw Refusal.invalid("\(cell.quoted) is a plan for the days of a week, and no length.")
    }
    let hoursPerDay = Day.length / Length.hour
    let isRatio = hours + second == (hours > hoursPerDay ? 2 * hoursPerDay : hoursPerDay)
    // Minutes have two digits. With one, it is a ratio that does not add up.
    guard isRatio || second == 0 || written[1].count == 2 else { return try Length.goal(cell) }
    return try Length.checked(Double(hours * Length.hour + (isRatio ? 0 : second * Length.minute)))
  }
}
