import Core
import Host
import Posix

/// Decides when to back up: at a change, if the last copy is an hour old, and on the way out.
///
/// It follows changes and sets no timer, so an idle daemon stays asleep.
@Loop
final class BackupSchedule {
  private static let interval: Int = 3600

  let backups: Backups
  private(set) var failure: String?
  private var lastAttempt: Instant?
  private var isBehind: Bool = false
  private var isRunning: Bool = false

  init(_ backups: Backups) { self.backups = backups }

  func opened(store: String, rev: Int) {
    lastAttempt = nil
    if rev > 0, !Files.exists(backups.path(store: store, day: Self.today)) { changed(store: store) }
  }

  func changed(store: String, copiesNow: Bool = true) {
    isBehind = true
    let now = Instant.now
    guard copiesNow, !isRunning, lastAttempt.map({ abs(now - $0) >= Self.interval }) != false else {
      return
    }
    (lastAttempt, isBehind, isRunning) = (now, false, true)
    Loop.task { [self, backups, day = Self.today] in
      do {
        try await Thread.run { try backups.make(store: store, day: day) }
        failure = nil
      } catch {
        failed(error)
      }
      isRunning = false
    }
  }

  /// Makes a copy before returning, unless the last one is current.
  func catchUp(store: String) {
    guard exchange(&isBehind, with: false) || isRunning else { return }
    do { try backups.make(store: store, day: Self.today) } catch { failed(error) }
  }

  private func failed(_ error: any Error) {
    (failure, isBehind) = ("\(error)", true)
    Log.write("backup", "No backup was made: \(error)")
  }

  private static var today: Day { Zone.system.local(.now).day }
}
