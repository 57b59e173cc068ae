import Core
import Host
import Posix

/// A private file that holds an entry's text until the daemon has it.
struct Draft {
  let path: String = "\(Places.data)/drafts/\(Instant.now.compact)-\(CurrentProcess.id).txt"

  var exists: Bool { Files.exists(path) }

  func save(_ text: String) throws {
    try Files.makeFolder(Files.folder(of: path))
    try Files.write(Array(text.utf8), to: path)
  }

  func discard() throws { try Files.remove(path) }

  /// Opens the user's editor on `text`, and returns what it was made into.
  func edit(_ text: String) throws -> String {
    try save(text)
    // The variable may hold options, so a shell reads it. The path is an argument, and the text never reaches the shell.
    let editor = Environment["VISUAL"] ?? Environment["EDITOR"] ?? "vi"
    let status = try Process.wait(
      for: Process.spawn(["/bin/sh", "-c", editor + " \"$1\"", "sh", path]))
    let edited = try String(file: Files.read(path, limit: Limit.requestLine))
    guard status != 0 else { return edited }
    if edited.trimmed.isEmpty { try discard() }
    throw SystemError(
      message: "The editor, \(editor), ended with status \(status). Set EDITOR to choose another.")
  }
}
