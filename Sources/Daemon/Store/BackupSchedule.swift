import Core
import Host
import Posix
import Storage

/// Decides when to back up: at a change if the last copy is an hour old, before a wipe, a join or
/// a merge that removes much, and on the way out.
///
/// It follows changes and sets no timer, so an idle daemon stays asleep.
@Loop
final class BackupSchedule {
  private static let interval: Int = Length.hour

  let backups: Backups
  /// Why the last copy could not be made.
  private(set) var failure: String?

  private var lastAttempt: Instant?
  private var lastCopyBeforeWipe: Instant?
  /// Whether the store has changes that no copy has.
  private var isBehind: Bool = false
  private var isCopying: Bool = false

  init(_ backups: Backups) {
    self.backups = backups
  }

  func lastMade() throws -> Instant? {
    try backups.lastMade()
  }

  func storeDidOpen(_ store: String, rev: Int) {
    lastAttempt = nil
    let isNew = rev == 0
    do {
      if !isNew, try !backups.hasTodays(ofStore: store) { storeDidChange() }
    } catch {
      noteFailure(error)
    }
  }

  func storeDidChange() {
    isBehind = true
    guard !Self.isRecent(lastAttempt), !isCopying else { return }

    lastAttempt = .now
    isBehind = false
    isCopying = true
    Loop.task { [self, backups] in
      defer { isCopying = false }
      do {
        try await Thread.run { try backups.make() }
        failure = nil
      } catch {
        noteFailure(error)
      }
    }
  }

  /// Brings the day's copy up to date, since no later one will replace it.
  ///
  /// Each wipe would leave a file, so a script that wipes again and again gets one an hour.
  func storeWillBeWiped() {
    guard isBehind || isCopying, !Self.isRecent(lastCopyBeforeWipe) else { return }
    lastCopyBeforeWipe = .now
    copyNow()
  }

  /// Keeps the store as it is, or refuses the join.
  func storeWillJoin() throws {
    do {
      try backups.makeBeforeMerge()
    } catch {
      throw Refusal(.storage, "Nothing was joined, since no backup could be made first: \(error)")
    }
  }

  /// Keeps the store as it is. If that fails the merge goes on, since the log can take it back.
  func storeWillMergeRemovals() {
    do {
      try backups.makeBeforeMerge()
    } catch {
      noteFailure(error)
    }
  }

  /// For a purge: throws unless the old backups could be replaced by a sound new one.
  func checkThatOneCanBeMade() throws {
    try backups.checkThatOneCanBeMade()
  }

  /// For a purge: runs `scrub`, makes a new backup, and then erases every other.
  func replaceAll(after scrub: () throws -> Void) throws {
    isBehind = true
    try backups.replaceAll(after: scrub)
    isBehind = false
    failure = nil
  }

  /// Makes a last copy of an open store unless there is a current one, and then allows no more.
  func finish(isStoreOpen: Bool) {
    if isStoreOpen, isBehind || isCopying { copyNow() }
    backups.close()
  }

  private static func isRecent(_ time: Instant?) -> Bool {
    guard let time else { return false }
    // After the clock has stepped far back, the time lies in the future.
    return abs(Instant.now - time) < interval
  }

  private func copyNow() {
    isBehind = false
    do {
      try backups.make()
    } catch {
      noteFailure(error)
    }
  }

  private func noteFailure(_ error: any Error) {
    failure = "\(error)"
    isBehind = true
    Log.write(.backup, "No backup was made: \(error)")
  }
}
