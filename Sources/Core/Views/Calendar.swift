/// One day of the calendar of fasts.
package struct CalendarDay: Fielded {
  /// How dark a day is drawn.
  package enum Shade: Int, CaseIterable, Sendable {
    case under12Hours = 0
    case from12Hours = 1
    case from16Hours = 2
    case from20Hours = 3

    fileprivate init(ofLength seconds: Int) {
      switch seconds / Length.hour {
      case ..<12: self = .under12Hours
      case ..<16: self = .from12Hours
      case ..<20: self = .from16Hours
      default: self = .from20Hours
      }
    }

    package var legend: String {
      switch self {
      case .under12Hours: "under 12h"
      case .from12Hours: "12h"
      case .from16Hours: "16h"
      case .from20Hours: "20h+"
      }
    }
  }

  package static let blank = CalendarDay(day: Day(number: 0))
  package static let fields: [Field<CalendarDay>] = [
    Field("day", \.day), Field("fasts", \.fasts), Field("longestSeconds", \.longestSeconds),
    Field("shade", \.shade), Field("plan", \.plan),
  ]

  package var day: Day
  /// Those that ended on it.
  var fasts: [Fast] = []
  /// The length of the longest fast that ended on it, or covered the whole of it.
  package var longestSeconds: Int?
  package var shade: Shade?
  var plan: DayPlan?
}

extension CalendarDay.Shade: Coded {
  package static var schema: JSON { ["type": "integer", "enum": allCases.map(\.rawValue).json] }
  package var json: JSON { rawValue.json }

  package init(json: JSON) throws {
    guard let shade = json.int.flatMap(Self.init(rawValue:)) else { throw json.isNot("a shade") }
    self = shade
  }
}

/// The `calendar` query.
struct CalendarQuestion: StateQuestion {
  static let query = Query(
    "calendar",
    summary: """
      Each `day` with the `fasts` that ended on it and its `plan`. The longest fast that ended on it \
      or covered it gives its `shade`: 0 under 12 hours, 1 under 16, 2 under 20, and else 3.
      """,
    parameters: [DayRange.from.required, DayRange.to.required]
  ) { arguments in
    try CalendarQuestion(days: DayRange(arguments).days)
  }

  let days: ClosedRange<Day>

  func answer(from state: State, at stamp: Stamp) throws -> [CalendarDay] {
    let first = days.lowerBound
    let count = days.upperBound - first + 1
    guard count <= Limit.calendarDays else {
      throw Refusal(
        .tooLarge, "A calendar may have \(Limit.calendarDays) days. Ask for it in parts.")
    }
    var calendar = (0..<count).map {
      CalendarDay(day: first + $0, plan: state.plan.orConfigured(on: first + $0))
    }

    // A fast that ends after the last day may still cover some of the days.
    for fast in state.runs(of: GoalTimer.fast, endedOn: DayRange(from: first)) {
      let end = fast.localEnd.day - first
      let firstCovered = min(fast.localStart.day + 1 - first, end)
      if end < count { calendar[end].fasts.append(fast) }
      for index in (firstCovered..<(end + 1)).clamped(to: calendar.indices) {
        let longest = max(fast.length, calendar[index].longestSeconds ?? 0)
        calendar[index].longestSeconds = longest
        calendar[index].shade = CalendarDay.Shade(ofLength: longest)
      }
    }
    return calendar
  }
}
