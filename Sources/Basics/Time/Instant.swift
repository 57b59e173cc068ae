/// A point in time, in whole seconds.
public struct Instant: Hashable, Comparable, Sendable, CustomStringConvertible {
  /// The years 1 to 9999, less a margin for UTC offsets.
  package static let range: ClosedRange<Int> = -62_135_500_000...253_402_200_000

  /// Seconds since 1970-01-01T00:00:00Z.
  public let seconds: Int

  /// Makes an instant, clamped to the years 1 to 9999.
  public init(seconds: Int) {
    self.seconds = min(max(seconds, Self.range.lowerBound), Self.range.upperBound)
  }

  /// Reads an RFC 3339 time, such as `2026-03-01T20:00:00+01:00`.
  public init(_ text: String) throws { self = try Moment(text).instant }

  /// The time in UTC, as in `2026-03-01T19:00:00Z`.
  public var description: String {
    // Spelled by hand, since every record that is stored or sent has a few of these.
    let local = LocalTime(self, offset: 0)
    let (year, month, day) = local.day.parts
    return String(unsafeUninitializedCapacity: 20) { text in
      func put(_ number: Int, at index: Int, then separator: Unicode.Scalar) {
        (text[index], text[index + 1], text[index + 2]) = (
          UInt8(48 + number / 10), UInt8(48 + number % 10), .ascii(separator)
        )
      }
      put(year / 100, at: 0, then: "0")
      put(year % 100, at: 2, then: "-")
      put(month, at: 5, then: "-")
      put(day, at: 8, then: "T")
      put(local.time / 3600, at: 11, then: ":")
      put(local.time / 60 % 60, at: 14, then: ":")
      put(local.time % 60, at: 17, then: "Z")
      return 20
    }
  }

  /// Orders instants from early to late.
  public static func < (left: Instant, right: Instant) -> Bool { left.seconds < right.seconds }

  package static func + (instant: Instant, seconds: Int) -> Instant {
    Instant(seconds: instant.seconds + seconds)
  }
  package static func - (later: Instant, earlier: Instant) -> Int {
    later.seconds - earlier.seconds
  }

  /// Reads a count of `unit` seconds from another app's epoch.
  package init(count: JSON, unit: Double = 1, epoch: Int = 0) throws {
    let seconds = (count.double ?? count.string.flatMap { Double($0) }).flatMap {
      Int(exactly: ($0 * unit + Double(epoch)).rounded(.down))
    }
    self.init(
      seconds: try seconds.flatMap { Self.range.contains($0) ? $0 : nil }
        ?! count.isNot("a time as a number"))
  }
}

extension Instant: Coded {
  package static var schema: JSON { ["type": "string", "format": "date-time"] }
  package var json: JSON { .string(description) }
  package init(json: JSON) throws {
    self = try json.string.flatMap(Instant.init(stored:)) ?? Moment(json: json).instant
  }

  /// The quick way for the one spelling that the state has.
  private init?(stored text: String) {
    var text = text
    let moment: Moment? = text.withUTF8 { bytes in
      let pattern: StaticString = "0000-00-00T00:00:00Z"
      guard bytes.count == pattern.utf8CodeUnitCount else { return nil }
      for index in bytes.indices {
        guard
          pattern.utf8Start[index] == .ascii("0")
            ? bytes[index].isDigit : bytes[index] == pattern.utf8Start[index]
        else { return nil }
      }
      func pair(_ index: Int) -> Int { Int(bytes[index] - 48) * 10 + Int(bytes[index + 1] - 48) }
      guard let day = Day(year: pair(0) * 100 + pair(2), month: pair(5), day: pair(8)),
        pair(11) < 24, pair(14) < 60,
        pair(17) < 60
      else { return nil }
      return Moment(
        LocalTime(day: day, time: pair(11) * 3600 + pair(14) * 60 + pair(17)), offset: nil)
    }
    guard let moment else { return nil }
    self = moment.instant
  }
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
    self = try Moment(reading: text)
      ?! Refusal.invalid("\(text.quoted) is not a time such as 2026-03-01T20:00:00+01:00.")
  }

  package init?(reading text: String) {
    var scanner = Scanner(text)
    guard let day = scanner.isoDay(), scanner.take("t") || scanner.take(" "),
      let time = scanner.timeOfDay(),
      let offset = scanner.offset(), scanner.isAtEnd
    else { return nil }
    self.init(LocalTime(day: day, time: time), offset: offset)
  }

  package init?(_ local: LocalTime, offset: Int?) {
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

extension Instant {
  /// As in `20260301T190000Z`.
  package var compact: String { description.filter { $0 != "-" && $0 != ":" } }
}
