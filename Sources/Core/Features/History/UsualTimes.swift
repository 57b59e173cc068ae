/// The times of day at which runs usually start and end.
package struct UsualTimes: Fielded, Equatable {
  package static let blank = UsualTimes(of: [])
  package static let fields: [Field<UsualTimes>] = [
    Field("usualStart", \.start), Field("usualEnd", \.end),
  ]

  /// By the clocks of the place where each run was. Both are `nil` if there is no run.
  package private(set) var start: TimeOfDay?
  package private(set) var end: TimeOfDay?

  init(of runs: [Fast]) {
    start = Self.usual(runs.map(\.localStart.time))
    end = Self.usual(runs.map(\.localEnd.time))
  }

  /// The median on a clock's face, so that 23:30 and 00:30 give midnight, and not noon.
  private static func usual(_ times: [Int]) -> TimeOfDay? {
    let sorted = times.sorted()
    guard let earliest = sorted.first else { return nil }

    // The circle is cut open where the longest time passes without any.
    let following = sorted.dropFirst() + [earliest + Day.length]
    let gaps = zip(sorted, following).map { time, next in next - time }
    let cut = gaps.indices.max { left, right in gaps[left] < gaps[right] } ?? 0
    let inOrder = Array(sorted[(cut + 1)...]) + sorted[...cut].map { $0 + Day.length }
    guard let middle = inOrder.map(Double.init).median else { return nil }
    return TimeOfDay(seconds: Int(middle) % Day.length)
  }
}
