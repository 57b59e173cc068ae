import CLinux
import Core
import Flow
import Host
import Posix

typealias VigilStore = Store<State, Action, Dependencies>

/// Keeps the store and its database together: opens them when it can, and tells of each change once it is on disk.
@Loop
final class Keeper {
  struct Open {
    let store: VigilStore
    let database: Database

    var state: State { store.assumeIsolated { $0.state } }
  }

  var onCommit: ([Revision], State) -> Void = { _, _ in }
  /// Called when the database turns out to be damaged, after which it may be replaced by another.
  var onClose: () -> Void = {}
  let backups: BackupSchedule

  private let folder: String
  private let loop: EventLoop
  private let dependencies: Dependencies
  private var preferences: Preferences = Preferences()
  private var current: Open?
  private var staged: [Revision] = []
  /// Looked up once for each transaction.
  private var hasHooks: Bool = false
  /// The daemon's own actions that could not be stored yet.
  private var unsaved: [Action] = []
  private var retry: Task<Void, Never>?

  init(folder: String, loop: EventLoop, dependencies: Dependencies) {
    self.folder = folder
    self.loop = loop
    self.dependencies = dependencies
    backups = BackupSchedule(Backups(data: folder))
  }

  var path: String { Database.path(in: folder) }

  var isOpen: Bool { current != nil }

  /// The open store. If there is none, this tries the database again.
  func open() throws -> Open {
    if let current { return current }
    let database = try Database(folder: folder)
    var loaded = database.loaded.take() ?? State()
    (loaded.preferences, loaded.stamp) = (preferences, .now())
    let persistence = Persistence<State, Action> { [loaded = Handover(loaded)] in
      loaded.take()
    } stage: { [unowned self] state, action in
      try Loop.enter { try stage(state, action) }
    } save: { [unowned self] state in
      try Loop.enter { try save(state) }
    }
    let store = try Store(
      .vigil { [unowned self] in Loop.enter { hasHooks } }, dependencies: dependencies,
      persistence: persistence,
      executor: Loop.executor
    ) { [unowned self] problem in
      Loop.enter { report(problem) }
    }
    let open = Open(store: store, database: database)
    current = open
    backups.opened(store: database.id, rev: loaded.rev)
    configure(preferences)
    malloc_trim(0)
    return open
  }

  func close() {
    if let current { backups.catchUp(store: current.database.id) }
    backups.backups.close()
    current = nil
  }

  func configure(_ preferences: Preferences) {
    self.preferences = preferences
    send(Action(.configure(preferences), from: .daemon, .now()))
  }

  /// Sends an action that nobody waits for.
  func send(_ action: Action) {
    do { try current?.store.assumeIsolated { try $0.send(action) } } catch {
      report(.refused(action, error))
    }
  }

  /// Tries again what storage refused earlier, so that it comes before anything newer.
  func sendUnsaved() {
    for action in exchange(&unsaved, with: []) { send(action) }
  }

  /// Takes back the open transaction, and says why in users' terms.
  @discardableResult
  func failed(_ error: any Error) -> Refusal {
    let (refusal, isDamaged) = (
      Refusal(storage: error, path: path), (error as? StorageError)?.kind == .damaged
    )
    Log.write("storage", refusal.message)
    staged = []
    current?.database.abandon(isDamaged: isDamaged)
    if isDamaged, current != nil {
      (current, unsaved) = (nil, [])
      onClose()
    }
    return refusal
  }

  private func stage(_ state: State, _ action: Action) throws {
    try (current ?! Refusal(.storage, "The database has been closed.")).database.stage(
      state, action)
    guard let revision = Revision(state) else { return }
    if staged.isEmpty { hasHooks = Hooks.areInstalled }
    staged.append(revision)
  }

  private func save(_ state: State) throws {
    guard let database = current?.database else { return }
    try database.save()
    guard !staged.isEmpty else { return }
    onCommit(exchange(&staged, with: []), state)
    backups.changed(store: database.id, copiesNow: state.outcome.cause != "purge")
  }

  private func report(_ problem: Problem<Action>) {
    guard case .refused(let action, let error) = problem else {
      return Log.write("store", "\(problem)")
    }
    guard error is StorageError else {
      return Log.write("store", "\(action.json["action"]) was refused: \(error)")
    }
    unsaved.append(action)
    failed(error)
    guard retry == nil else { return }
    retry = Loop.task { [self] in
      var delay = Duration.seconds(1)
      while !unsaved.isEmpty, (try? await loop.sleep(for: delay)) != nil {
        sendUnsaved()
        delay = min(delay * 2, .seconds(30))
      }
      retry = nil
    }
  }
}
