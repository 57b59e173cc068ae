/// Splits a series of days at its gaps, so that a trend is neither averaged nor drawn across one.
///
/// What counts as a gap follows the habit: two weeks for somebody who records daily, and more for
/// somebody who does so weekly or monthly.
package struct Stretches {
  /// The days between two records that are still no gap.
  private static let longestPauses: ClosedRange<Int> = 14...45
  /// A gap is more than this many of the usual intervals.
  private static let intervalsInPause: Double = 3

  /// The positions of each stretch's days.
  package private(set) var ranges: [Range<Int>] = []
  /// The most days between two neighbours in one stretch.
  package let longestPause: Int

  /// Takes days in their order. A day may be there several times.
  ///
  /// For a part of a longer series, `longestPause` is that of the whole.
  package init(_ days: [Day], longestPause known: Int? = nil) {
    let intervals = zip(days, days.dropFirst()).map { earlier, later in later - earlier }
    longestPause = known ?? Self.longestPause(for: intervals)

    var start = 0
    for (position, interval) in intervals.enumerated() where interval > longestPause {
      ranges.append(start..<(position + 1))
      start = position + 1
    }
    if start < days.count { ranges.append(start..<days.count) }
  }

  private static func longestPause(for intervals: [Int]) -> Int {
    let usualInterval = intervals.filter { $0 > 0 }.map(Double.init).median ?? 1
    return Int(usualInterval * intervalsInPause).clamped(to: longestPauses)
  }
}
