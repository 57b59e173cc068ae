internal import Glibc

/// A signal to this process.
package enum Signal: Sendable {
  case terminate
  case interrupt
  case hangUp
  case quit
  /// Ctrl-Z.
  case suspend
  case continued
  case windowChanged
  case childEnded
  case brokenPipe
  case fileTooLarge

  package var number: Int32 {
    switch self {
    case .terminate: SIGTERM
    case .interrupt: SIGINT
    case .hangUp: SIGHUP
    case .quit: SIGQUIT
    case .suspend: SIGTSTP
    case .continued: SIGCONT
    case .windowChanged: SIGWINCH
    case .childEnded: SIGCHLD
    case .brokenPipe: SIGPIPE
    case .fileTooLarge: SIGXFSZ
    }
  }

  /// Holds signals back for an event loop to read, on this thread and those that it starts later.
  package static func block(_ signals: [Signal]) throws {
    var set = set(of: signals)
    try attempt("block signals") { sigprocmask(SIG_BLOCK, &set, nil) }
  }

  static func set(of signals: [Signal]) -> sigset_t {
    var set = sigset_t()
    for signal in signals { sigaddset(&set, signal.number) }
    return set
  }

  /// Keeps the signal from ending the process. The call that caused it fails instead.
  package func ignore() {
    signal(number, SIG_IGN)
  }

  /// Undoes an `ignore`, which a process can inherit from its parent.
  package func restoreDefault() {
    signal(number, SIG_DFL)
  }
}
