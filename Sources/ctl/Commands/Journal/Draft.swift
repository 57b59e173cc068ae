import Core
import Host
import Posix

/// A private file that holds an entry's text until the daemon has it. Making one writes nothing.
struct Draft {
  let path: String = "\(Places.data)/drafts/\(Instant.now.compact)-\(CurrentProcess.id).txt"

  var exists: Bool { Files.exists(path) }

  func save(_ text: String) throws {
    try Files.makeFolder(Files.folder(of: path))
    try Files.write(Array(text.utf8), to: path)
  }

  func discard() throws {
    try Files.remove(path)
  }

  /// Opens the user's editor on `text`, and returns what it was made into.
  func edit(_ text: String) throws -> String {
    try save(text)
    let editor = Environment["VISUAL"] ?? Environment["EDITOR"] ?? "vi"
    // The variable may hold options, so a shell reads it. The path is passed as an argument, and
    // the text never reaches the shell.
    let process = try Process.spawn(["/bin/sh", "-c", editor + " \"$1\"", "sh", path])
    let status = try Process.wait(for: process)
    let file = try TextFile(Files.read(path, limit: Limit.requestLine))
    file.warnIfGuessed("What the editor saved")
    let edited = file.text
    guard status == 0 else {
      if edited.trimmed.isEmpty { try discard() }
      throw SystemError(
        message: """
          The editor, \(editor), ended with status \(status). Set EDITOR to choose another.
          """)
    }
    return edited
  }
}
