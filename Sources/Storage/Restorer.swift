import Core
import Host
import Posix

/// Lists the backups, and puts one in the database's place.
///
/// It goes by what each file holds. Names and file times do not survive being copied about.
package struct Restorer {
  /// A backup that can be read.
  private struct Candidate {
    let path: String
    /// What it holds, in words.
    let summary: String
    let syncLink: SyncLink?
    private let isEmpty: Bool
    private let isFlawed: Bool
    private let lastChange: Int
    private let rev: Int
    /// These sort by when they were given.
    private let storeID: String
    private let recordCount: Int
    private let format: Int

    init(_ contents: Contents, at path: String) {
      self.path = path
      syncLink = contents.state.link(.active)
      isEmpty = !contents.state.hasContent
      isFlawed = !contents.unreadable.isEmpty
      lastChange = contents.lastChange?.seconds ?? .min
      rev = contents.state.rev
      storeID = contents.storeID ?? ""
      format = contents.format
      recordCount = contents.state.rows.count

      var holdings = contents.state.inventory
      if isFlawed { holdings.append(contents.unreadable.count.counted("unreadable row")) }
      let time = contents.lastChange.map { ", as of \(Zone.system.local($0).dayAndMinute)" }
      summary = (holdings.isEmpty ? "no records" : holdings.listed("and")) + (time ?? "")
    }

    /// The later is better, but nobody restores to get an empty store or a flawed one.
    func isBetter(than other: Candidate) -> Bool {
      if isEmpty != other.isEmpty { return other.isEmpty }
      if isFlawed != other.isFlawed { return other.isFlawed }
      if lastChange == other.lastChange, rev == other.rev {
        return (recordCount, storeID, format) > (other.recordCount, other.storeID, other.format)
      }
      return (lastChange, storeID, rev) > (other.lastChange, other.storeID, other.rev)
    }
  }

  private let folder: DataFolder

  package init(in folder: DataFolder) throws {
    try SQLite.checkVersion()
    self.folder = folder
  }

  /// Says what each backup holds.
  package func list() throws -> String {
    try survey().listing
  }

  /// Replaces the database with `file`, or else with the best backup, and says what it did.
  package func restore(from file: String?) throws -> String {
    let lock = try folder.lock()
    defer { withExtendedLifetime(lock) {} }
    if let file { return try restore(file) }

    let (best, listing) = try survey()
    guard let best else {
      throw SystemError(
        message: """
          \(listing)
          There is no sound backup. "vigild --new" begins an empty store, \
          which an export or cloud.restore can then fill.
          """)
    }
    return """
      \(listing)

      \(try restore(best.path))
      To take another, stop the daemon and run "vigild --restore FILE".
      """
  }

  private func restore(_ file: String) throws -> String {
    let candidate: Candidate
    do {
      try SQLite(file, .readOnly).copy(to: folder.draft)
      candidate = Candidate(try Contents(of: SQLite(folder.draft, .readOnly)), at: file)
    } catch let error as StorageError {
      try Files.remove(folder.draft)
      throw SystemError(message: "\(file) cannot be used: \(error). Nothing was changed.")
    }

    let sync = SyncAfterRestore(
      restored: candidate.syncLink, replaced: currentSyncLink(), keyFolder: folder.sync)
    let syncSentences = try sync.sentences()
    var report = ["Restored \(file). It holds \(candidate.summary)."]
    if let aside = try DatabaseFile.publishDraft(in: folder) {
      report.append("The database that was there is kept as \(aside).")
    }
    if let syncSentences { report.append(syncSentences) }
    return report.joined(separator: "\n")
  }

  /// A database that is being replaced may well be missing or damaged, and then has nothing to add.
  private func currentSyncLink() -> SyncLink? {
    guard let sqlite = try? SQLite(folder.database, .readOnly) else { return nil }
    return try? Contents(of: sqlite) { $0.type == SyncLink.self }.state.link(.active)
  }

  /// Reads every backup.
  private func survey() throws -> (best: Candidate?, listing: String) {
    var candidates: [Candidate] = []
    var faults: [String] = []
    for path in try Backups(in: folder).paths {
      do {
        candidates.append(Candidate(try Contents(of: SQLite(path, .readOnly)), at: path))
      } catch let error as StorageError {
        faults.append("\(name(of: path)) cannot be used: \(error).")
      }
    }
    candidates.sort { first, second in first.isBetter(than: second) }

    let lines = candidates.map { "\(name(of: $0.path)): \($0.summary)" } + faults
    guard !lines.isEmpty else { return (nil, "There are no backups in \(folder.backups).") }
    let heading = "The backups in \(folder.backups), best first:"
    let indented = lines.map { "  " + $0.sanitized }
    return (candidates.first, ([heading] + indented).joined(separator: "\n"))
  }

  private func name(of path: String) -> String {
    path.after(folder.backups + "/") ?? path
  }
}
