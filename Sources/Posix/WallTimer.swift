import Basics
internal import CLinux
internal import Glibc

/// A timer on the wall clock.
///
/// Its descriptor becomes readable at the deadline, and also after a clock step or a resume.
package struct WallTimer: Sendable {
  /// In the year 2242. The kernel counts nanoseconds in 64 bits, which ends a little later.
  private static let latestDeadline: Int = Int(UInt32.max) * 2
  /// A deadline of zero would turn the timer off.
  private static let earliestDeadline: Int = 1

  package let descriptor: Descriptor

  package init() throws {
    let number = try attempt("create a timer") {
      timerfd_create(CLOCK_REALTIME, Int32(TFD_NONBLOCK | TFD_CLOEXEC))
    }
    descriptor = Descriptor(number)
  }

  /// Sets the deadline and clears the last one's readiness. With `nil`, only steps are reported.
  package func set(_ deadline: Instant?) throws {
    let wanted = deadline?.seconds ?? Self.latestDeadline
    let seconds = wanted.clamped(to: Self.earliestDeadline...Self.latestDeadline)
    var setting = itimerspec(
      it_interval: timespec(), it_value: timespec(tv_sec: seconds, tv_nsec: 0))
    let flags = Int32(TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET)
    // ECANCELED reports a step since the last call. The timer is set all the same.
    try attempt("set a timer", unless: ECANCELED) {
      timerfd_settime(descriptor.number, flags, &setting, nil)
    }
  }
}
