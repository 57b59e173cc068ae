/// How often a to-do comes back, such as `weekly` or `3d`.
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
    /// Monday to Friday.
    case weekdays
  }

  /// Every day.
  public static let daily: Recurrence = Recurrence(step: .every(1, .day))
  /// Every day from Monday to Friday.
  public static let weekdays: Recurrence = Recurrence(step: .weekdays)
  /// Every week, on the same weekday.
  public static let weekly: Recurrence = Recurrence(step: .every(1, .week))
  /// Every month, on the same day or else on the month's last.
  public static let monthly: Recurrence = Recurrence(step: .every(1, .month))
  /// Every year. 29 February gives the 28th in a year that lacks it.
  public static let yearly: Recurrence = Recurrence(step: .every(1, .year))

  /// How many units there can be in a step.
  private static let counts: ClosedRange<Int> = 1...999

  package let step: Step

  private init(step: Step) {
    self.step = step
  }

  package init?(every count: Int, _ unit: CalendarUnit) {
    guard Self.counts.contains(count) else { return nil }
    step = .every(count, unit)
  }

  /// As in "weekly", "on weekdays" or "every 3 days".
  package var phrase: String {
    switch step {
    case .weekdays: "on weekdays"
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
    "weekdays": .weekdays,
    "weekday": .weekdays,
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

  /// Reads `daily`, `weekdays`, `weekly`, `monthly`, `yearly`, or a length such as `3d`, `2w`,
  /// `6mo` or `1y`.
  public init(_ text: String) throws {
    guard let recurrence = Recurrence(reading: text) else {
      throw Refusal.invalid(
        """
        \(text.quoted) does not say how often. Write daily, weekdays, weekly, monthly or yearly, \
        eom for each month's last day, or a length such as 3d, 2w, 6mo or 1y, with a number up to \
        \(Self.counts.upperBound).
        """)
    }
    self = recurrence
  }

  package init?(reading text: String) {
    if let step = Self.stepsByName[text.trimmed.lowercased()] {
      self.init(step: step)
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

  /// The rule as it is stored. Each has one spelling, so `1w` is `weekly`.
  public var description: String {
    switch step {
    case .weekdays: "weekdays"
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
