import Core
import Host
import Posix
import Storage

/// Decides when to back up: at a change if the last copy is an hour old, and on the way out.
///
/// It follows changes and sets no timer, so an idle daemon stays asleep.
@Loop
final class BackupSchedule {
  private static let interval: Int = Length.hour

  /// Why the last copy could not be made.
  private(set) var failure: String?

  private let backups: Backups
  private var lastAttempt: Instant?
  /// Whether the store has changes that no copy has.
  private var isBehind: Bool = false
  private var isCopying: Bool = false

  init(_ backups: Backups) {
    self.backups = backups
  }

  /// When the newest backup was made.
  func lastMade() throws -> Instant? {
    try backups.all().first?.made
  }

  func storeDidOpen(_ store: String, rev: Int) {
    lastAttempt = nil
    let isNew = rev == 0
    if !isNew, !backups.hasBackup(ofStore: store, on: Self.today) { storeDidChange(store) }
  }

  func storeDidChange(_ store: String) {
    isBehind = true
    let now = Instant.now
    // After the clock has stepped far back, the last attempt lies in the future.
    if let lastAttempt, abs(now - lastAttempt) < Self.interval { return }
    guard !isCopying else { return }

    lastAttempt = now
    isBehind = false
    isCopying = true
    let day = Self.today
    Loop.task { [self, backups] in
      defer { isCopying = false }
      do {
        try await Thread.run { try backups.make(store: store, day: day) }
        failure = nil
      } catch {
        noteFailure(error)
      }
    }
  }

  /// For a purge: runs `scrub`, erases every backup, and makes a new one before it returns.
  func replaceAll(ofStore store: String, after scrub: () throws -> Void) throws {
    defer { copyNow(store) }
    try backups.erase(after: scrub)
  }

  /// Makes a last copy of the open store unless there is a current one, and then allows no more.
  func finish(store: String?) {
    if let store, isBehind || isCopying { copyNow(store) }
    backups.close()
  }

  private func copyNow(_ store: String) {
    isBehind = false
    do {
      try backups.make(store: store, day: Self.today)
    } catch {
      noteFailure(error)
    }
  }

  private func noteFailure(_ error: any Error) {
    failure = "\(error)"
    isBehind = true
    Log.write(.backup, "No backup was made: \(error)")
  }

  private static var today: Day { Zone.system.local(.now).day }
}
