import Core
import Host
import Posix
import Storage
import Synchronization

/// Decides when to back up: at a change if the last copy is an hour old, before a wipe, a join or
/// a merge that removes much, and on the way out.
///
/// It follows changes and sets no timer, so an idle daemon stays asleep. A large change calls it from
/// its own thread.
final class BackupSchedule: Sendable {
  private struct Status {
    var failure: String?
    var lastAttempt: Instant?
    var lastCopyBeforeWipe: Instant?
    /// Whether the store has changes that no copy has.
    var isBehind = false
    var isCopying = false

    var mayLackChanges: Bool { isBehind || isCopying }
  }

  private static let interval: Int = Length.hour

  let backups: Backups
  private let status = Mutex(Status())

  init(_ backups: Backups) {
    self.backups = backups
  }

  /// Why the last copy could not be made.
  var failure: String? { status.withLock { $0.failure } }

  func lastMade() throws -> Instant? {
    try backups.lastMade()
  }

  func storeDidOpen(_ store: String, rev: Int) {
    status.withLock { $0.lastAttempt = nil }
    let isNew = rev == 0
    do {
      if !isNew, try !backups.hasTodays(ofStore: store) { storeDidChange() }
    } catch {
      noteFailure(error)
    }
  }

  func storeDidChange() {
    let isDue = status.withLock { status in
      status.isBehind = Self.isRecent(status.lastAttempt) || status.isCopying
      guard !status.isBehind else { return false }
      status.lastAttempt = .now
      status.isCopying = true
      return true
    }
    guard isDue else { return }

    Loop.task { [self] in
      defer { status.withLock { $0.isCopying = false } }
      do {
        try await Thread.run { [backups] in
          Thread.lowerPriority()
          try backups.make()
        }
        status.withLock { $0.failure = nil }
      } catch {
        noteFailure(error)
      }
    }
  }

  /// Brings the day's copy up to date, since no later one will replace it.
  ///
  /// Each wipe would leave a file, so a script that wipes again and again gets one an hour.
  func storeWillBeWiped() {
    let isDue = status.withLock { status in
      guard status.mayLackChanges, !Self.isRecent(status.lastCopyBeforeWipe) else { return false }
      status.lastCopyBeforeWipe = .now
      return true
    }
    if isDue { copyNow() }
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
    status.withLock { $0.isBehind = true }
    try backups.replaceAll(after: scrub)
    status.withLock { status in
      status.isBehind = false
      status.failure = nil
    }
  }

  /// Makes a last copy of an open store unless there is a current one, and then allows no more.
  func finish(isStoreOpen: Bool) {
    if isStoreOpen, status.withLock({ $0.mayLackChanges }) { copyNow() }
    backups.close()
  }

  private static func isRecent(_ time: Instant?) -> Bool {
    guard let time else { return false }
    // After the clock has stepped far back, the time lies in the future.
    return abs(Instant.now - time) < interval
  }

  private func copyNow() {
    status.withLock { $0.isBehind = false }
    do {
      try backups.make()
    } catch {
      noteFailure(error)
    }
  }

  private func noteFailure(_ error: any Error) {
    status.withLock { status in
      status.failure = "\(error)"
      status.isBehind = true
    }
    Log.write(.backup, "No backup was made: \(error)")
  }
}
