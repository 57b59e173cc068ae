import Core
import Host
import Posix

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
    protectSecrets()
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
    protectSecrets()
    guard new.problems.isEmpty else {
      Log.write(.configuration, "The last good settings stay.")
      return false
    }
    current = new
    Log.write(.configuration, "Reloaded.")
    return true
  }

  /// An editor makes files that every user can read.
  private func protectSecrets() {
    let logins = [lastRead.services.cloud.login, lastRead.services.sync.login]
    var paths = logins.compactMap(\.passwordFile).map(Places.path(inConfiguration:))
    // A file that cannot be read is among the problems that have been logged.
    let text = try? Configuration.lenientText(at: Places.configurationFile)
    if ConfigurationText(text ?? "").holdsSecret { paths.append(Places.configurationFile) }
    for path in paths {
      Log.failure(of: .configuration) {
        guard try Files.status(path)?.isRegular == true, try Files.makePrivate(path) else { return }
        Log.write(.configuration, "\(path) holds a secret, so it has been made private.")
      }
    }
  }

  private func logProblems() {
    for problem in lastRead.problems {
      Log.write(.configuration, "\(Places.configurationFile), \(problem)")
    }
  }
}
