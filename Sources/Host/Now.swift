import Core
import Posix
import Synchronization

extension Instant {
  package static var now: Instant { Instant(seconds: SystemClock.wall.now.seconds) }
}

extension Zone {
  /// This machine's time zone.
  package static let system: Zone = Zone { instant in
    SystemZone.offset(atSeconds: instant.seconds).clamped(to: spellableOffsets)
  }
}

extension Stamp {
  /// Each stamp counts its ids up from its seed, so seeds are this far apart.
  private static let idsPerStamp: UInt64 = 1 << 24

  private static let lastSeed: Atomic<UInt64> = Atomic(.random(in: .min ... .max))
  /// The second in which the zone was last read.
  private static let zoneReadAt: Atomic<Int> = Atomic(0)

  /// A stamp for an action that happens now, on this machine.
  package static func now() -> Stamp {
    let time = SystemClock.wall.now
    // The user may travel while the daemon runs. Looking costs a system call, so once a second.
    if zoneReadAt.exchange(time.seconds, ordering: .relaxed) != time.seconds {
      SystemZone.reload()
    }
    let seed = lastSeed.wrappingAdd(idsPerStamp, ordering: .relaxed).newValue
    return Stamp(
      now: Instant(seconds: time.seconds), nanoseconds: time.nanoseconds, zone: .system,
      entropy: seed)
  }
}
