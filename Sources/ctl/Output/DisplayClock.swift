import Core
import Host
import Posix

/// Wakes a display when time alone would change what it shows, and at no other time.
///
/// That is at some second ahead, after a step of the clock or a resume, and in a new time zone.
final class DisplayClock {
  private let alarm: WallTimer
  private let zoneWatch: PathWatch?

  init() throws {
    alarm = try WallTimer()
    SystemZone.prepareToFollow()
    // If the user has no watches left, a new zone shows only with the next change.
    zoneWatch = try? PathWatch(SystemZone.path)
  }

  /// The next `read` clears it.
  var alarmInterest: Interest { .reading(alarm.descriptor) }
  /// `zoneDidChange` clears it.
  var zoneInterest: Interest { .reading(zoneWatch?.descriptor) }

  func zoneDidChange() throws {
    try zoneWatch?.renew()
    SystemZone.reload()
  }

  /// The time to draw for.
  func read() throws -> Instant {
    // The alarm is armed before the clock is read, so that no step of the clock is missed.
    try alarm.set(nil)
    SystemZone.reload()
    return .now
  }

  /// Sets the alarm to the first second after `now` at which `look` differs, if there is one.
  ///
  /// It is found by trying times, so that no view or template has to say when it changes: first
  /// ever further ahead, and then by halving the span in which the change must be.
  func wakeAtNextChange(after now: Instant, of look: (Instant) -> some Equatable) throws {
    let current = look(now)
    var lastSame = 0
    var firstDifferent = 1
    while look(now + firstDifferent) == current {
      // No timer runs longer than the longest goal.
      guard firstDifferent < Length.goals.upperBound else { return try alarm.set(nil) }
      lastSame = firstDifferent
      firstDifferent *= 2
    }
    while firstDifferent - lastSame > 1 {
      let middle = (lastSame + firstDifferent) / 2
      if look(now + middle) == current {
        lastSame = middle
      } else {
        firstDifferent = middle
      }
    }
    try alarm.set(now + firstDifferent)
  }
}
