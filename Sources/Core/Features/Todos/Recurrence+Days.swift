// The calendar's part in repeating. Each function returns `nil` for a day past the year 9999.
extension Recurrence {
  /// The first occurrence after `day` that is not before `earliest`.
  ///
  /// A rule in months or years aims at `dayOfMonth`, and takes the last day of a shorter month.
  package func occurrence(after day: Day, notBefore earliest: Day, dayOfMonth: Int) -> Day? {
    guard case .every(let count, let unit) = step else {
      return firstChosenDay(from: max(day + 1, earliest))
    }
    // No step is longer than this, so fewer steps than it gives cannot reach `earliest`.
    let longestStep = count * unit.mostDays
    var steps = max(1, (earliest - day) / longestStep)
    while let landing = unit.adding(steps * count, to: day) {
      let candidate = countsMonths ? landing.moved(toDayOfMonth: dayOfMonth) : landing
      if candidate >= earliest { return candidate }
      steps += 1
    }
    return nil
  }

  /// Whether it goes by months or years, in which a day of the month can be missing.
  package var countsMonths: Bool {
    guard case .every(_, let unit) = step else { return false }
    return unit == .month || unit == .year
  }

  /// The first day from `day` on that is one of its ``chosenDays``.
  func firstChosenDay(from day: Day) -> Day? {
    let week = (0..<Day.daysPerWeek).compactMap { count in day.adding(days: count) }
    return week.first { candidate in chosenDays?.contains(candidate.dayOfWeek) ?? false }
  }

  /// The rule for dates that are so many days later than this rule's.
  package func shifted(byDays count: Int) -> Recurrence {
    let days = chosenDays?.map { day in day.adding(count) }
    return days.flatMap(Recurrence.init(on:)) ?? self
  }
}

extension CalendarUnit {
  fileprivate var mostDays: Int {
    switch self {
    case .day: 1
    case .week: Day.daysPerWeek
    case .month: 31
    case .year: 366
    }
  }
}
