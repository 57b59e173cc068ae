/// How long fasts usually were, over time.
///
/// An average over mixed goals would run through lengths that never occur. So mixed goals each have
/// their own trend, and its values are medians: each is the length of one real fast.
package struct LengthTrend: Fielded {
  /// The trend on the day when one fast ended.
  package struct Point: Fielded {
    package static let blank = Point(day: Day(number: 0), seconds: 0)
    package static let fields: [Field<Point>] = [Field("day", \.day), Field("seconds", \.seconds)]

    package var day: Day
    package var seconds: Int
  }

  package static let blank = LengthTrend(window: 0, lines: [])
  package static let fields: [Field<LengthTrend>] = [
    Field("goal", \.goal), Field("window", \.window), Field("lines", \.lines),
  ]

  /// The goal that its fasts had, if goals are mixed.
  package var goal: Int?
  /// How many of the latest fasts a point is the median of.
  package var window: Int
  /// One for each stretch between gaps.
  package var lines: [[Point]]
}

extension LengthTrend {
  /// The trends of some fasts. A goal whose fasts lie too far apart for any line has none.
  static func all(of fasts: [Fast]) -> [LengthTrend] {
    let days = fasts.map(\.localEnd.day)
    guard let first = days.min(), let last = days.max() else { return [] }
    // Over several years, a week's fasts would be as restless as the fasts themselves.
    let window = last - first > 366 ? 31 : 7

    let isMixed = fasts.mixGoals
    let trends = (isMixed ? fasts.groupedByGoal : [fasts]).map { group in
      LengthTrend(
        goal: isMixed ? group.first?.goal : nil, window: window,
        lines: lines(through: group, window: window))
    }
    return trends.filter { !$0.lines.isEmpty }
  }

  private static func lines(through fasts: [Fast], window: Int) -> [[Point]] {
    let byDay = fasts.sorted { first, second in first.localEnd.day < second.localEnd.day }
    let stretches = Stretches(byDay.map(\.localEnd.day)).ranges.filter { $0.count > 1 }
    return stretches.map { stretch in
      stretch.map { position in
        let lengths = byDay[stretch.lowerBound...position].suffix(window).map(\.length).sorted()
        return Point(day: byDay[position].localEnd.day, seconds: lengths[lengths.count / 2])
      }
    }
  }
}
