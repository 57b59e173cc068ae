internal import CSystemd
import Posix

/// Something that the event loop waits for, for as long as this is kept.
@Loop
package final class Source {
  package typealias Callback = @Loop () -> Void

  /// How a process ended.
  package enum Exit: Equatable {
    case status(Int32)
    case signal(Int32)
  }

  /// A timer may fire this much late, so that the kernel can wake once for several.
  private static let timerAccuracyMicroseconds: UInt64 = 1000

  // Read only on the loop, and in deinit, which happens there too.
  nonisolated(unsafe) private var handle: OpaquePointer?
  /// Only a source for a process passes anything to it.
  private let callback: @Loop (Exit?) -> Void
  /// Kept open for as long as it is watched.
  private var descriptor: Descriptor?

  package init(_ loop: EventLoop, reading descriptor: Descriptor, _ callback: @escaping Callback)
    throws
  {
    self.callback = { _ in callback() }
    self.descriptor = descriptor
    let handler: sd_event_io_handler_t = { _, _, _, context in Source.fire(context) }
    let result = sd_event_add_io(
      loop.handle, &handle, descriptor.number, Readiness.readable.rawValue, handler, context)
    try Systemd.check("watch a descriptor", result)
  }

  package init(_ loop: EventLoop, after delay: Duration, _ callback: @escaping Callback) throws {
    self.callback = { _ in callback() }
    let handler: sd_event_time_handler_t = { _, _, context in Source.fire(context) }
    let microseconds = UInt64(delay / .microseconds(1))
    let result = sd_event_add_time_relative(
      loop.handle, &handle, CLOCK_MONOTONIC, microseconds, Self.timerAccuracyMicroseconds, handler,
      context)
    try Systemd.check("set a timer", result)
  }

  /// The signal must be blocked already.
  package init(_ loop: EventLoop, signal: Signal, _ callback: @escaping Callback) throws {
    self.callback = { _ in callback() }
    let handler: sd_event_signal_handler_t = { _, _, context in Source.fire(context) }
    let result = sd_event_add_signal(loop.handle, &handle, signal.number, handler, context)
    try Systemd.check("watch a signal", result)
  }

  /// Waits for a child process to end. The loop reaps it.
  package init(_ loop: EventLoop, child: Process.ID, _ callback: @escaping @Loop (Exit) -> Void)
    throws
  {
    self.callback = { exit in
      if let exit { callback(exit) }
    }
    let handler: sd_event_child_handler_t = { _, info, context in
      guard let info = info?.pointee else { return 0 }
      let number = info._sifields._sigchld.si_status
      let hasExited = info.si_code == Int32(CLD_EXITED)
      return Source.fire(context, exit: hasExited ? .status(number) : .signal(number))
    }
    let result = sd_event_add_child(loop.handle, &handle, child, WEXITED, handler, context)
    try Systemd.check("watch a process", result)
  }

  deinit {
    sd_event_source_disable_unref(handle)
  }

  package func cancel() {
    handle = sd_event_source_disable_unref(handle)
    descriptor = nil
  }

  /// What sd-event hands back to a handler, since a C function can capture nothing.
  private var context: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }

  /// Returns zero, which tells sd-event that all went well.
  nonisolated private static func fire(_ context: UnsafeMutableRawPointer?, exit: Exit? = nil)
    -> Int32
  {
    guard let context else { return 0 }
    let source = Unmanaged<Source>.fromOpaque(context).takeUnretainedValue()
    // The callback may drop the last reference to its own source.
    withExtendedLifetime(source) {
      Loop.enter { source.callback(exit) }
    }
    return 0
  }
}
