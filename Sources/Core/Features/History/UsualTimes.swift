/// The times of day at which runs usually start and end.
struct UsualTimes {
  /// Seconds since midnight, by the clocks of the place where each was.
  private var starts: [Int] = []
  private var ends: [Int] = []

  mutating func add(_ run: Fast) {
    starts.append(run.localStart.time)
    ends.append(run.localEnd.time)
  }

  /// An answer with `usualStart` and `usualEnd`, as in `20:05`. They are `null` if there is no run.
  func added(to answer: JSON) -> JSON {
    answer
      .with("usualStart", Self.usual(starts).json)
      .with("usualEnd", Self.usual(ends).json)
  }

  /// The median on a clock's face, so that 23:30 and 00:30 give midnight, and not noon.
  private static func usual(_ times: [Int]) -> String? {
    let sorted = times.sorted()
    guard let earliest = sorted.first else { return nil }

    // The circle is cut open where the longest time passes without any.
    let following = sorted.dropFirst() + [earliest + Day.length]
    let gaps = zip(sorted, following).map { time, next in next - time }
    let cut = gaps.indices.max { left, right in gaps[left] < gaps[right] } ?? 0
    let inOrder = Array(sorted[(cut + 1)...]) + sorted[...cut].map { $0 + Day.length }
    guard let middle = inOrder.map(Double.init).median else { return nil }
    return LocalTime(day: Day(number: 0), time: Int(middle) % Day.length).hoursAndMinutes
  }
}
