import Core

/// A time zone as a calendar defines it in a `VTIMEZONE`, under any name that it likes.
struct CalendarZone {
  /// Far more than any zone's whole history takes. Each is looked at for each time in the file.
  private static let onsetLimit: Int = 2000

  /// It is `nil` if the definition cannot be read.
  let zone: Zone?

  /// The zones that a file defines, by their `TZID`.
  static func all(in components: [CalendarComponent]) -> [String: CalendarZone] {
    var zones: [String: CalendarZone] = [:]
    // A component's parts come before it.
    var parts: [CalendarComponent] = []
    for component in components {
      if component.kind == "STANDARD" || component.kind == "DAYLIGHT" { parts.append(component) }
      guard component.kind == "VTIMEZONE" else { continue }
      if let name = component["TZID"]?.text { zones[name] = CalendarZone(parts) }
      parts = []
    }
    return zones
  }

  private init(_ parts: [CalendarComponent]) {
    let observances = parts.compactMap(Observance.init)
    let size = observances.map(\.onsets.count).reduce(0, +)
    let earliest = observances.min { first, second in first.start < second.start }
    guard observances.count == parts.count, size <= Self.onsetLimit, let earliest else {
      zone = nil
      return
    }
    zone = Zone { instant in
      let begun = observances.compactMap { observance in
        observance.latestOnset(upTo: instant).map { (onset: $0, offset: observance.offset) }
      }
      let current = begun.max { first, second in first.onset < second.onset }
      return current?.offset ?? earliest.offsetBefore
    }
  }
}

/// A zone's standard or summer time: an offset, and the instants at which it takes effect.
private struct Observance {
  let offsetBefore: Int
  let offset: Int
  /// Its `DTSTART`, and then each `RDATE`.
  let onsets: [Instant]
  private let rule: YearlyRule?

  init?(_ component: CalendarComponent) {
    guard let before = Self.offset(component["TZOFFSETFROM"]),
      let offset = Self.offset(component["TZOFFSETTO"]), let start = component["DTSTART"]
    else { return nil }
    let written = [start.value] + component.properties(named: "RDATE").flatMap(\.texts)
    onsets = written.compactMap { Instant(calendarTime: $0, offset: before) }
    guard onsets.count == written.count else { return nil }
    offsetBefore = before
    self.offset = offset

    guard let text = component["RRULE"]?.value else {
      rule = nil
      return
    }
    guard let rule = YearlyRule(text, from: onsets[0], offset: before) else { return nil }
    self.rule = rule
  }

  var start: Instant { onsets[0] }

  func latestOnset(upTo instant: Instant) -> Instant? {
    let listed = onsets.filter { $0 <= instant }
    let repeated = rule?.latestOnset(upTo: instant).map { [$0] } ?? []
    return (listed + repeated).max()
  }

  /// Reads `-0500`, or `+005328` with seconds.
  private static func offset(_ property: CalendarProperty?) -> Int? {
    var scanner = Scanner(property?.value ?? "")
    let sign = scanner.take("-") ? -1 : 1
    scanner.skip(oneOf: "+")
    guard let hours = scanner.number(2...2), let minutes = scanner.number(2...2) else { return nil }
    let seconds = hours * Length.hour + minutes * Length.minute + (scanner.number(2...2) ?? 0)
    return scanner.isAtEnd && Zone.offsets.contains(seconds) ? sign * seconds : nil
  }
}

/// The rule for a clock change, such as `FREQ=YEARLY;BYMONTH=3;BYDAY=-1SU`.
private struct YearlyRule {
  /// The others only repeat the time of the start.
  private static let partsWithNoEffect: Set<String> = ["WKST", "BYHOUR", "BYMINUTE", "BYSECOND"]

  private let start: Instant
  private let offset: Int
  private let month: Int
  private var daysOfMonth: [Int] = Array(1...31)
  private var weekday: Int?
  /// Which of the days that fit: 1 is the first, and -1 the last.
  private var position: Int = 1
  private var end: Instant = Instant(seconds: .max)

  /// Returns `nil` for a rule of any other kind.
  init?(_ text: String, from start: Instant, offset: Int) {
    guard var parts = CalendarRule.parts(of: text) else { return nil }
    let frequency = parts.removeValue(forKey: "FREQ")
    let interval = parts.removeValue(forKey: "INTERVAL") ?? "1"
    guard frequency == "YEARLY", interval == "1" else { return nil }
    let firstDay = LocalTime(start, offset: offset).day
    self.start = start
    self.offset = offset
    guard let month = parts.removeValue(forKey: "BYMONTH").map(Int.init) ?? firstDay.month else {
      return nil
    }
    self.month = month
    if parts["BYDAY"] == nil { daysOfMonth = [firstDay.dayOfMonth] }

    for (name, value) in parts where !Self.partsWithNoEffect.contains(name) {
      guard take(value, as: name) else { return nil }
    }
  }

  func latestOnset(upTo instant: Instant) -> Instant? {
    let limit = min(instant, end)
    let year = LocalTime(limit, offset: offset).day.year
    return [year, year - 1].lazy.compactMap(onset).first { $0 >= start && $0 <= limit }
  }

  private func onset(in year: Int) -> Instant? {
    let days = daysOfMonth.compactMap { Day(year: year, month: month, day: $0) }
    let fitting = days.filter { weekday == nil || $0.weekday == weekday }
    let index = position > 0 ? position - 1 : fitting.count + position
    guard fitting.indices.contains(index) else { return nil }
    let local = LocalTime(day: fitting[index], time: LocalTime(start, offset: offset).time)
    return Instant(seconds: local.seconds - offset)
  }

  /// Says whether the part could be read.
  private mutating func take(_ value: String, as name: String) -> Bool {
    switch name {
    case "BYDAY":
      weekday = CalendarRule.weekdayCodes.firstIndex(of: String(value.suffix(2)))
      let number = String(value.dropLast(2))
      return weekday != nil && (number.isEmpty || take(number, as: "BYSETPOS"))
    case "BYSETPOS":
      position = Int(value) ?? 0
      return position != 0
    case "BYMONTHDAY":
      let days = value.split(separator: ",").map { Int($0) ?? 0 }
      daysOfMonth = Set(days).sorted()
      return days.allSatisfy((1...31).contains)
    case "UNTIL":
      guard let until = Instant(calendarTime: value, offset: offset) else { return false }
      end = until
      return true
    default:
      return false
    }
  }
}

extension Instant {
  /// A time is at `offset` unless it says that it is in UTC.
  fileprivate init?(calendarTime text: String, offset: Int) {
    guard let written = WrittenTime(text, .dayFirst) else { return nil }
    self.init(seconds: written.local.seconds - (written.offset == nil ? offset : 0))
  }
}
