import Posix

/// The program that the user edits text with.
enum Editor {
  /// Opens a file in it, and waits until it ends.
  static func open(_ path: String) throws {
    let editor = Environment["VISUAL"] ?? Environment["EDITOR"] ?? "vi"
    // The variable may hold options, so a shell reads it. The path is passed as an argument, and
    // the text never reaches the shell.
    let process = try Process.spawn(["/bin/sh", "-c", editor + " \"$1\"", "sh", path])
    let status = try Process.wait(for: process)
    guard status == 0 else {
      throw SystemError(
        message: "The editor, \(editor), ended with status \(status). Set EDITOR to choose another."
      )
    }
  }
}
