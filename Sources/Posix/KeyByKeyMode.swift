internal import CLinux
internal import Glibc

/// Has a terminal pass on each key at once, without showing it. Ctrl-C and Ctrl-Z still work.
package struct KeyByKeyMode {
  private let terminal: Descriptor
  private let original: termios

  /// If a signal kills the process before `end`, the terminal is put back all the same, and
  /// `lastWords` are written to standard output.
  package init(on terminal: Descriptor, writingOnCrash lastWords: String) throws {
    var settings = termios()
    try attempt("read the terminal's settings") { tcgetattr(terminal.number, &settings) }
    self.terminal = terminal
    original = settings
    vigil_restore_terminal_on_crash(terminal.number, &settings, lastWords)

    settings.c_lflag &= ~tcflag_t(ICANON | ECHO)
    try apply(settings)
  }

  package func end() throws {
    try apply(original)
  }

  /// Keys that have not been read are dropped, so that none reaches a program it was not meant for.
  private func apply(_ settings: termios) throws {
    var settings = settings
    try attempt("set the terminal's settings") { tcsetattr(terminal.number, TCSAFLUSH, &settings) }
  }
}

/// How many characters a terminal shows.
package struct TerminalSize: Sendable {
  package let columns: Int
  package let rows: Int

  package init(columns: Int, rows: Int) {
    self.columns = columns
    self.rows = rows
  }
}
