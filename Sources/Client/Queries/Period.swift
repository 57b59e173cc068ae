import Core

/// The totals of one day, week, month or year.
package struct Period: Sendable {
  /// As in `2026-W09`, `2026-03` or `2026`.
  package let name: String
  package let count: Int
  package let goalsMet: Int
  package let totalSeconds: Int
  package let averageSeconds: Int
  /// These two are in seconds since midnight.
  package let usualStart: Int?
  package let usualEnd: Int?
  package let change: PeriodChange?

  init(json: JSON) throws {
    name = try String(json: json["period"])
    count = try Int(json: json["count"])
    goalsMet = try Int(json: json["goalsMet"])
    totalSeconds = try Int(json: json["totalSeconds"])
    averageSeconds = try Int(json: json["averageSeconds"])
    usualStart = json["usualStart"].string.flatMap(LocalTime.time(reading:))
    usualEnd = json["usualEnd"].string.flatMap(LocalTime.time(reading:))
    change = try PeriodChange(ifAny: json["change"])
  }
}

/// By how much a period's totals are above those of the period before.
package struct PeriodChange: Sendable, Equatable {
  /// The first and the last day of the period before.
  package let from: Day
  package let to: Day
  package let count: Int
  package let goalsMet: Int
  package let totalSeconds: Int
  /// `nil` if one of the two has no runs.
  package let averageSeconds: Int?

  init?(ifAny json: JSON) throws {
    guard !json.isNull else { return nil }
    from = try Day(json: json["from"])
    to = try Day(json: json["to"])
    count = try Int(json: json["count"])
    goalsMet = try Int(json: json["goalsMet"])
    totalSeconds = try Int(json: json["totalSeconds"])
    averageSeconds = try Int?(json: json["averageSeconds"])
  }
}

extension TypedQuery<[Period]> {
  package static func periods(
    by unit: CalendarUnit, of timer: String = GoalTimer.fast, from: Day?, to: Day?,
    limit: Int? = nil
  ) -> TypedQuery {
    let arguments: KeyValuePairs<String, JSON?> = [
      "by": unit.rawValue.json,
      "timer": timer.json,
      "from": from?.json,
      "to": to?.json,
      "limit": limit?.json,
    ]
    return TypedQuery("periods", arguments) { try [JSON](json: $0).map(Period.init) }
  }
}
