import Core

/// A horizontal bar for each fast, where the longest fills the width.
struct LengthChart {
  private static let widestChart: Int = 100
  /// What a line needs besides its bar: the day, the length and a tick.
  private static let labelsWidth: Int = 21
  private static let lengthWidth: Int = 6

  let fasts: [Fast]
  let width: Int

  var lines: [String] {
    let room = max(min(width, Self.widestChart) - Self.labelsWidth, 1)
    // At least a second, since it is divided by.
    let longest = fasts.map(\.length).reduce(1, max)
    return fasts.map { fast in
      let bar = String(repeating: "█", count: fast.length * room / longest)
      return "\(label(for: fast)) \(bar.styled(fast.meetsGoal ? .green : .blue))\(fast.tick)"
    }
  }

  private func label(for fast: Fast) -> String {
    let day = fast.localEnd.day
    let length = Length.figure(fast.length).padded(to: Self.lengthWidth, onLeft: true)
    return "\(day.weekdayName) \(day.parts.day.padded(2)) \(day.monthName) \(length)"
  }
}
