import Core
import Host
import Posix

/// The configuration in force.
@Loop
final class Settings {
  private(set) var current: Configuration = Configuration()
  /// What was wrong with the file when it was last read.
  private(set) var problems: [String] = []
  var storeID: () throws -> String = { "" }

  /// At launch the sound lines of a faulty file apply; on a reload the last good settings stay. Says whether any did.
  func load(isReload: Bool) -> Bool {
    let new = Configuration.load()
    problems = new.problems
    for problem in problems {
      Log.write("configuration", "\(Places.configurationFile), \(problem)")
    }
    if isReload {
      Log.write("configuration", problems.isEmpty ? "Reloaded." : "The last good settings stay.")
    }
    guard problems.isEmpty || !isReload else { return false }
    current = new
    return true
  }

  /// Differs between machines even if the database was copied from one to the other.
  func device() throws -> String {
    let machine =
      Files.exists("/etc/machine-id") ? try Files.read("/etc/machine-id", limit: 4096) : []
    return String(
      Identifier.derived(from: try storeID() + String(decoding: machine, as: UTF8.self)).suffix(12))
  }
}

extension Dependencies {
  static func live(
    _ loop: EventLoop, _ clock: WallClock, _ notifier: Notifier, _ hooks: Hooks,
    _ settings: Settings
  )
    -> Dependencies
  {
    Dependencies(
      stamp: { .now() }, sleepUntil: { try await clock.sleep(until: $0) },
      sleep: { try await loop.sleep(for: $0) },
      notify: { try await notifier.show($0) }, fetch: { try await HTTP.fetch($0) },
      services: { await settings.current.services },
      device: { try await settings.device() }, offload: { try await Thread.run($0) },
      runHooks: { await hooks.run($0, $1) })
  }
}
