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

  /// What became of a day that has a plan.
  package enum Outcome: String, Coded, CaseIterable {
    /// Its fast met its goal, or a longer one that met its goal covered it.
    case kept
    case rest
    /// The running fast began on it, or is to cover it.
    case running
    /// It is today or still to come.
    case open
    case notKept
  }

  package static let blank = CalendarDay(day: Day(number: 0))
  package static let fields: [Field<CalendarDay>] = [
    Field("day", \.day), Field("fasts", \.fasts), Field("longestSeconds", \.longestSeconds),
    Field("shade", \.shade), Field("plan", \.plan), Field("outcome", \.outcome),
    Field(derived: "metGoal", sparse: true) { entry in entry.fasts.filter(\.meetsGoal).map(\.number)
    },
  ]

  package var day: Day
  /// Under a plan those that began on it, and otherwise those that ended on it.
  package var fasts: [Fast] = []
  /// The length of the longest of those, or of one that covered it.
  package var longestSeconds: Int?
  package var shade: Shade?
  package var plan: DayPlan?
  package var outcome: Outcome?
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
      Each `day` with its `plan`, its `outcome` and its `fasts`: under a plan those that began on it, \
      and otherwise those that ended on it. The longest of those, or of one that covered it, gives \
      its `shade`: 0 under 12 hours, 1 under 16, 2 under 20, and else 3. `metGoal` has the numbers of the \
      fasts that met their goal.
      """,
    parameters: [DayRange.from.required, DayRange.to.required] + Viewpoint.parameters
  ) { arguments in
    try CalendarQuestion(days: DayRange(arguments).days, viewpoint: Viewpoint(arguments))
  }

  let days: ClosedRange<Day>
  var viewpoint = Viewpoint()

  func answer(from state: State, at stamp: Stamp) throws -> [CalendarDay] {
    guard days.dayCount <= Limit.calendarDays else {
      throw Refusal(
        .tooLarge, "A calendar may have \(Limit.calendarDays) days. Ask for it in parts.")
    }

    let plan = state.plan
    let today = plan.today(at: stamp)
    let runningDays = plan.days(ofRunning: state.fast, at: stamp)
    var calendar = days.eachDay.map { day in
      var entry = CalendarDay(day: day, plan: plan.orConfigured(on: day))
      entry.outcome = plan[day].map { planned in
        if planned.isRest { return .rest }
        if runningDays?.contains(day) == true { return .running }
        return day < today ? .notKept : .open
      }
      return entry
    }

    // A fast that ends after the last day may still begin on some of the days, or cover them.
    for fast in state.runs(of: GoalTimer.fast, endedOn: DayRange(from: days.lowerBound)) {
      enter(fast, in: &calendar, under: plan)
    }
    return calendar
  }

  private func enter(_ fast: Fast, in calendar: inout [CalendarDay], under plan: Plan) {
    let planDays = plan.days(of: fast)
    let end = fast.localEnd.day
    let plannedDay = plan.plannedDay(of: fast)
    let ownDay = plannedDay ?? end
    if days.contains(ownDay) { calendar[ownDay - days.lowerBound].fasts.append(fast) }

    let shaded = plannedDay == nil ? min(fast.localStart.day + 1, end)...end : planDays
    for position in positions(of: shaded) {
      let longest = max(fast.length, calendar[position].longestSeconds ?? 0)
      calendar[position].longestSeconds = longest
      calendar[position].shade = CalendarDay.Shade(ofLength: longest)
    }

    guard plan.isMet(by: fast) else { return }
    for position in positions(of: planDays) where calendar[position].isPlannedFast {
      calendar[position].outcome = .kept
    }
  }

  /// Where those of these days are that the calendar has.
  private func positions(of some: ClosedRange<Day>) -> Range<Int> {
    let first = some.lowerBound - days.lowerBound
    return (first..<(first + some.dayCount)).clamped(to: 0..<days.dayCount)
  }
}

extension CalendarDay {
  /// Whether the plan has a fast for it.
  package var isPlannedFast: Bool { outcome != nil && outcome != .rest }
}
