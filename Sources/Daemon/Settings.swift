import Core
import Host

/// The configuration in force.
@Loop
final class Settings {
  private(set) var current: Configuration
  /// The file as it was last read, with its mistakes.
  private(set) var lastRead: Configuration

  /// At launch the sound lines of a faulty file apply, since there is nothing better.
  init() {
    current = Configuration.load()
    lastRead = current
    logProblems()
  }

  /// Reads the file again, and says whether it is now in force. A faulty one is not.
  func reload() -> Bool {
    adopt(Configuration.load())
  }

  /// Like `reload`, but it does nothing if the file says what it said before.
  func reloadIfChanged() -> Bool {
    let new = Configuration.load()
    return new != lastRead && adopt(new)
  }

  private func adopt(_ new: Configuration) -> Bool {
    lastRead = new
    logProblems()
    guard new.problems.isEmpty else {
      Log.write(.configuration, "The last good settings stay.")
      return false
    }
    current = new
    Log.write(.configuration, "Reloaded.")
    return true
  }

  private func logProblems() {
    for problem in lastRead.problems {
      Log.write(.configuration, "\(Places.configurationFile), \(problem)")
    }
  }
}
