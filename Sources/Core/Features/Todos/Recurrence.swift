/// How often a to-do comes back, such as `weekly`, `3d` or `mon,wed,fri`.
public struct Recurrence: Hashable, Sendable {
  /// What the next occurrence is counted from.
  @nonexhaustive
  public enum Origin: String, Sendable, CaseIterable {
    /// The day on which this one is due, as for rent.
    case due
    /// The day on which this one is completed, as for a haircut.
    case done
  }

  package enum Step: Hashable, Sendable {
    case every(Int, CalendarUnit)
    /// From one to six days of each week, in the week's order.
    case on([Day.Weekday])
  }

  /// Every day.
  public static let daily: Recurrence = Recurrence(step: .every(1, .day))
  /// Every day from Monday to Friday.
  public static let weekdays: Recurrence = Recurrence(step: .on(workingDays))
  /// Every week, on the same weekday.
  public static let weekly: Recurrence = Recurrence(step: .every(1, .week))
  /// Every month, on the same day or else on the month's last.
  public static let monthly: Recurrence = Recurrence(step: .every(1, .month))
  /// Every year. 29 February gives the 28th in a year that lacks it.
  public static let yearly: Recurrence = Recurrence(step: .every(1, .year))

  /// How many units there can be in a step.
  private static let counts: ClosedRange<Int> = 1...999

  private static let workingDays = Array(Day.Weekday.allCases.prefix(5))

  package let step: Step

  private init(step: Step) {
    self.step = step
  }

  package init?(every count: Int, _ unit: CalendarUnit) {
    guard Self.counts.contains(count) else { return nil }
    step = .every(count, unit)
  }

  package init?(on days: [Day.Weekday]) {
    let chosen = Day.Weekday.allCases.filter(days.contains)
    guard !chosen.isEmpty else { return nil }
    step = chosen == Day.Weekday.allCases ? .every(1, .day) : .on(chosen)
  }

  /// The days of the week that it falls on, if it names any.
  package var chosenDays: [Day.Weekday]? {
    guard case .on(let days) = step else { return nil }
    return days
  }

  /// As in "weekly", "on Mon and Fri" or "every 3 days".
  package var phrase: String {
    switch step {
    case .on(Self.workingDays): "on weekdays"
    case .on(let days): "on \(days.phrase)"
    case .every(1, _): description
    case .every(let count, let unit): "every \(count.counted(unit.rawValue))"
    }
  }
}

// MARK: Text

extension Recurrence: CustomStringConvertible {
  /// Beside Vigil's own names, these are Taskwarrior's.
  private static let stepsByName: [String: Step] = [
    "daily": .every(1, .day),
    "weekly": .every(1, .week),
    "biweekly": .every(2, .week),
    "fortnight": .every(2, .week),
    "fortnightly": .every(2, .week),
    "monthly": .every(1, .month),
    "bimonthly": .every(2, .month),
    "quarterly": .every(3, .month),
    "semiannual": .every(6, .month),
    "yearly": .every(1, .year),
    "annual": .every(1, .year),
    "annually": .every(1, .year),
    "biannual": .every(2, .year),
    "biyearly": .every(2, .year),
  ]

  /// Reads `daily`, `weekdays`, `weekly`, `monthly`, `yearly`, days such as `mon,wed,fri`, or a
  /// length such as `3d`, `2w`, `6mo` or `1y`.
  public init(_ text: String) throws {
    guard let recurrence = Recurrence(reading: text) else {
      throw Refusal.invalid(
        """
        \(text.quoted) does not say how often. Write daily, weekdays, weekly, monthly or yearly, \
        eom for each month's last day, days such as mon,wed,fri, or a length such as 3d, 2w, 6mo or \
        1y, with a number up to \(Self.counts.upperBound).
        """)
    }
    self = recurrence
  }

  package init?(reading text: String) {
    if let step = Self.stepsByName[text.trimmed.lowercased()] {
      self.init(step: step)
      return
    }
    if let days = Self.days(in: text) {
      self.init(on: days)
      return
    }
    var scanner = Scanner(text.trimmed)
    scanner.skip(word: "every")
    let count = scanner.number(1...4) ?? 1
    scanner.skipSpaces()
    let unitName = scanner.letters()
    guard scanner.isAtEnd else { return nil }

    switch unitName {
    // Nothing repeats by the minute, and todo.txt and Taskwarrior both mean months by this.
    case "m", "mth", "mths", "mos":
      self.init(every: count, .month)
    case "q", "qtr", "qtrs", "quarter", "quarters":
      self.init(every: count * 3, .month)
    default:
      guard let unit = CalendarUnit(abbreviated: unitName) else { return nil }
      self.init(every: count, unit)
    }
  }

  /// Reads `mon,wed`, `mon-thu` or `every friday`.
  ///
  /// Only a comma lets the days go on in the next word, so `mon all hands` is no rule.
  private static func days(in text: String) -> [Day.Weekday]? {
    let words = text.lowercased().replacing(", ", with: ",").words.drop { $0 == "every" }
    guard words.count == 1 else { return nil }
    let named = WeekdayWords(Array(words))
    return named.rest.isEmpty && !named.weekdays.isEmpty ? named.weekdays : nil
  }

  /// The rule as it is stored. Each has one spelling, so `1w` is `weekly`.
  public var description: String {
    switch step {
    case .on(Self.workingDays): "weekdays"
    case .on(let days): days.map { day in day.shortName.lowercased() }.joined(separator: ",")
    case .every(let count, .day): count == 1 ? "daily" : "\(count)d"
    case .every(let count, .week): count == 1 ? "weekly" : "\(count)w"
    case .every(let count, .month): count == 1 ? "monthly" : "\(count)mo"
    case .every(let count, .year): count == 1 ? "yearly" : "\(count)y"
    }
  }
}

extension Recurrence: Coded {
  package static var schema: JSON { String.schema }
  package var json: JSON { .string(description) }

  package init(json: JSON) throws {
    try self.init(String(json: json))
  }
}

extension Recurrence.Origin: Coded {}
