/// Tells which readings lie far from those around them, as a typing slip or a wrong unit does.
///
/// Such a reading is kept like any other. It is only pointed out, and left out of the trend.
package enum Outliers {
  /// How many of the nearest readings each one is compared with.
  static let neighbourCount: Int = 6

  /// The weights of nearly all adults, in kilograms. They decide where too few readings do.
  private static let usualWeights: ClosedRange<Double> = 25...350
  /// In millilitres. Less is most likely meant as litres.
  private static let usualWater: ClosedRange<Double> = 10...10_000
  /// Two weights of one day agree if the larger is at most this many times the smaller.
  private static let weightRatio: Double = 1.15
  /// Each day between them allows this much more, since weight does change over months.
  private static let weightRatioPerDay: Double = 0.002
  /// However far apart, kilograms and pounds do not agree.
  private static let largestWeightRatio: Double = 1.9
  /// Other kinds swing widely, so only about a misplaced decimal point is far.
  private static let otherRatio: Double = 8

  /// The far ones among readings of one kind, which are in the order of their times.
  package static func among(_ readings: [Reading]) -> [Reading] {
    readings.indices.compactMap { position in
      let latestStart = max(readings.count - neighbourCount - 1, 0)
      let start = (position - neighbourCount / 2).clamped(to: 0...latestStart)
      let window = start..<min(start + neighbourCount + 1, readings.count)
      let neighbours = window.filter { $0 != position }.map { readings[$0] }
      // Of two readings that disagree, either could be the right one.
      return isFar(readings[position], from: neighbours, needing: 2) ? readings[position] : nil
    }
  }

  /// Whether most of its neighbours disagree with it, if there are `needed` of them to say so.
  static func isFar(_ reading: Reading, from neighbours: [Reading], needing needed: Int) -> Bool {
    if reading.quantity == .water, isUnusual(reading) { return true }
    // One slip must not make the sound reading beside it look like another.
    let witnesses = isUnusual(reading) ? neighbours : usual(among: neighbours)
    guard witnesses.count >= needed else { return isUnusual(reading) }
    let agreeing = witnesses.count { agrees(reading, with: $0) }
    return agreeing * 2 < witnesses.count
  }

  /// The readings that are not improbable by themselves.
  static func usual(among readings: [Reading]) -> [Reading] {
    readings.filter { !isUnusual($0) }
  }

  private static func isUnusual(_ reading: Reading) -> Bool {
    switch reading.quantity {
    case .weight: !usualWeights.contains(reading.amount.size)
    case .water: !usualWater.contains(reading.amount.size)
    case nil: false
    }
  }

  private static func agrees(_ reading: Reading, with other: Reading) -> Bool {
    let size = reading.amount.size.magnitude
    let otherSize = other.amount.size.magnitude
    guard reading.quantity == .weight else {
      // A small value is ordinary here, and zero says nothing of the scale.
      return otherSize == 0 || size <= otherSize * otherRatio
    }
    let daysApart = Double(abs(reading.at - other.at) / Day.length)
    let ratio = min(weightRatio + daysApart * weightRatioPerDay, largestWeightRatio)
    return max(size, otherSize) <= min(size, otherSize) * ratio
  }
}
