import CLinux
import Core
import Glibc
import Synchronization

package enum SystemClock {
  package static func read(_ clock: clockid_t) -> timespec {
    var time = timespec()
    clock_gettime(clock, &time)
    return time
  }

  package static func milliseconds(_ clock: clockid_t = CLOCK_MONOTONIC) -> Int {
    let time = read(clock)
    return time.tv_sec * 1000 + time.tv_nsec / 1_000_000
  }
}

extension Instant {
  package static var now: Instant { Instant(seconds: SystemClock.read(CLOCK_REALTIME).tv_sec) }
}

extension Zone {
  /// The C library's zone, from `TZ` or `/etc/localtime`, which it knows in a static program too.
  package static let system: Zone = Zone { instant in
    var (seconds, parts) = (instant.seconds, tm())
    return localtime_r(&seconds, &parts) == nil ? 0 : parts.tm_gmtoff
  }

  /// Has the C library look at the zone again, as it may have changed.
  package static func reload() { tzset() }
}

extension Stamp {
  private static let entropy: Atomic<UInt64> = Atomic(.random(in: .min ... .max))
  private static let zoneChecked: Atomic<Int> = Atomic(0)

  package static func now() -> Stamp {
    let time = SystemClock.read(CLOCK_REALTIME)
    if zoneChecked.exchange(time.tv_sec, ordering: .relaxed) != time.tv_sec { Zone.reload() }
    // Each stamp gets a range of its own to count ids in.
    let seed = entropy.wrappingAdd(1 << 24, ordering: .relaxed).newValue
    return Stamp(
      now: Instant(seconds: time.tv_sec), nanoseconds: time.tv_nsec, zone: .system, entropy: seed)
  }
}

/// A timer on the wall clock. Its descriptor is readable at the deadline, and after a clock step or a resume.
package struct WallTimer: Sendable {
  package let descriptor: Descriptor

  package init() throws {
    descriptor = Descriptor(
      try attempt("create a timer") {
        timerfd_create(CLOCK_REALTIME, Int32(TFD_NONBLOCK | TFD_CLOEXEC))
      })
  }

  /// Sets the deadline and clears the last one's readiness. Without a deadline only clock steps are reported.
  package func set(_ deadline: Instant?) throws {
    let seconds = min(max(deadline?.seconds ?? .max, 1), Int(UInt32.max) * 2)
    var setting = itimerspec(
      it_interval: timespec(), it_value: timespec(tv_sec: seconds, tv_nsec: 0))
    let flags = Int32(TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET)
    // ECANCELED reports a step since the last call. The timer is set all the same.
    try attempt("set a timer", unless: ECANCELED) {
      timerfd_settime(descriptor.number, flags, &setting, nil)
    }
  }
}
