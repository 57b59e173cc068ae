/// The time, the zone and a supply of ids, which arrive with an action so that reducers stay pure.
package struct Stamp: Sendable {
  private static let nanosecondsPerMillisecond: Int = 1_000_000
  /// A version 7 UUID has 12 bits for the part of a millisecond. A step this long fits them.
  private static let nanosecondsPerStep: Int = 245

  package let now: Instant
  package let zone: Zone
  private let nanoseconds: Int
  private var entropy: UInt64

  /// The same `entropy` gives the same ids and the same jitter.
  package init(now: Instant, nanoseconds: Int = 0, zone: Zone = .utc, entropy: UInt64 = 0) {
    self.now = now
    self.nanoseconds = nanoseconds
    self.zone = zone
    self.entropy = entropy
  }

  /// The same supply of ids, at another time and place.
  package func moved(to time: Instant, in zone: Zone) -> Stamp {
    Stamp(now: time, nanoseconds: nanoseconds, zone: zone, entropy: entropy)
  }

  /// Seconds east of UTC now.
  package var offset: Int { zone.offset(now) }

  package var today: Day { zone.local(now).day }

  /// Since 1970.
  package var milliseconds: Int {
    now.seconds * 1000 + nanoseconds / Self.nanosecondsPerMillisecond
  }

  /// A version 7 UUID. These sort by time, so new records land at the end of the database's tree.
  package mutating func nextID() -> String {
    let steps = nanoseconds % Self.nanosecondsPerMillisecond / Self.nanosecondsPerStep
    // The last 16 bits of the first half hold the version and the steps.
    let firstHalf = UInt64(truncatingIfNeeded: milliseconds) << 16 | UInt64(steps)
    return Identifier.text(firstHalf, nextRandom(), version: 7)
  }

  /// A delay, lengthened by up to a quarter so that many machines do not retry together.
  package mutating func jittered(_ delay: Int) -> Int {
    let choices = UInt64(delay / 4 + 1)
    return delay + Int(nextRandom() % choices)
  }

  private mutating func nextRandom() -> UInt64 {
    entropy &+= 1
    return Identifier.mixed(entropy)
  }
}
