import Synchronization

/// A clock that moves only when it is told to, so that no test sleeps.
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
    public func duration(to other: Instant) -> Swift.Duration { other.offset - offset }
    /// Orders instants from early to late.
    public static func < (left: Instant, right: Instant) -> Bool { left.offset < right.offset }
  }

  private struct Timeline {
    var now: Instant = Instant(offset: .zero)
    var lastID: Int = 0
    var sleepers: [(id: Int, deadline: Instant, wake: CheckedContinuation<Void, Never>)] = []
  }

  private let timeline: Mutex<Timeline> = Mutex(Timeline())

  /// Makes a clock that stands at zero.
  public init() {}

  /// The time that the clock has been moved to.
  public var now: Instant { timeline.withLock { $0.now } }
  /// Zero: a test clock is exact.
  public var minimumResolution: Swift.Duration { .zero }

  /// Waits until the clock has been moved to `deadline`, or the task is cancelled.
  public func sleep(until deadline: Instant, tolerance: Swift.Duration? = nil) async throws {
    let id = timeline.withLock {
      $0.lastID += 1
      return $0.lastID
    }
    await withTaskCancellationHandler {
      await withCheckedContinuation { wake in
        let mustWait = timeline.withLock {
          guard deadline > $0.now, !Task.isCancelled else { return false }
          $0.sleepers.append((id, deadline, wake))
          return true
        }
        if !mustWait { wake.resume() }
      }
    } onCancel: {
      wake(id)
    }
    try Task.checkCancellation()
  }

  /// Moves the clock, waking sleepers in order and letting each `settle` before time goes on.
  func advance(by duration: Swift.Duration, settle: () -> Void) {
    let target = now.advanced(by: duration)
    while true {
      settle()
      let due: Int? = timeline.withLock {
        let first = $0.sleepers.filter { $0.deadline <= target }.min { $0.deadline < $1.deadline }
        $0.now = first?.deadline ?? target
        return first?.id
      }
      guard let due else { return }
      wake(due)
    }
  }

  private func wake(_ id: Int) {
    let sleeper = timeline.withLock { timeline in
      timeline.sleepers.firstIndex { $0.id == id }.map { timeline.sleepers.remove(at: $0) }
    }
    sleeper?.wake.resume()
  }
}
