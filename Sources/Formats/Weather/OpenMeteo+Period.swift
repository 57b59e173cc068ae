import Core

extension OpenMeteo {
  /// One hour or one day of a forecast.
  ///
  /// A reply has an array for each variable, beside an array of times. A period is one time, with
  /// the value that each variable has there.
  struct Period {
    /// Both limits are well above what is asked for, and bound the work that a reply can cause.
    private static let variableLimit: Int = 32
    private static let periodLimit: Int = 16 * 24
    /// The hours that count as light where a reply does not say.
    private static let usualDaylight: Range<Int> = 6..<18

    let start: LocalTime
    /// An object with a member for each variable.
    let values: JSON

    /// Whether the sun is up in this hour.
    var isDay: Bool {
      guard let flag = values["is_day"].int else { return Self.usualDaylight.contains(start.hour) }
      return flag != 0
    }

    /// The periods in a reply's `hourly` or `daily`, without those whose time cannot be read.
    static func all(in section: JSON, offset: Int) -> [Period] {
      let variables = (section.object ?? JSONObject()).prefix(variableLimit)
      let times = (section["time"].array ?? []).prefix(periodLimit)
      return times.enumerated().compactMap { index, time in
        guard let start = localTime(time, offset: offset) else { return nil }
        var values = JSONObject()
        for (name, column) in variables {
          guard let elements = column.array, index < elements.count else { continue }
          values[name] = elements[index]
        }
        return Period(start: start, values: .object(values))
      }
    }

    /// Reads Unix time, or local time as in `2026-03-01T20:00` or `2026-03-01`.
    private static func localTime(_ time: JSON, offset: Int) -> LocalTime? {
      if let seconds = time.int {
        return LocalTime(Instant(seconds: seconds), offset: offset)
      }
      var scanner = Scanner(time.string ?? "")
      guard let day = scanner.isoDay() else { return nil }
      let timeOfDay = scanner.take("t") ? scanner.timeOfDay() : nil
      return LocalTime(day: day, time: timeOfDay ?? 0)
    }
  }
}
