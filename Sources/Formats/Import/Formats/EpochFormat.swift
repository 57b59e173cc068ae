import Core

/// The JSON of an app that keeps a fast's times as numbers, counted from an epoch.
///
/// Such apps differ only in the names of three members and in how they count.
struct EpochFormat: ImportFormat {
  static let sunrise: EpochFormat = EpochFormat(
    format: .sunrise, startName: "startDate", endName: "endDate", goalName: "targetInterval",
    scale: .appleSeconds)

  static let fastTimes: EpochFormat = EpochFormat(
    format: .fastTimes, startName: "startTime", endName: "endTime", goalName: "targetDuration",
    scale: .unixMilliseconds)

  /// A way to count time.
  private struct Scale {
    /// Apple's platforms count from 2001-01-01.
    static let appleSeconds: Scale = Scale(unit: 1, epoch: 978_307_200)
    static let unixSeconds: Scale = Scale(unit: 1, epoch: 0)
    static let unixMilliseconds: Scale = Scale(unit: 1e-3, epoch: 0)
    static let unixMicroseconds: Scale = Scale(unit: 1e-6, epoch: 0)

    /// The seconds in one step.
    let unit: Double
    /// Where the count begins, in seconds since 1970.
    let epoch: Double

    func instant(at count: Double) -> Instant? {
      let seconds = (count * unit + epoch).rounded(.down)
      guard let whole = Int(exactly: seconds), Instant.range.contains(whole) else { return nil }
      return Instant(seconds: whole)
    }
  }

  /// 2000-01-01. A count that gives an earlier time is on another scale.
  private static let earliest: Instant = Instant(seconds: 946_684_800)

  private let format: Import.Format
  private let startName: String
  private let endName: String
  private let goalName: String
  private let scale: Scale

  func read(_ file: ImportFile) throws -> Import? {
    guard let json = try file.json(), json.itemsHave(startName) else { return nil }

    var builder = ImportBuilder(file.options, reading: Fast.self)
    builder.readItems(of: json, readFast)
    let known = [startName, endName, goalName, "note", "notes", ImportBuilder.zoneMember]
    guard builder.finishFasts(of: json, knownMembers: known) else { return nil }
    return builder.result(as: format)
  }

  private func readFast(_ item: JSON, into builder: inout ImportBuilder) throws {
    let start = try time(startName, in: item, builder: &builder)
    let end = try time(endName, in: item, builder: &builder)
    guard let start else { throw Refusal.noStart }
    let goal = builder.goal(item[loosely: goalName], unit: scale.unit, ofFastFrom: start)
    let note = item[loosely: "note"].string ?? item[loosely: "notes"].string
    try builder.addFast(start: start, end: end, goal: goal, note: note)
  }

  /// Reads a count, which may be in quotes, or else a written time.
  private func time(
    _ name: String, in item: JSON, builder: inout ImportBuilder
  ) throws -> RowTime? {
    let value = item[loosely: name]
    guard let count = value.double ?? Double(value.string ?? "") else {
      return try builder.time(name, in: item)
    }

    // Other apps use the same names with Unix time. The scales are so far apart that the wrong
    // one gives a time that makes no sense.
    let scales = [scale, .unixSeconds, .unixMilliseconds, .unixMicroseconds]
    let latest = builder.options.now + Length.goals.upperBound
    let readings = scales.compactMap { $0.instant(at: count) }
    let sensible = readings.first { instant in instant >= Self.earliest && instant <= latest }
    guard let sensible else { throw value.isNot("a time from 2000 until now") }
    return RowTime(moment: Moment(sensible, offset: nil))
  }
}
