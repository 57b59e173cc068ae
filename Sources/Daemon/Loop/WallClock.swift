import Core
import Glibc
import Host
import Posix

/// Waits for times on the wall clock, through suspend and clock steps, without ever ticking.
@Loop
final class WallClock {
  /// Told of each resume, with the seconds slept, before any sleeper wakes.
  var onResume: (Int) -> Void = { _ in }

  private let timer: WallTimer
  private var source: Source?
  private var sleepers: [(deadline: Instant, signal: Latch)] = []
  private var millisecondsAsleep: Int = WallClock.totalAsleep

  init(_ loop: EventLoop) throws {
    timer = try WallTimer()
    source = try Source(loop, reading: timer.descriptor) { [unowned self] in
      Log.failure(of: "clock") { try wake() }
    }
    try timer.set(nil)
  }

  /// Returns a stamp that is at or after `deadline`, even if the clock steps back meanwhile.
  func sleep(until deadline: Instant) async throws -> Stamp {
    while true {
      try Task.checkCancellation()
      let stamp = Stamp.now()
      if stamp.now >= deadline { return stamp }
      let signal = Latch()
      sleepers.append((deadline, signal))
      defer {
        sleepers.removeAll { $0.signal === signal }
        Log.failure(of: "clock") { try wake() }
      }
      try wake()
      try await signal.wait()
    }
  }

  private func wake() throws {
    let slept = (Self.totalAsleep - millisecondsAsleep) / 1000
    if slept > 0 {
      millisecondsAsleep += slept * 1000
      onResume(slept)
    }
    let now = Instant.now
    for sleeper in sleepers where sleeper.deadline <= now { sleeper.signal.fire() }
    try timer.set(sleepers.map(\.deadline).filter { $0 > now }.min())
  }

  /// The boot clock runs during suspend, and the monotonic one does not.
  private static var totalAsleep: Int {
    SystemClock.boot.milliseconds - SystemClock.monotonic.milliseconds
  }
}
