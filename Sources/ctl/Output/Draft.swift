import Core
import Host
import Posix

/// A private file that holds what the user has written until the daemon has it. Making one writes nothing.
struct Draft {
  var path: String = "\(Places.drafts)/\(Instant.now.compact)-\(CurrentProcess.id).txt"

  var exists: Bool { Files.exists(path) }
  var isInDraftsFolder: Bool { Files.folder(of: path) == Places.drafts }

  /// Whether it is known to have this text and no other.
  func holds(_ text: String) -> Bool {
    (try? Files.read(path, limit: Limit.requestLine)) == Array(text.utf8)
  }

  func save(_ text: String) throws {
    try save(bytes: Array(text.utf8))
  }

  func save(bytes: [UInt8]) throws {
    try Files.makeFolder(Files.folder(of: path))
    try Files.write(bytes, to: path)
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

  func read() throws -> String {
    let bytes = try Files.read(path, limit: Limit.requestLine)
    return try Refusal.naming(path) { try String(file: bytes) }
  }
}
