import Basics
internal import Glibc

/// One of the kernel's clocks.
package enum SystemClock: Sendable {
  /// The time of day, since 1970. It can be set, so it can step either way.
  case wall
  /// Only goes forward, and stands still while the machine is suspended.
  case monotonic
  /// Like `monotonic`, but runs on while the machine is suspended.
  case boot

  /// What a clock shows.
  package struct Reading: Comparable, Sendable {
    package let seconds: Int
    package let nanoseconds: Int

    init(_ time: timespec) {
      seconds = time.tv_sec
      nanoseconds = time.tv_nsec
    }

    package var milliseconds: Int { seconds &* 1000 &+ nanoseconds / 1_000_000 }

    package static func < (left: Reading, right: Reading) -> Bool {
      (left.seconds, left.nanoseconds) < (right.seconds, right.nanoseconds)
    }
  }

  package var now: Reading {
    var time = timespec()
    clock_gettime(id, &time)
    return Reading(time)
  }

  package var milliseconds: Int { now.milliseconds }

  private var id: clockid_t {
    switch self {
    case .wall: CLOCK_REALTIME
    case .monotonic: CLOCK_MONOTONIC
    case .boot: CLOCK_BOOTTIME
    }
  }
}

/// The C library's time zone, from `TZ` or `/etc/localtime`. It knows that in a static program too.
package enum SystemZone {
  /// The system's zone changes by a new file or link here.
  package static let path: String = "/etc/localtime"

  /// The zone or file that `TZ` names, without the colon that the C library allows before it.
  package static var name: String? {
    guard let value = Environment["TZ"] else { return nil }
    return value.after(":") ?? value
  }

  /// Call this before any thread starts, in a program that runs for long.
  ///
  /// Some people set `TZ` to the system's own file. That means the same as leaving it unset, except
  /// that the C library then never reads the file again.
  package static func prepareToFollow() {
    if name == path { unsetenv("TZ") }
  }

  /// Seconds east of UTC at a time.
  package static func offset(atSeconds seconds: Int) -> Int {
    var time = seconds
    var parts = tm()
    guard localtime_r(&time, &parts) != nil else { return 0 }
    return parts.tm_gmtoff
  }

  /// Has the C library look at the zone again, as it may have changed.
  package static func reload() {
    tzset()
  }
}
