import CLinux
import CSystemd
import Glibc
import Posix

/// Something that the event loop waits for, for as long as this is kept.
@Loop
final class Source {
  // Read only on the loop, and in deinit, which happens there too.
  nonisolated(unsafe) private var handle: OpaquePointer?
  private let callback: @Loop (Int32) -> Void
  private var descriptor: Descriptor?

  init(_ loop: EventLoop, reading descriptor: Descriptor, _ callback: @escaping @Loop () -> Void)
    throws
  {
    self.callback = { _ in callback() }
    self.descriptor = descriptor
    try check(
      "watch a descriptor",
      sd_event_add_io(
        loop.handle, &handle, descriptor.number, Readiness.readable.rawValue,
        { _, _, _, context in Source.fire(context) }, context))
  }

  init(_ loop: EventLoop, after delay: Duration, _ callback: @escaping @Loop () -> Void) throws {
    self.callback = { _ in callback() }
    let microseconds = UInt64(delay / .microseconds(1))
    try check(
      "set a timer",
      sd_event_add_time_relative(
        loop.handle, &handle, CLOCK_MONOTONIC, microseconds, 1000,
        { _, _, context in Source.fire(context) }, context))
  }

  /// The signal must be blocked already.
  init(_ loop: EventLoop, signal: Int32, _ callback: @escaping @Loop () -> Void) throws {
    self.callback = { _ in callback() }
    try check(
      "watch a signal",
      sd_event_add_signal(
        loop.handle, &handle, signal, { _, _, context in Source.fire(context) }, context))
  }

  /// The callback gets the exit status, or the negative of the signal that ended it. The loop reaps the child.
  init(_ loop: EventLoop, child: pid_t, _ callback: @escaping @Loop (Int32) -> Void) throws {
    self.callback = callback
    let result = sd_event_add_child(
      loop.handle, &handle, child, WEXITED,
      { _, info, context in
        let status = info?.pointee._sifields._sigchld.si_status ?? 0
        return Source.fire(context, info?.pointee.si_code == Int32(CLD_EXITED) ? status : -status)
      }, context)
    try check("watch a process", result)
  }

  deinit { sd_event_source_disable_unref(handle) }

  func cancel() {
    handle = sd_event_source_disable_unref(handle)
    descriptor = nil
  }

  private var context: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }

  nonisolated private static func fire(_ context: UnsafeMutableRawPointer?, _ value: Int32 = 0)
    -> Int32
  {
    guard let context else { return 0 }
    let source = Unmanaged<Source>.fromOpaque(context).takeUnretainedValue()
    Loop.enter { withExtendedLifetime(source) { source.callback(value) } }
    return 0
  }
}
