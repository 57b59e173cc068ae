import Core
import Host

/// The configuration in force.
@Loop
final class Settings {
  private(set) var current: Configuration
  /// What was wrong with the file when it was last read.
  private(set) var problems: [String]

  /// At launch the sound lines of a faulty file apply, since there is nothing better.
  init() {
    current = Self.load()
    problems = current.problems
  }

  /// Reads the file again, and says whether it is now in force. A faulty one is not.
  func reload() -> Bool {
    let new = Self.load()
    problems = new.problems
    guard problems.isEmpty else {
      Log.write(.configuration, "The last good settings stay.")
      return false
    }
    current = new
    Log.write(.configuration, "Reloaded.")
    return true
  }

  private static func load() -> Configuration {
    let configuration = Configuration.load()
    for problem in configuration.problems {
      Log.write(.configuration, "\(Places.configurationFile), \(problem)")
    }
    return configuration
  }
}
