import Core
import Posix
import Synchronization

/// Verified copies of the database, one for each day on which it changed.
///
/// A copy is named `vigil-DAY-STORE.db`, after the end of its store's id. So a new, empty store
/// never replaces or rotates out the copies of an older one.
package final class Backups: Sendable {
  package struct Backup: Sendable {
    package let path: String
    fileprivate let modified: SystemClock.Reading

    package var made: Instant { Instant(seconds: modified.seconds) }
  }

  private static let dailyCount: Int = 7
  private static let monthlyCount: Int = 12
  private static let namePrefix: String = "vigil-"
  private static let draftName: String = "draft"

  private let folder: DataFolder
  /// Its lock is held while files are made or erased, so a purge cannot miss a copy in the making.
  private let isClosed: Mutex<Bool> = Mutex(false)

  package init(in folder: DataFolder) {
    self.folder = folder
  }

  /// Every backup, newest first.
  package func all() throws -> [Backup] {
    var backups: [Backup] = []
    for name in try Files.list(folder.backups) {
      guard name.hasPrefix(Self.namePrefix), name.hasSuffix(".db") else { continue }
      // A copy in the making may rotate this one out meanwhile.
      guard let status = try Files.status(path(of: name)) else { continue }
      backups.append(Backup(path: path(of: name), modified: status.modified))
    }
    return backups.sorted { newer, older in newer.modified > older.modified }
  }

  package func hasBackup(ofStore store: String, on day: Day) -> Bool {
    Files.exists(path(store: store, day: day))
  }

  /// Makes or replaces the day's copy. It blocks while it copies, and may run on any thread.
  package func make(store: String, day: Day) throws {
    try isClosed.withLock { isClosed in
      guard !isClosed else { return }
      try Files.makeFolder(folder.backups)
      let draft = path(of: Self.draftName)
      do {
        try Self.copyAndVerify(folder.database, to: draft)
        try Files.publish(draft, as: path(store: store, day: day))
      } catch {
        try Files.remove(draft)
        throw error
      }
      try rotate(store: store)
    }
  }

  /// Waits for a copy in the making and allows no more, so that exiting leaves no half of one.
  package func close() {
    isClosed.withLock { $0 = true }
  }

  /// Erases the backups and the databases that were kept aside.
  ///
  /// `scrub` rewrites the database first, which also shows that it is sound.
  package func erase(after scrub: () throws -> Void) throws {
    try isClosed.withLock { _ in
      try scrub()
      for name in try Files.list(folder.backups) {
        guard name.hasPrefix(Self.namePrefix) || name.hasPrefix(Self.draftName) else { continue }
        try Files.remove(path(of: name))
      }
      for name in try Files.list(folder.path) {
        let path = folder.path + "/" + name
        guard path.hasPrefix(folder.asidePrefix) || path.hasPrefix(folder.draft) else { continue }
        try Files.remove(path)
      }
    }
  }

  /// Replaces the database with `file`, or else with the newest sound backup, and says what it did.
  package func restore(from file: String?) throws -> String {
    let lock = try folder.lock()
    defer { withExtendedLifetime(lock) {} }

    var report = ""
    let candidates = if let file { [file] } else { try all().map(\.path) }
    for candidate in candidates {
      do {
        try Self.copyAndVerify(candidate, to: folder.draft)
      } catch let error as StorageError {
        report += "\(candidate) cannot be used: \(error).\n"
        continue
      }
      report += "Restored \(candidate)."
      if let aside = try DatabaseFile.publishDraft(in: folder) {
        report += " The database that was there is kept as \(aside)."
      }
      return report
    }

    try Files.remove(folder.draft)
    guard file == nil else { throw SystemError(message: report + "Nothing was changed.") }
    report += """
      There is no sound backup in \(folder.backups). To begin anew, move \(folder.database) away; \
      then an export or cloud.restore can fill it.
      """
    throw SystemError(message: report)
  }

  private static func copyAndVerify(_ source: String, to draft: String) throws {
    // VACUUM INTO takes only a file that is missing or empty.
    try Files.overwrite(draft, with: [])
    try SQLite(source, .readOnly).run("VACUUM INTO ?", draft)
    try DatabaseFile.load(SQLite(draft, .readOnly)) { _ in }
  }

  /// Keeps a store's copies of the latest days, and the first of each of the latest months.
  private func rotate(store: String) throws {
    let oldestFirst = try Files.list(folder.backups).filter { $0.hasSuffix(Self.suffix(store)) }
    let lengthUpToMonth = (Self.namePrefix + "2026-03").count
    let byMonth = Dictionary(grouping: oldestFirst) { $0.prefix(lengthUpToMonth) }
    let firstOfEachMonth = byMonth.values.compactMap(\.first).sorted()

    let kept = oldestFirst.suffix(Self.dailyCount) + firstOfEachMonth.suffix(Self.monthlyCount)
    for name in oldestFirst where !kept.contains(name) {
      try Files.remove(path(of: name))
    }
  }

  private func path(of name: String) -> String {
    folder.backups + "/" + name
  }

  private func path(store: String, day: Day) -> String {
    path(of: Self.namePrefix + day.description + Self.suffix(store))
  }

  private static func suffix(_ store: String) -> String {
    let idLength = 8
    return "-\(store.suffix(idLength)).db"
  }
}
