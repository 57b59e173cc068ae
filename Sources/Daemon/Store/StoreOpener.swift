import Core
import Posix
import Storage

/// Opens the database, and closes it again when it turns out to be damaged.
///
/// While it is closed the daemon runs on without it. Each request tries again, so after
/// `vigild --restore` the daemon needs no restart.
@Loop
final class StoreOpener {
  /// The open store, if there is one.
  private(set) var current: Committer?

  private let folder: DataFolder
  private let outside: Outside
  private let backups: BackupSchedule
  private let watchers: Watchers

  init(_ folder: DataFolder, outside: Outside, backups: BackupSchedule, watchers: Watchers) {
    self.folder = folder
    self.outside = outside
    self.backups = backups
    self.watchers = watchers
  }

  func open(with preferences: Preferences) throws -> Committer {
    var (database, state) = try Database.open(in: folder)
    state.preferences = preferences
    let dependencies = outside.dependencies(forStore: database.id)
    let committer = Committer(database, state: state, dependencies: dependencies)
    current = committer
    backups.storeDidOpen(database.id, rev: state.rev)
    // Loading frees much more than the state goes on to hold.
    Allocator.trim()
    return committer
  }

  /// Closes the store for good, with a current backup.
  func close() {
    backups.finish(store: current?.database.id)
    current = nil
  }

  /// Takes back what was not committed, and says what went wrong in users' terms.
  @discardableResult
  func recover(from error: any Error) -> Refusal {
    let refusal = refusal(for: error)
    Log.write(.storage, refusal.message)
    guard let database = current?.database else { return refusal }

    let isDamaged = (error as? StorageError)?.kind == .damaged
    Log.failure(of: .storage) { try database.rollBack(isDamaged: isDamaged) }
    if isDamaged {
      current = nil
      // Another store may take its place. Watchers learn of that when they come back.
      watchers.disconnectAll()
    }
    return refusal
  }

  func refusal(for error: any Error) -> Refusal {
    Refusal(storage: error, path: folder.database)
  }
}
