import Core

/// An `RRULE` of iCalendar, as far as a to-do can hold one.
struct CalendarRule {
  private static let frequencies: KeyValuePairs<String, CalendarUnit> = [
    "DAILY": .day, "WEEKLY": .week, "MONTHLY": .month, "YEARLY": .year,
  ]
  static let weekdayCodes: [String] = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"]
  /// Every month has this day.
  private static let safeDay: Int = 28
  private static let lastDay: Int = 31
  private static let counts: ClosedRange<Int> = 1...9999

  let recurrence: Recurrence
  /// The day of the month that a rule in months or years aims at.
  private(set) var dayOfMonth: Int?
  /// Its `UNTIL`, as it is written.
  private(set) var until: String?
  /// Its `COUNT`: how many occurrences it has, with the first.
  private(set) var count: Int?
  private let start: Day?

  init?(of item: Item) {
    guard let recurrence = item.recurrence else { return nil }
    self.recurrence = recurrence
    start = item.due ?? item.wait
    dayOfMonth = item.repeatDay ?? start?.dayOfMonth
  }

  /// Returns `nil` for a rule that Vigil cannot hold, such as the second Tuesday of a month.
  /// `start` is the day of the occurrence that it is written on.
  init?(_ text: String, start: Day?) {
    self.start = start
    guard var parts = Self.parts(of: text) else { return nil }
    until = parts.removeValue(forKey: "UNTIL")
    if let written = parts.removeValue(forKey: "COUNT") {
      guard let count = Int(written), Self.counts.contains(count) else { return nil }
      self.count = count
    }
    // Where a week begins matters only to several days of every other week, which Vigil cannot hold.
    parts["WKST"] = nil
    let frequency = parts.removeValue(forKey: "FREQ")
    guard let unit = Self.frequencies.first(where: { $0.key == frequency })?.value,
      let interval = Int(parts.removeValue(forKey: "INTERVAL") ?? "1"),
      let plain = Recurrence(every: interval, unit)
    else { return nil }

    let days = parts["BYDAY"]?.split(separator: ",").map(String.init) ?? []
    // What only repeats the start's own weekday or month adds nothing.
    if let start, unit == .week, days == [Self.weekdayCodes[start.weekday]] { parts["BYDAY"] = nil }
    if Array(parts.keys) == ["BYDAY"], [.daily, .weekly].contains(plain) {
      guard let chosen = Self.recurrence(onDays: days) else { return nil }
      recurrence = chosen
      return
    }
    recurrence = plain
    if let start, unit == .year, parts["BYMONTH"] == String(start.month) { parts["BYMONTH"] = nil }
    guard !parts.isEmpty else { return }

    guard plain.countsMonths, let start, let day = Self.dayOfMonth(in: parts) else { return nil }
    guard start.moved(toDayOfMonth: day) == start else { return nil }
    dayOfMonth = day
  }

  private static func recurrence(onDays codes: [String]) -> Recurrence? {
    let positions = codes.compactMap(weekdayCodes.firstIndex(of:))
    guard positions.count == codes.count else { return nil }
    return Recurrence(on: positions.map { position in Day.Weekday.allCases[position] })
  }

  /// A rule's values by their names, in capitals.
  static func parts(of text: String) -> [String: String]? {
    var parts: [String: String] = [:]
    for part in text.uppercased().split(separator: ";") {
      guard let (name, value) = part.halves(at: "=") else { return nil }
      parts[name] = value
    }
    return parts
  }

  /// Whether it gives the same due dates when it is counted from the day before.
  var canStartADayEarlier: Bool {
    guard recurrence.countsMonths else { return recurrence.chosenDays == nil }
    return (2...Self.safeDay).contains(dayOfMonth ?? 0)
  }

  var text: String {
    guard case .every(let count, let unit) = recurrence.step else {
      let codes = recurrence.chosenDays?.map { day in Self.weekdayCodes[day.rawValue - 1] } ?? []
      return "FREQ=WEEKLY;BYDAY=" + codes.joined(separator: ",")
    }
    var parts = Self.frequencies.filter { $0.value == unit }.map { "FREQ=" + $0.key }
    if count > 1 { parts.append("INTERVAL=\(count)") }
    // By itself, a rule would pass over each month that lacks its day.
    if recurrence.countsMonths, let start, let dayOfMonth, dayOfMonth > Self.safeDay {
      if unit == .year { parts.append("BYMONTH=\(start.month)") }
      parts += Self.parts(forLatestDayUpTo: dayOfMonth)
    }
    return parts.joined(separator: ";")
  }

  private static func parts(forLatestDayUpTo day: Int) -> [String] {
    if day == lastDay { return ["BYMONTHDAY=-1"] }
    let days = (safeDay...day).map(String.init).joined(separator: ",")
    return ["BYMONTHDAY=" + days, "BYSETPOS=-1"]
  }

  /// The day that `parts` name, if they say nothing else.
  private static func dayOfMonth(in parts: [String: String]) -> Int? {
    let written = parts.map { "\($0.key)=\($0.value)" }.sorted()
    return (1...lastDay).first { day in
      written == ["BYMONTHDAY=\(day)"]
        || (day > safeDay && written == Self.parts(forLatestDayUpTo: day))
    }
  }
}
