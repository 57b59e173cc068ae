import Core
import Host
import Posix

/// Waits for times on the wall clock, through suspend and clock steps, without ever ticking.
///
/// It also notices when the machine has slept, and tells the store.
@Loop
final class WallClock {
  private struct Sleeper {
    let deadline: Instant
    let latch: Latch = Latch()
  }

  private static let millisecondsPerSecond: Int = 1000

  private let inbox: Inbox
  /// Set to the earliest deadline. It also fires after a clock step or a resume.
  private let timer: WallTimer
  private var source: Source?
  private var sleepers: [Sleeper] = []
  /// How much of the machine's sleep the store has been told of.
  private var reportedMillisecondsAsleep: Int = WallClock.millisecondsAsleep

  init(_ loop: EventLoop, inbox: Inbox) throws {
    self.inbox = inbox
    timer = try WallTimer()
    source = try Source(loop, reading: timer.descriptor) { [weak self] in
      Log.failure(of: .clock) { try self?.update() }
    }
    try timer.set(nil)
  }

  /// Returns a stamp that is at or after `deadline`, even if the clock steps back meanwhile.
  func sleep(until deadline: Instant) async throws -> Stamp {
    while true {
      try Task.checkCancellation()
      let stamp = Stamp.now()
      if stamp.now >= deadline { return stamp }
      try await wait(as: Sleeper(deadline: deadline))
    }
  }

  private func wait(as sleeper: Sleeper) async throws {
    sleepers.append(sleeper)
    defer {
      sleepers.removeAll { $0.latch === sleeper.latch }
      Log.failure(of: .clock, update)
    }
    try update()
    try await sleeper.latch.wait()
  }

  /// Wakes those whose time has come, and sets the timer for the others.
  private func update() throws {
    // The inbox is committed before any sleeper's answer. So a timer that skips suspend has its
    // goal moved, which cancels its alarm, before that alarm can count.
    reportSuspend()
    let now = Instant.now
    for sleeper in sleepers where sleeper.deadline <= now {
      sleeper.latch.open()
    }
    try timer.set(sleepers.map(\.deadline).filter { $0 > now }.min())
  }

  private func reportSuspend() {
    let unreported = Self.millisecondsAsleep - reportedMillisecondsAsleep
    let seconds = unreported / Self.millisecondsPerSecond
    guard seconds > 0 else { return }
    reportedMillisecondsAsleep += seconds * Self.millisecondsPerSecond
    inbox.add(Submission(own: Action(own: ResumeFromSuspend(secondsAsleep: seconds), at: .now())))
  }

  /// The boot clock runs during suspend, and the monotonic one does not.
  private static var millisecondsAsleep: Int {
    SystemClock.boot.milliseconds - SystemClock.monotonic.milliseconds
  }
}
