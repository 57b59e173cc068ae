internal import CLinux
internal import Glibc

/// Turns signals into something to wait for and read, in place of their usual effect.
package struct SignalReader: Sendable {
  /// Readable while a signal waits.
  package let descriptor: Descriptor
  private let signals: [Signal]

  /// Make it before any other thread, since that could still be given the signals.
  package init(_ signals: [Signal]) throws {
    try Signal.block(signals)
    var set = Signal.set(of: signals)
    let number = try attempt("read signals") {
      signalfd(-1, &set, Int32(SFD_NONBLOCK | SFD_CLOEXEC))
    }
    descriptor = Descriptor(number)
    self.signals = signals
  }

  /// The signals that have come since the last call.
  package func take() throws -> [Signal] {
    var taken: [Signal] = []
    var info = signalfd_siginfo()
    let size = MemoryLayout<signalfd_siginfo>.size
    while try attempt("read a signal", unless: EAGAIN, { read(descriptor.number, &info, size) })
      != nil
    {
      taken += signals.filter { $0.number == Int32(info.ssi_signo) }
    }
    return taken
  }
}
