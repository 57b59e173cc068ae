/// A point in time, in whole seconds.
///
/// It is always in the years 1 to 9999, in any zone, so it can always be written as RFC 3339 and
/// its arithmetic cannot overflow. There are no leap seconds.
public struct Instant: Hashable, Comparable, Sendable {
  /// The years 1 to 9999, less a margin for UTC offsets.
  package static let range: ClosedRange<Int> = -62_135_500_000...253_402_200_000

  /// Seconds since 1970-01-01T00:00:00Z.
  public let seconds: Int

  /// Makes an instant, clamped to the years 1 to 9999.
  public init(seconds: Int) {
    self.seconds = seconds.clamped(to: Self.range)
  }

  /// Orders instants from early to late.
  public static func < (left: Instant, right: Instant) -> Bool {
    left.seconds < right.seconds
  }

  /// The instant that is `seconds` later, clamped to the years 1 to 9999.
  public static func + (instant: Instant, seconds: Int) -> Instant {
    Instant(seconds: instant.seconds.saturatingSum(with: seconds))
  }

  /// The instant that is `seconds` earlier, clamped to the years 1 to 9999.
  public static func - (instant: Instant, seconds: Int) -> Instant {
    // The smallest integer has no negative.
    instant + -max(seconds, -Int.max)
  }

  /// The seconds from `earlier` to `later`, which are negative if `later` comes first.
  public static func - (later: Instant, earlier: Instant) -> Int {
    later.seconds - earlier.seconds
  }
}
