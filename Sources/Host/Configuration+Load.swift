import Core
import Posix

extension Configuration {
  private static let fileLimit: Int = 1.mebibytes

  /// Reads the user's file. A missing one gives the defaults, and an unreadable one a problem.
  package static func load(from path: String = Places.configurationFile) -> Configuration {
    do {
      return Configuration(try text(at: path))
    } catch {
      var configuration = Configuration()
      configuration.problems = ["\(error)"]
      return configuration
    }
  }

  /// The file's text, which is empty if there is no such file.
  package static func text(at path: String) throws -> String {
    guard try Files.status(path) != nil else { return "" }
    return try String(file: Files.read(path, limit: fileLimit))
  }
}
