import Core
import Posix

extension Configuration {
  private static let fileLimit: Int = 1.mebibytes

  /// Reads the user's file. A missing one gives the defaults, and an unreadable one a problem.
  package static func load(from path: String = Places.configurationFile) -> Configuration {
    do {
      return Configuration(try lenientText(at: path))
    } catch {
      var configuration = Configuration()
      configuration.problems = ["\(error)"]
      return configuration
    }
  }

  /// The file's text, to be changed and written back. It is refused unless it is UTF-8.
  package static func text(at path: String) throws -> String {
    let bytes = try bytes(at: path)
    return try Refusal.naming(path) { try String(file: bytes) }
  }

  /// The file's text, with U+FFFD for each byte that is not UTF-8. ``Configuration`` refuses such
  /// a line by itself, so that one stray byte does not put every setting back to its default.
  package static func lenientText(at path: String) throws -> String {
    String(decoding: try bytes(at: path).withoutByteOrderMark, as: UTF8.self)
  }

  /// There are none if there is no such file.
  private static func bytes(at path: String) throws -> [UInt8] {
    guard try Files.status(path) != nil else { return [] }
    return try Files.read(path, limit: fileLimit)
  }
}
