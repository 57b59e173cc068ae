import Client
import Core

/// A horizontal bar for each fast, or for each period. The longest fills the width.
struct LengthChart {
  private struct Bar {
    let label: String
    let length: Int
    let style: Style
    var ending: String = ""
  }

  private static let widestChart: Int = 100
  private static let narrowestLength = 6
  /// Three spaces and a tick.
  private static let marginsWidth: Int = 4

  private let bars: [Bar]
  private let width: Int

  /// A fast has the day that the calendar draws it on. The year stands by the first fast unless it
  /// is that of `today`, and wherever it changes.
  init(fasts: [History.Finished], today: Day, width: Int) {
    self.width = width
    let days = fasts.map(\.calendarDay)
    let years = days.map(\.year)
    let showsYears = years.contains { $0 != today.year }
    bars = fasts.enumerated().map { position, record in
      let fast = record.fast
      let day = days[position]
      var label = "\(day.weekdayName) \(day.dayOfMonth.padded(2)) \(day.monthName)"
      if showsYears, position == 0 || years[position - 1] != day.year { label += " \(day.year)" }
      return Bar(
        label: label, length: fast.length, style: fast.meetsGoal ? .green : .blue, ending: fast.tick
      )
    }
  }

  init(periods: [Period], drawing length: KeyPath<Totals, Int>, width: Int) {
    self.width = width
    bars = periods.map { Bar(label: $0.title, length: $0.totals[keyPath: length], style: .blue) }
  }

  var lines: [String] {
    let labelWidth = bars.map(\.label.width).max() ?? 0
    let lengthWidth = bars.map { Length.figure($0.length).width }.reduce(Self.narrowestLength, max)
    let taken = labelWidth + lengthWidth + Self.marginsWidth + 1
    let room = max(min(width, Self.widestChart) - taken, 1)
    // At least a second, since it is divided by.
    let longest = bars.map(\.length).reduce(1, max)
    return bars.map { bar in
      let length = Length.figure(bar.length).padded(to: lengthWidth, onLeft: true)
      let blocks = String(repeating: "█", count: bar.length * room / longest)
      return
        "\(bar.label.padded(to: labelWidth)) \(length) \(blocks.styled(bar.style))\(bar.ending)"
    }
  }
}
