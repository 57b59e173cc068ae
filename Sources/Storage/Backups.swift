import Core
import Host
import Posix
import Synchronization

/// Verified copies of the database, one for each day on which it changed.
///
/// A copy is written as a draft, read back whole, and only then given its ``BackupName``.
package final class Backups: Sendable {
  private static let draftName: String = "draft"

  private let folder: DataFolder
  /// Its lock is held while files are made or erased, so a purge cannot miss a copy in the making.
  private let isClosed: Mutex<Bool> = Mutex(false)

  package init(in folder: DataFolder) {
    self.folder = folder
  }

  // MARK: Looking

  /// The path of every backup.
  var paths: [String] {
    get throws { try Files.list(folder.backups).filter(BackupName.isBackup).map(path(of:)) }
  }

  var isEmpty: Bool {
    get throws { try paths.isEmpty }
  }

  /// When a backup was last written.
  package func lastMade() throws -> Instant? {
    // A copy in the making may rotate one out meanwhile, which then has no status.
    let times = try paths.compactMap { try Files.status($0)?.modified }
    return times.max().map { Instant(seconds: $0.seconds) }
  }

  package func hasTodays(ofStore store: String) throws -> Bool {
    try dailyNames(ofStore: store).contains { $0.day == Self.today }
  }

  /// The ids of the stores that have a backup. One that cannot be read tells of none.
  package func storeIDs() throws -> [String] {
    try paths.compactMap { path in try? Contents.storeID(in: SQLite(path, .readOnly)) }
  }

  // MARK: Making

  /// Makes or replaces the day's copy. It blocks while it copies, and may run on any thread.
  package func make() throws {
    try isClosed.withLock { isClosed in
      guard !isClosed else { return }
      try withSoundDraft { contents in
        let path = dailyPath(for: contents)
        try keepIfOfOtherHistory(path, than: contents)
        try Files.publish(draft, as: path)
        if let store = contents.storeID { try rotate(store: store) }
      }
    }
  }

  /// Keeps the database under a name of its own, so that the day's copy does not replace it.
  package func makeBeforeMerge() throws {
    try isClosed.withLock { _ in
      try withSoundDraft { contents in
        try Files.publish(
          draft, as: path(for: contents, note: .beforeMerge(rev: contents.state.rev)))
      }
    }
  }

  /// Keeps the database as it is before its format changes, with any rows that cannot be read.
  func makeBeforeUpgrade() throws {
    do {
      try isClosed.withLock { _ in
        try withDraft { contents in
          try Files.publish(draft, as: path(for: contents, note: .format(contents.format)))
        }
      }
    } catch {
      throw StorageError(.other, "it is upgraded only after a backup, which failed: \(error)")
    }
  }

  /// Keeps the last state of a store that has lost its file. `write` fills the draft at a path.
  func rescue(writing write: (String) throws -> Void) throws -> String {
    try isClosed.withLock { _ in
      try withDraft(writing: write) { contents in
        let path = unusedPath(for: contents, endingAt: contents.state.rev)
        try Files.publish(draft, as: path)
        return path
      }
    }
  }

  /// Waits for a copy in the making and allows no more, so that exiting leaves no half of one.
  package func close() {
    isClosed.withLock { $0 = true }
  }

  // MARK: Purging

  /// Throws unless a sound copy can be made now. It keeps none.
  package func checkThatOneCanBeMade() throws {
    try isClosed.withLock { _ in
      try withSoundDraft { _ in }
    }
  }

  /// Runs `scrub` and makes a new copy. Only when that is verified does it erase all the others,
  /// and the databases that were kept aside.
  package func replaceAll(after scrub: () throws -> Void) throws {
    try isClosed.withLock { _ in
      try scrub()
      let new = try withSoundDraft { contents in
        let path = dailyPath(for: contents)
        try Files.publish(draft, as: path)
        return path
      }

      for name in try Files.list(folder.backups) where path(of: name) != new {
        guard name.hasPrefix(BackupName.prefix) || name.hasPrefix(Self.draftName) else { continue }
        try Files.remove(path(of: name))
      }
      for name in try Files.list(folder.path) {
        let path = folder.path + "/" + name
        guard path.hasPrefix(folder.asidePrefix) || path.hasPrefix(folder.draft) else { continue }
        try Files.remove(path)
      }
    }
  }

  // MARK: Drafts and names

  private static var today: Day { Zone.system.local(.now).day }

  private var draft: String { path(of: Self.draftName) }

  /// The daemon writes no unreadable row, so a draft with one must not replace a copy without.
  private func withSoundDraft<Value>(_ body: (Contents) throws -> Value) throws -> Value {
    try withDraft { contents in
      if let row = contents.unreadable.first {
        throw StorageError(
          .other,
          "a row has become unreadable (\(row.reason)), and restarting vigild sets it aside")
      }
      return try body(contents)
    }
  }

  /// Copies the database to the draft, and goes on as the function below does.
  private func withDraft<Value>(_ body: (Contents) throws -> Value) throws -> Value {
    // Opened first, so that a folder which has been removed is not made again for nothing.
    let database = try SQLite(folder.database, .readOnly)
    return try withDraft(writing: database.copy, body)
  }

  /// Writes the draft and reads it back. Unless `body` publishes it, it is removed again.
  private func withDraft<Value>(
    writing write: (String) throws -> Void, _ body: (Contents) throws -> Value
  ) throws -> Value {
    try Files.makeFolder(folder.backups)
    let result = Result {
      try write(draft)
      return try body(Self.check(draft))
    }
    try Files.remove(draft)
    return try result.get()
  }

  /// Reads every row, but holds on to only the daemon's counters, which count the wipes.
  private static func check(_ path: String) throws -> Contents {
    try Contents(of: SQLite(path, .readOnly)) { row in row.type == StoredVariable.self }
  }

  /// If the database was put back by hand, the day's copy has changes that the draft does not.
  private func keepIfOfOtherHistory(_ existing: String, than contents: Contents) throws {
    // One that cannot be read is worth nothing, and is simply replaced.
    guard Files.exists(existing), let old = try? SQLite(existing, .readOnly),
      let rev = try? Contents.latestChange(in: old)?.rev
    else { return }

    if rev <= contents.state.rev {
      // If the draft's log no longer reaches back that far, there is no telling.
      guard let change = try ChangeLog(SQLite(draft, .readOnly)).signature(of: rev),
        try change != ChangeLog(old).signature(of: rev)
      else { return }
    }
    try Files.publish(existing, as: unusedPath(for: contents, endingAt: rev))
  }

  /// Keeps a store's copies of the latest days, and of the first day of each of the latest months.
  private func rotate(store: String) throws {
    let names = try dailyNames(ofStore: store)
    let kept = BackupDays(among: names.map(\.day))
    for name in names where !kept.keeps(name.day) {
      try Files.remove(path(of: name.text))
    }
  }

  private func dailyNames(ofStore store: String) throws -> [BackupName] {
    try Files.list(folder.backups).compactMap(BackupName.init).filter { $0.isDaily(ofStore: store) }
  }

  private func dailyPath(for contents: Contents) -> String {
    let wipes = contents.state.wipeCount
    return path(for: contents, note: wipes > 0 ? .wiped(wipes) : nil)
  }

  /// Two histories can end at the same revision.
  private func unusedPath(for contents: Contents, endingAt rev: Int) -> String {
    var number = 1
    while Files.exists(path(for: contents, note: .ended(rev: rev, number: number))) {
      number += 1
    }
    return path(for: contents, note: .ended(rev: rev, number: number))
  }

  private func path(for contents: Contents, note: BackupName.Note?) -> String {
    path(of: BackupName.text(day: Self.today, storeID: contents.storeID, note: note))
  }

  private func path(of name: String) -> String {
    folder.backups + "/" + name
  }
}
