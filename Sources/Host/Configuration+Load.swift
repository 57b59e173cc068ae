import Core
import Posix

extension Configuration {
  private static let fileLimit: Int = 1.mebibytes

  /// Reads the user's file. A missing one gives the defaults, and an unreadable one a problem.
  package static func load(from path: String = Places.configurationFile) -> Configuration {
    do {
      guard try Files.status(path) != nil else { return Configuration() }
      let bytes = try Files.read(path, limit: fileLimit)
      return Configuration(try String(file: bytes))
    } catch {
      var configuration = Configuration()
      configuration.problems = ["\(error)"]
      return configuration
    }
  }
}
