import Core

/// The days along the bottom of a chart, in the terminal or in the report.
struct TimeAxis {
  /// From one label to the next, the finest first.
  private static let steps: [(count: Int, unit: CalendarUnit)] = [
    (1, .day), (2, .day), (3, .day), (1, .week), (2, .week), (1, .month), (2, .month), (3, .month),
    (6, .month), (1, .year), (2, .year), (5, .year), (10, .year), (100, .year), (5000, .year),
  ]

  let days: ClosedRange<Day>

  /// How far along a day is, from 0 to 1. The only day of an axis is in its middle.
  func position(of day: Day) -> Double {
    let length = days.upperBound - days.lowerBound
    return length == 0 ? 0.5 : Double(day - days.lowerBound) / Double(length)
  }

  /// Evenly spaced days with their names. The first has its year, as has each where that changes.
  func labels(atMost limit: Int) -> [(day: Day, text: String)] {
    for step in Self.steps {
      guard var marks = marks(every: step.count, step.unit, atMost: limit) else { continue }
      if marks.isEmpty { marks = [days.lowerBound] }
      return marks.enumerated().map { position, day in
        let showsYear = position == 0 || marks[position - 1].year != day.year
        return (day, Self.name(of: day, in: step.unit, showsYear: showsYear))
      }
    }
    return []
  }

  /// Returns `nil` if there would be too many.
  private func marks(every count: Int, _ unit: CalendarUnit, atMost limit: Int) -> [Day]? {
    // Months count from January, so that each new year has a label.
    let start = (unit == .month ? .year : unit).days(around: days.lowerBound).lowerBound
    var marks: [Day] = []
    var next: Day? = start
    while let day = next, day <= days.upperBound {
      if day >= days.lowerBound { marks.append(day) }
      if marks.count > limit { return nil }
      next = unit.adding(count, to: day)
    }
    return marks
  }

  private static func name(of day: Day, in unit: CalendarUnit, showsYear: Bool) -> String {
    let year = showsYear ? " \(day.year)" : ""
    switch unit {
    case .day, .week: return "\(day.dayOfMonth) \(day.monthName)\(year)"
    case .month: return day.monthName + year
    case .year: return String(day.year)
    }
  }
}

/// The round numbers up the side of a chart.
struct ValueAxis {
  private static let mostIntervals: Double = 5

  let bottom: Double
  let top: Double
  let step: Double

  /// An axis that has room for all `values`. Its step is the first of `steps` that fits, or else
  /// 1, 2 or 5 times a power of ten.
  init(_ values: [Double], steps: [Double] = []) {
    let lowest = values.min() ?? 0
    let highest = values.max() ?? 0
    // Values that are all the same still get an axis around them.
    let span = max(highest - lowest, highest.magnitude / 100, 0.001)
    var candidates = steps
    var power = 0.001
    while power < span * 10 {
      candidates += [power, 2 * power, 5 * power]
      power *= 10
    }
    step = candidates.first { $0 * (Self.mostIntervals - 1) >= span } ?? span
    bottom = (lowest / step).rounded(.down) * step
    top = max((highest / step).rounded(.up) * step, bottom + step)
  }

  /// From the bottom to the top.
  var marks: [Double] {
    (0...Int(((top - bottom) / step).rounded())).map { bottom + Double($0) * step }
  }

  /// How far up a value is, from 0 to 1. One beyond the axis is at its end.
  func position(of value: Double) -> Double {
    min(max((value - bottom) / (top - bottom), 0), 1)
  }
}

extension Trend {
  /// The days that have a trend, split where a line must not cross a gap.
  var stretches: [[(day: Day, value: Double)]] {
    let points = days.compactMap { point in point.trend.map { (day: point.day, value: $0) } }
    return Stretches(points.map(\.day)).ranges.map { Array(points[$0]) }
  }

  /// The smoothed value of its last day that has one, in words.
  var latestText: String? {
    days.compactMap(\.trend).last.map { Amount($0, unit: unit).roughText }
  }

  /// An axis for its values, on which outliers take no room.
  var axis: ValueAxis {
    let sound = days.filter { $0.trend != nil }
    let values = (sound.isEmpty ? days : sound).flatMap { [$0.value, $0.trend ?? $0.value] }
    // Stones go by whole pounds, since nobody thinks in fifths of one.
    let isInStones = unit == KnownUnit.stones.rawValue
    let pounds: [Double] = isInStones ? [1, 2, 7, 14, 28, 70] : []
    return ValueAxis(values, steps: pounds.map { $0 / KnownUnit.poundsPerStone })
  }

  /// A mark of that axis, in few characters.
  func label(for mark: Double) -> String {
    guard unit == KnownUnit.stones.rawValue else { return mark.text(decimals: 0...3) }
    let words = Amount(mark, unit: unit).text.words
    return words.prefix(2).joined() + (words[2] == "0" ? "" : " " + words[2])
  }
}
