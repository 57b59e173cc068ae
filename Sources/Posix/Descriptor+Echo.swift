internal import CLinux
internal import Glibc

extension Descriptor {
  /// Has a terminal show nothing that is typed but the line's end, while `body` runs.
  ///
  /// The terminal is put back even if Ctrl-C ends the process.
  package func withoutEcho(_ body: () throws -> Void) throws {
    var original = termios()
    try attempt("read the terminal's settings") { tcgetattr(number, &original) }
    vigil_restore_terminal_on_crash(number, &original, "\n")
    vigil_restore_terminal_on_interrupt()

    var hidden = original
    hidden.c_lflag = hidden.c_lflag & ~tcflag_t(ECHO) | tcflag_t(ECHONL)
    try attempt("hide what is typed") { tcsetattr(number, TCSANOW, &hidden) }
    let result = Result(catching: body)
    try attempt("set the terminal's settings") { tcsetattr(number, TCSANOW, &original) }
    try result.get()
  }
}
