import Core
import Host
import Posix
import Storage

/// Opens the database, and closes it again when its file is damaged, removed or replaced.
///
/// While it is closed the daemon runs on without it. Each request tries again, so after
/// `vigild --restore` the daemon needs no restart.
@Loop
final class StoreOpener {
  /// The open store, if there is one.
  private(set) var current: Committer?

  private let folder: DataFolder
  private let outside: Outside
  private let schedule: BackupSchedule
  private let watchers: Watchers
  /// Whether the last store was given up. The next file may have its id, and another history.
  private var didGiveUp: Bool = false

  init(_ folder: DataFolder, outside: Outside, backups: BackupSchedule, watchers: Watchers) {
    self.folder = folder
    self.outside = outside
    schedule = backups
    self.watchers = watchers
  }

  /// What a store that has just been opened is told of the files beside it.
  var findings: [Action] {
    let servers = outside.topicFiles.servers()
    var findings: [any DaemonAction] = servers.isEmpty ? [] : [FoundPairings(servers)]
    Log.failure(of: .phone) {
      let devices = try outside.topicFiles.deviceFiles.found()
      if let state = current?.state, devices.concerns(state) { findings.append(devices) }
    }
    Log.failure(of: .sync) {
      let keys = try outside.keys.sync.names()
      if !keys.isEmpty { findings.append(FoundKeys(keys)) }
    }
    return findings.map { Action(own: $0, at: .now()) }
  }

  func open(with preferences: Preferences) throws -> Committer {
    var (database, state) = try Database.open(
      in: folder, backups: schedule.backups, needsNewID: didGiveUp)
    didGiveUp = false
    state.preferences = preferences
    outside.adoptPast(of: state, store: database.id, backups: schedule.backups)
    let dependencies = outside.dependencies(forStore: database.id)
    let committer = Committer(database, state: state, dependencies: dependencies, backups: schedule)
    current = committer
    logRowsSetAside(in: database)
    schedule.storeDidOpen(database.id, rev: state.rev)
    // Loading frees much more than the state goes on to hold.
    Allocator.trim()
    return committer
  }

  /// What the last launch has left for the open store.
  func takeShutdownNote() throws -> ShutdownNote? {
    guard let current else { return nil }
    return try ShutdownNote.take(at: folder.shutdownNote, ofStore: current.storeID)
  }

  /// Writes a note for the next launch, if that has anything to go on with.
  func leaveShutdownNote(hookRuns: [ShutdownNote.HookRun]) throws {
    guard let current, folder.exists,
      !hookRuns.isEmpty || current.state.needsTimeAsleep
    else { return }
    try ShutdownNote(store: current.storeID, hookRuns: hookRuns).write(to: folder.shutdownNote)
  }

  /// The open store, once it is sure that the next launch would find it too.
  func checked() throws -> Committer? {
    guard let current else { return nil }
    // It was checked before the large change that is being written.
    guard !current.isDatabaseLent else { return current }
    do {
      try current.database.checkThatItHolds(current.state)
    } catch {
      throw recover(from: error)
    }
    return current
  }

  /// Closes the store for good, with a current backup.
  func close() {
    // Whoever removes the whole folder and then stops the daemon means to be rid of the data.
    if !folder.exists { current = nil }
    // A fault has been logged, and what the store held has been rescued.
    let isSound = (try? checked()) != nil
    schedule.finish(isStoreOpen: isSound)
    current = nil
  }

  /// Takes back what was not committed, and says what went wrong in users' terms.
  @discardableResult
  func recover(from error: any Error) -> Refusal {
    // A refusal has left nothing to take back, or has been through here already.
    if let refusal = error as? Refusal { return refusal }

    var refusal = refusal(for: error)
    if let store = current, !store.isDatabaseLent {
      let failure = error as? StorageError
      Log.failure(of: .storage) { try store.database.rollBack(after: failure?.kind ?? .other) }
      if let failure, failure.kind.endsUse { refusal = giveUp(store, after: failure) }
    }
    Log.write(.storage, refusal.withCommands)
    return refusal
  }

  func refusal(for error: any Error) -> Refusal {
    Refusal(storage: error, path: folder.database)
  }

  /// Saves what the store holds as a backup, and closes it.
  private func giveUp(_ store: Committer, after failure: StorageError) -> Refusal {
    var message = refusal(for: failure).message
    do {
      let path = try store.database.rescue(store.state, after: failure.kind, to: schedule.backups)
      message += " All that the store held is saved as \(path)."
      if !Files.exists(folder.database) {
        message += " \"vigild --restore\" brings it back."
      } else if failure.kind != .damaged {
        message += """
           The next request goes on with the file as it is now. To go back instead, stop the daemon \
          and run "vigild --restore" with that backup.
          """
      }
    } catch {
      message += " What the store held could not be saved as a backup (\(error))."
      // The daemon may now have the only copy, so it holds on, and tries again at each request.
      guard failure.kind == .damaged else {
        return Refusal(.storage, message).suggesting(
          .query("export", "saves it; do that before you stop the daemon"))
      }
    }

    Log.failure(of: .storage) { try store.database.withdrawJournal(after: failure.kind) }
    current = nil
    didGiveUp = true
    // Another store may take its place. Watchers learn of that when they come back.
    watchers.disconnectAll()
    return Refusal(.storage, message)
  }

  private func logRowsSetAside(in database: Database) {
    Log.failure(of: .storage) {
      let count = try database.setAside.report().count
      guard count > 0 else { return }
      Log.write(
        .storage, "Set aside: \(count.counted("unreadable row")). \"ctl doctor\" says more.")
    }
  }
}
