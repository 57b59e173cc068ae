/// A time zone: a rule that gives the UTC offset at each instant.
///
/// Whoever makes a zone supplies the rule, so this module reads no files. The rule is taken to
/// change at most once within a day of any time.
package struct Zone: Sendable {
  package static let utc: Zone = Zone { _ in 0 }
  /// The offsets that make sense: less than a day either way.
  package static let offsets: ClosedRange<Int> = (1 - Day.length)...(Day.length - 1)

  /// `TZ` can be a whole day from UTC, which RFC 3339 cannot spell and no record can hold.
  package static let spellableOffsets = (Length.minute - Day.length)...(Day.length - Length.minute)

  /// Seconds east of UTC at an instant.
  package let offset: @Sendable (Instant) -> Int

  package init(offset: @escaping @Sendable (Instant) -> Int) {
    self.offset = offset
  }

  /// A zone that never changes, from a text such as `+01:00` or `UTC`.
  package init?(offsetText text: String) {
    // In "UTC+3", POSIX counts to the west.
    guard text.utf8.first?.isLetter == false || ["utc", "z"].contains(text.lowercased()) else {
      return nil
    }
    var scanner = Scanner(text)
    guard let written = scanner.offset(), scanner.isAtEnd else { return nil }
    let seconds = written.seconds ?? 0
    self.init { _ in seconds }
  }

  /// What clocks here show at `instant`.
  package func local(_ instant: Instant) -> LocalTime {
    LocalTime(instant, offset: offset(instant))
  }

  /// The instant, as somebody here would write it.
  package func moment(_ instant: Instant) -> Moment {
    Moment(instant, offset: offset(instant))
  }

  /// Each instant at which clocks show `local`. There is none if a clock change skips that time,
  /// and there are two, the earlier first, if one repeats it.
  package func instants(at local: LocalTime) -> [Instant] {
    let asIfUTC = Instant(seconds: local.seconds)
    let offsetBefore = offset(asIfUTC - Day.length)
    let offsetAfter = offset(asIfUTC + Day.length)
    let offsets = offsetBefore == offsetAfter ? [offsetBefore] : [offsetBefore, offsetAfter]
    let candidates = offsets.map { offset in asIfUTC - offset }
    return candidates.filter { self.local($0) == local }
  }

  /// The first instant at which clocks show `local`. A skipped time is read as if the clocks had
  /// not changed yet.
  package func instant(at local: LocalTime) -> Instant {
    if let first = instants(at: local).first { return first }
    let dayBefore = Instant(seconds: local.seconds - Day.length)
    return Instant(seconds: local.seconds - offset(dayBefore))
  }

  /// The first instant of a local day.
  package func midnight(of day: Day) -> Instant {
    instant(at: LocalTime(day: day, time: 0))
  }

  /// An offset as in `+01:00`.
  package static func text(offset: Int) -> String {
    let sign = offset < 0 ? "-" : "+"
    let parts = Length.Parts(abs(offset))
    return sign + parts.hours.padded(2) + ":" + parts.minutes.padded(2)
  }
}
