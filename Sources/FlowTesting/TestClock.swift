import Synchronization

/// A clock that moves only when it is told to, so that no test sleeps.
///
/// Give it to a feature's effects as a dependency, and move it with ``TestStore/advance(_:by:)``.
/// Sleepers wake in the order of their deadlines, and each finds the clock at its own deadline.
public final class TestClock: Clock {
  /// A time on a test clock.
  public struct Instant: InstantProtocol {
    /// The time since the clock was made.
    public let offset: Swift.Duration

    /// The instant `duration` later.
    public func advanced(by duration: Swift.Duration) -> Instant {
      Instant(offset: offset + duration)
    }

    /// The time from this instant to `other`.
    public func duration(to other: Instant) -> Swift.Duration {
      other.offset - offset
    }

    /// Orders instants from early to late.
    public static func < (left: Instant, right: Instant) -> Bool {
      left.offset < right.offset
    }
  }

  private struct Sleeper {
    let id: Int
    let deadline: Instant
    let continuation: CheckedContinuation<Void, Never>
  }

  private struct Timeline {
    var now: Instant = Instant(offset: .zero)
    /// In the order in which they fell asleep, which decides between equal deadlines.
    var sleepers: [Sleeper] = []
  }

  private let timeline: Mutex<Timeline> = Mutex(Timeline())
  private let lastSleeperID: Atomic<Int> = Atomic(0)

  /// Makes a clock that stands at zero.
  public init() {}

  /// The time that the clock has been moved to.
  public var now: Instant {
    timeline.withLock { timeline in timeline.now }
  }

  /// Zero: a test clock is exact.
  public var minimumResolution: Swift.Duration { .zero }

  /// Waits until the clock has been moved to `deadline`. It throws if the task is cancelled.
  public func sleep(until deadline: Instant, tolerance: Swift.Duration? = nil) async throws {
    let id = lastSleeperID.add(1, ordering: .relaxed).newValue
    await withTaskCancellationHandler {
      await withCheckedContinuation { continuation in
        add(Sleeper(id: id, deadline: deadline, continuation: continuation))
      }
    } onCancel: {
      wakeSleeper(id: id)
    }
    try Task.checkCancellation()
  }

  /// Moves the clock forward, stopping at each deadline on the way.
  ///
  /// `runEffects` is called at each stop, since a task that wakes may go to sleep again until a
  /// time that is also on the way.
  func advance(by duration: Swift.Duration, runEffects: () -> Void) {
    let target = now.advanced(by: duration)
    runEffects()
    while let sleeper = moveToNextDeadline(orElseTo: target) {
      wakeSleeper(id: sleeper.id)
      runEffects()
    }
  }

  /// Moves to the earliest deadline up to `target`, and returns the sleeper whose deadline it is.
  private func moveToNextDeadline(orElseTo target: Instant) -> Sleeper? {
    timeline.withLock { timeline in
      let due = timeline.sleepers.filter { sleeper in sleeper.deadline <= target }
      let earliest = due.min { left, right in left.deadline < right.deadline }
      timeline.now = earliest?.deadline ?? target
      return earliest
    }
  }

  /// Adds a sleeper, or wakes it at once if it has nothing to wait for.
  private func add(_ sleeper: Sleeper) {
    let mustWait = timeline.withLock { timeline in
      // A cancellation that has already come found no sleeper to wake, so it is looked for here.
      guard sleeper.deadline > timeline.now, !Task.isCancelled else { return false }
      timeline.sleepers.append(sleeper)
      return true
    }
    if !mustWait {
      sleeper.continuation.resume()
    }
  }

  private func wakeSleeper(id: Int) {
    let sleeper: Sleeper? = timeline.withLock { timeline in
      guard let index = timeline.sleepers.firstIndex(where: { $0.id == id }) else { return nil }
      return timeline.sleepers.remove(at: index)
    }
    sleeper?.continuation.resume()
  }
}
