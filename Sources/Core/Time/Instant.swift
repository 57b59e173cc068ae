/// A point in time, in whole seconds.
public struct Instant: Hashable, Comparable, Sendable, CustomStringConvertible {
  /// The years 1 to 9999, less a margin for UTC offsets.
  static let range: ClosedRange<Int> = -62_135_500_000...253_402_200_000

  /// Seconds since 1970-01-01T00:00:00Z.
  public let seconds: Int

  /// Makes an instant, clamped to the years 1 to 9999.
  public init(seconds: Int) { self.seconds = min(max(seconds, Self.range.lowerBound), Self.range.upperBound) }

  /// Reads an RFC 3339 time, such as `2026-03-01T20:00:00+01:00`.
  public init(_ text: String) throws { self = try Moment(text).instant }

  /// The time in UTC, as in `2026-03-01T19:00:00Z`.
  public var description: String { LocalTime(self, offset: 0).text(separator: "T") + "Z" }

  /// Orders instants from early to late.
  public static func < (left: Instant, right: Instant) -> Bool { left.seconds < right.seconds }

  package static func + (instant: Instant, seconds: Int) -> Instant { Instant(seconds: instant.seconds + seconds) }
  package static func - (later: Instant, earlier: Instant) -> Int { later.seconds - earlier.seconds }

  /// Reads a count of `unit` seconds from another app's epoch.
  init(count: JSON, unit: Double = 1, epoch: Int = 0) throws {
    let seconds = (count.double ?? count.string.flatMap { Double($0) }).flatMap {
      Int(exactly: ($0 * unit + Double(epoch)).rounded(.down))
    }
    self.init(seconds: try seconds.flatMap { Self.range.contains($0) ? $0 : nil } ?! count.isNot("a time as a number"))
  }
}

extension Instant: Coded {
  package static var schema: JSON { ["type": "string", "format": "date-time"] }
  package var json: JSON { .string(description) }
  package init(json: JSON) throws { self = try Moment(json: json).instant }
}

/// An instant as a request gives it, with the UTC offset that it was written in, if any.
package struct Moment: Coded, CustomStringConvertible {
  package let instant: Instant
  /// `nil` for `Z`, which says nothing about where the user is.
  package let offset: Int?

  package init(_ instant: Instant, offset: Int?) {
    self.instant = instant
    self.offset = offset
  }

  package init(_ text: String) throws {
    self = try Moment(reading: text) ?! Refusal.invalid("\(text.quoted) is not a time such as 2026-03-01T20:00:00+01:00.")
  }

  init?(reading text: String) {
    var scanner = Scanner(text)
    guard let day = scanner.isoDay(), scanner.take("t") || scanner.take(" "), let time = scanner.timeOfDay(),
      let offset = scanner.offset(), scanner.isAtEnd
    else { return nil }
    self.init(LocalTime(day: day, time: time), offset: offset)
  }

  init?(_ local: LocalTime, offset: Int?) {
    let seconds = local.seconds - (offset ?? 0)
    guard Instant.range.contains(seconds) else { return nil }
    self.init(Instant(seconds: seconds), offset: offset)
  }

  package var description: String {
    guard let offset, offset % 60 == 0 else { return instant.description }
    return LocalTime(instant, offset: offset).text(separator: "T") + Zone.text(offset: offset)
  }

  package static var schema: JSON { Instant.schema }
  package var json: JSON { .string(description) }
  package init(json: JSON) throws { try self.init(json.string ?! json.isNot("an RFC 3339 time")) }
}
