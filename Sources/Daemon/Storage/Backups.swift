import Core
import Glibc
import Posix
import Synchronization

/// Verified copies of the database, one for each day on which it changed.
final class Backups: Sendable {
  private static let dailyCount: Int = 7
  private static let monthlyCount: Int = 12

  private let data: String
  /// Its lock is held while files are made or erased, so that a purge cannot miss a copy in the making.
  private let isClosed: Mutex<Bool> = Mutex(false)

  init(data: String) { self.data = data }

  private var folder: String { data + "/backups" }

  /// Named after the store too, so that a new, empty store never replaces or rotates out an older store's copies.
  func path(store: String, day: Day) -> String { "\(folder)/vigil-\(day)-\(store.suffix(8)).db" }

  /// Every backup, newest first.
  func all() throws -> [(path: String, made: Instant)] {
    let paths = try Files.list(folder).filter { $0.hasPrefix("vigil-") && $0.hasSuffix(".db") }.map
    {
      folder + "/" + $0
    }
    let dated = try paths.compactMap { path in
      try Files.status(path).map { (path: path, time: $0.modified) }
    }
    return dated.sorted { $0.time > $1.time }
      .map {
        ($0.path, Instant(seconds: $0.time.seconds))
      }
  }

  /// Waits for a copy in the making and allows no more, so that the daemon's exit leaves no half of one.
  func close() { isClosed.withLock { $0 = true } }

  /// Blocks while it copies.
  func make(store: String, day: Day) throws {
    try isClosed.withLock { isClosed in
      guard !isClosed else { return }
      try Files.makeFolder(folder)
      let draft = folder + "/draft"
      defer { Log.failure(of: "backup") { try Files.remove(draft) } }
      try Self.copy(Database.path(in: data), to: draft)
      try Files.publish(draft, as: path(store: store, day: day))
      try rotate(suffix: "-\(store.suffix(8)).db")
    }
  }

  /// Erases the backups and the databases that were kept aside, once `scrub` has shown that the database is sound.
  func erase(after scrub: () throws -> Void) throws {
    try isClosed.withLock { _ in
      try scrub()
      for name in try Files.list(folder) where name.hasPrefix("vigil-") || name.hasPrefix("draft") {
        try Files.remove(folder + "/" + name)
      }
      for name in try Files.list(data)
      where name.hasPrefix("vigil.db.aside") || name.hasPrefix("vigil.db.new") {
        try Files.remove(data + "/" + name)
      }
    }
  }

  /// Replaces the database with `file` or the newest sound backup, and says what it did.
  func restore(from file: String?) throws -> String {
    let (lock, path) = (try Database.lock(data), Database.path(in: data))
    defer { withExtendedLifetime(lock) {} }
    let draft = path + ".new"
    var report = ""
    for candidate in try file.map({ [$0] }) ?? all().map(\.path) {
      do {
        try Self.copy(candidate, to: draft)
      } catch let error as StorageError {
        report += "\(candidate) cannot be used: \(error).\n"
        continue
      }
      try DatabaseFile.giveNewIdentity(SQLite(draft))
      let aside = try DatabaseFile.replace(path, with: draft)
      return report + "Restored \(candidate)."
        + (aside.map { " The database that was there is kept as \($0)." } ?? "")
    }
    try Files.remove(draft)
    guard file == nil else { throw SystemError(message: report + "Nothing was changed.") }
    throw SystemError(
      message: report
        + "There is no sound backup in \(folder). To begin anew, move \(path) away; then an export or cloud.restore can fill it."
    )
  }

  private static func copy(_ source: String, to draft: String) throws {
    try Files.overwrite(draft, with: [])
    try SQLite(source, isReadOnly: true).run("VACUUM INTO ?", .text(draft))
    _ = try DatabaseFile.load(SQLite(draft, isReadOnly: true)) { _ in }
  }

  /// Keeps the latest days, and the first of each of the latest months.
  private func rotate(suffix: String) throws {
    let names = try Files.list(folder).filter { $0.hasSuffix(suffix) }
    let monthly = Dictionary(grouping: names) { $0.prefix("vigil-2026-03".count) }.values
      .compactMap(\.first).sorted()
    let kept = names.suffix(Self.dailyCount) + monthly.suffix(Self.monthlyCount)
    for name in names where !kept.contains(name) { try Files.remove(folder + "/" + name) }
  }
}
