/// An instant as somebody wrote it, with the UTC offset that it was written in, if any.
package struct Moment: Sendable {
  package let instant: Instant
  /// Seconds east of UTC. It is `nil` for `Z`, which says nothing about where the writer is.
  package let offset: Int?

  package init(_ instant: Instant, offset: Int?) {
    self.instant = instant
    self.offset = offset
  }

  /// The moment at which clocks at `offset` show `local`, if an ``Instant`` can hold it.
  package init?(_ local: LocalTime, offset: Int?) {
    let seconds = local.seconds - (offset ?? 0)
    guard Instant.range.contains(seconds) else { return nil }
    self.init(Instant(seconds: seconds), offset: offset)
  }

  /// What the writer's clock showed. Without an offset, the writer is taken to be in `zone`.
  package func local(in zone: Zone) -> LocalTime {
    LocalTime(instant, offset: offset ?? zone.offset(instant))
  }

  /// Where its writer is: in `usual` if the offset fits that, and else at a fixed offset.
  package func zone(near usual: Zone) -> Zone {
    guard let offset, offset != usual.offset(instant) else { return usual }
    return Zone { _ in offset }
  }

  /// For a message, as in `2026-03-01 20:00`. Seconds are there only if there are any.
  package var shown: String {
    offset == nil ? "\(clockText) UTC" : clockText
  }

  /// For a command, as in `2026-03-01 20:00 +01:00`. It names the same instant in any zone.
  package var typed: String {
    guard let offset, offset.isMultiple(of: Length.minute) else {
      return Moment(instant, offset: nil).shown
    }
    return "\(clockText) \(Zone.text(offset: offset))"
  }

  private var clockText: String {
    let local = local(in: .utc)
    return local.second == 0 ? local.dayAndMinute : local.text(separator: " ")
  }
}

extension Moment: CustomStringConvertible {
  /// Reads an RFC 3339 time, or refuses.
  package init(_ text: String) throws {
    guard let moment = Moment(reading: text) else {
      throw Refusal.invalid("\(text.quoted) is not a time such as 2026-03-01T20:00:00+01:00.")
    }
    self = moment
  }

  /// Reads an RFC 3339 time, or returns `nil`.
  package init?(reading text: String) {
    var scanner = Scanner(text)
    guard let day = scanner.isoDay(),
      scanner.take("t") || scanner.take(" "),
      let time = scanner.timeOfDay(),
      let offset = scanner.offset(),
      scanner.isAtEnd
    else { return nil }
    self.init(LocalTime(day: day, time: time), offset: offset.seconds)
  }

  /// As in `2026-03-01T20:00:00+01:00`.
  package var description: String {
    // RFC 3339 cannot spell an offset with seconds, which zones had before standard time.
    guard let offset, offset.isMultiple(of: Length.minute) else { return instant.description }
    return LocalTime(instant, offset: offset).text(separator: "T") + Zone.text(offset: offset)
  }
}

extension Moment: Coded {
  package static var schema: JSON { Instant.schema }
  package var json: JSON { .string(description) }

  package init(json: JSON) throws {
    guard let text = json.string else { throw json.isNot("an RFC 3339 time") }
    try self.init(text)
  }
}
