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
    do {
      try Editor.open(path)
    } catch {
      if try read().trimmed.isEmpty { try discard() }
      throw error
    }
    return try read()
  }

  private func read() throws -> String {
    let file = try TextFile(Files.read(path, limit: Limit.requestLine))
    file.warnIfGuessed("What the editor saved")
    return file.text
  }
}
