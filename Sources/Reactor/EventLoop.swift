internal import CSystemd
import Posix

/// systemd's event loop. It sleeps until a ``Source`` has something, and never ticks.
@Loop
package final class EventLoop {
  private(set) var handle: OpaquePointer?
  private var isRunning: Bool = true

  package init() throws {
    try Systemd.check("create the event loop", sd_event_new(&handle))
  }

  /// Runs until `stop`.
  ///
  /// Each round runs Swift's jobs, then `turn`, and then one source's callback. `turn` says whether
  /// it has more to do, in which case the loop does not sleep.
  package func run(turn: () -> Bool) throws {
    let executor = Loop.executor
    let doorbell = try executor.doorbell.get()
    let source = try Source(self, reading: doorbell.descriptor) { doorbell.silence() }
    defer { source.cancel() }
    try Systemd.check("start the watchdog", sd_event_set_watchdog(handle, 1))

    while isRunning {
      executor.runJobs()
      let isBusy = turn() || executor.hasJobs
      // A job may have stopped the loop, and then nothing would wake it.
      let timeout: UInt64 = isBusy || !isRunning ? 0 : .max
      try Systemd.check("run the event loop", sd_event_run(handle, timeout))
    }
  }

  package func stop() {
    isRunning = false
  }

  package func waitUntilReadable(_ descriptor: Descriptor) async throws {
    let latch = Latch()
    let source = try Source(self, reading: descriptor) { latch.open() }
    defer { source.cancel() }
    try await latch.wait()
  }

  /// Waits on the monotonic clock, which stands still during suspend.
  package func sleep(for delay: Duration) async throws {
    let latch = Latch()
    let timer = try Source(self, after: delay) { latch.open() }
    defer { timer.cancel() }
    try await latch.wait()
  }
}
