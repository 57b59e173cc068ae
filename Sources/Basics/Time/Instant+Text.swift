extension Instant: CustomStringConvertible {
  /// Reads an RFC 3339 time, such as `2026-03-01T20:00:00+01:00`.
  public init(_ text: String) throws {
    self = try Moment(text).instant
  }

  /// The time in UTC, as in `2026-03-01T19:00:00Z`.
  public var description: String { CanonicalTime.text(of: self) }

  /// Reads what ``compact`` gives, and nothing else.
  package init?(compact text: String) {
    var scanner = Scanner(text)
    guard let year = scanner.number(4...4), let month = scanner.number(2...2),
      let dayOfMonth = scanner.number(2...2), scanner.take("t"), let hour = scanner.number(2...2),
      let minute = scanner.number(2...2), let second = scanner.number(2...2), scanner.take("z"),
      scanner.isAtEnd, let day = Day(year: year, month: month, day: dayOfMonth),
      let time = LocalTime.time(hour: hour, minute: minute, second: second),
      let moment = Moment(LocalTime(day: day, time: time), offset: nil)
    else { return nil }
    self = moment.instant
  }

  /// As in `20260301T190000Z`.
  package var compact: String {
    description.filter { character in character != "-" && character != ":" }
  }
}

extension Instant: Coded {
  package static var schema: JSON { ["type": "string", "format": "date-time"] }
  package var json: JSON { .string(description) }

  package init(json: JSON) throws {
    self = try Moment(json: json).instant
  }

  package func hasSameJSON(as other: Instant) -> Bool {
    self == other
  }

  /// Every instant does.
  package func checkThatItDecodes() {}
}

/// The one spelling in which instants are written: UTC, with every digit in a fixed place.
///
/// Each record has a few of these, and not going through `LocalTime.text` takes a fifth off an export.
private enum CanonicalTime {
  /// Each zero stands for a digit.
  private static let pattern: StaticString = "0000-00-00T00:00:00Z"

  /// Where each pair of digits begins in the pattern.
  private enum Place: Int {
    case century = 0
    case yearOfCentury = 2
    case month = 5
    case day = 8
    case hour = 11
    case minute = 14
    case second = 17
  }

  private static var patternBytes: UnsafeBufferPointer<UInt8> {
    UnsafeBufferPointer(start: pattern.utf8Start, count: pattern.utf8CodeUnitCount)
  }

  static func text(of instant: Instant) -> String {
    let local = LocalTime(instant, offset: 0)
    let date = local.day.parts
    return String(unsafeUninitializedCapacity: patternBytes.count) { bytes in
      func write(_ number: Int, at place: Place) {
        let pair = UInt8(number)
        bytes[place.rawValue] = .digit(pair / 10)
        bytes[place.rawValue + 1] = .digit(pair % 10)
      }
      let length = bytes.initialize(fromContentsOf: patternBytes)
      write(date.year / 100, at: .century)
      write(date.year % 100, at: .yearOfCentury)
      write(date.month, at: .month)
      write(date.day, at: .day)
      write(local.hour, at: .hour)
      write(local.minute, at: .minute)
      write(local.second, at: .second)
      return length
    }
  }
}
