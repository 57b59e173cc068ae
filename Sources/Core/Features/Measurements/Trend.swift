/// The readings of one kind by day, in one unit, with a smoothed value for each day.
///
/// A day's value is the median of its readings, or their sum for a kind that adds up. Its trend is
/// an average of the days around it, in which nearer days count for more. ``Outliers`` have no part
/// in that, and nor have days beyond a gap.
public struct Trend: Sendable, Equatable {
  /// One day that has readings.
  public struct Point: Sendable, Equatable {
    /// The local day.
    public internal(set) var day: Day
    /// How many readings it has.
    public internal(set) var count: Int = 0
    /// Their median, or for water their sum.
    public internal(set) var value: Double = 0
    /// The smoothed value, or `nil` if the day has only outliers.
    public internal(set) var trend: Double?
  }

  /// The unit of the values.
  public internal(set) var unit: String?
  /// Oldest first.
  public internal(set) var days: [Point] = []
  /// The numbers of the readings that lie far from their neighbours, and are left out of the trend.
  public internal(set) var outliers: [Int] = []
  /// How the trend has moved up to its last day, if an earlier day is near enough to say.
  package internal(set) var change: TrendChange?
}

extension Trend {
  /// Takes readings of one kind in the order of their times. Those in a unit that cannot be
  /// converted to `unit` are left out, and one without a unit is taken to be in it.
  ///
  /// If they are only the latest, `longestPause` is that of all. See ``Stretches``.
  init(_ all: [Reading], unit: String?, on range: DayRange, longestPause: Int? = nil) {
    self.unit = unit
    let readings = all.filter { reading in
      reading.unit == nil
        || reading.amount.converted(to: unit).unit?.lowercased() == unit?.lowercased()
    }
    let far = Outliers.among(readings)
    let farIDs = Set(far.map(\.id))
    outliers = far.filter { range.contains($0.local.day) }.map(\.number)

    let addsUp = readings.first?.quantity?.addsUpByDay ?? false
    func dayValue(of readings: [Reading]) -> Double? {
      guard !readings.isEmpty else { return nil }
      let values = readings.map { $0.amount.converted(to: unit).value }
      return addsUp ? values.reduce(0, +) : values.median
    }

    var sound: [(day: Day, value: Double)] = []
    for (day, readings) in readings.sortedGroups(by: \.local.day) {
      let soundValue = dayValue(of: readings.filter { !farIDs.contains($0.id) })
      if let soundValue { sound.append((day, soundValue)) }
      // A sum has every reading in it, so that it is what the list adds up to.
      let value = addsUp ? dayValue(of: readings) : soundValue ?? dayValue(of: readings)
      guard range.contains(day), let value else { continue }
      days.append(Point(day: day, count: readings.count, value: value))
    }

    let pause = longestPause ?? Stretches(readings.map(\.local.day).sorted()).longestPause
    let smoothed = Self.smoothed(sound, longestPause: pause)
    for position in days.indices {
      days[position].trend = smoothed[days[position].day]
    }

    let upToLastDay = sound.prefix { $0.day <= range.days.upperBound }
    guard let last = upToLastDay.last, range.contains(last.day) else { return }
    let points = upToLastDay.map { Point(day: $0.day, value: $0.value, trend: smoothed[$0.day]) }
    change = TrendChange(over: points, from: range.first, longestPause: pause)
  }

  private static func smoothed(_ days: [(day: Day, value: Double)], longestPause: Int) -> [Day:
    Double]
  {
    let stretches = Stretches(days.map(\.day), longestPause: longestPause)
    // A week to either side, or more where readings are rare.
    let reach = stretches.longestPause / 2
    var trends: [Day: Double] = [:]
    for range in stretches.ranges {
      for position in range {
        let middle = days[position].day
        let nearby = ((position - reach)..<(position + reach + 1)).clamped(to: range)
        var sum = 0.0
        var shares = 0.0
        for other in days[nearby] {
          let share = Double(max(reach + 1 - abs(other.day - middle), 0))
          sum += other.value * share
          shares += share
        }
        trends[middle] = sum / shares
      }
    }
    return trends
  }
}

extension Trend: Fielded {
  package static let blank: Trend = Trend()
  package static let fields: [Field<Trend>] = [
    Field("unit", \.unit), Field("days", \.days), Field("outliers", \.outliers),
    Field("change", \.change),
  ]
}

extension Trend.Point: Fielded {
  package static let blank: Self = Self(day: Day(number: 0))
  package static let fields: [Field<Self>] = [
    Field("day", \.day, required: true), Field("count", \.count), Field("value", \.value),
    Field("trend", \.trend),
  ]
}
