import Core
import Host
import Posix
import Storage

/// The imperative shell, put together.
///
/// Each part is given the parts that it calls, and all calls go one way:
///
///     Server → Responder → Dispatcher → Committer → Flow's store, and a Writer → the Database
///                  ↓           ↓
///     ReadPlanner, ReadThreads  Watchers, Notifier, SuspendDelay, Hooks, BackupSchedule
///
/// A part that has a change to ask for, as a hook or a button does, puts it in the ``Inbox``.
@Loop
final class Daemon {
  private enum Phase {
    case serving
    /// It has been asked to stop, and waits for a last change to go out.
    case sendingLastChanges(until: Source)
    case stopping
  }

  private static let longestStopDelay: Duration = .seconds(2)

  private let loop: EventLoop
  private let inbox = Inbox()
  private let listener: Listener
  private let surroundings: Surroundings
  private let hooks: Hooks
  private let worker: Worker
  private let opener: StoreOpener
  private let dispatcher: Dispatcher
  private let server: Server
  private var phase = Phase.serving

  init(folder: DataFolder) throws {
    loop = try EventLoop()
    listener = try Listener(path: Places.socket)
    let settings = Settings()

    let clock = try WallClock(loop, inbox: inbox)
    let notifier = Notifier(loop, settings: settings, inbox: inbox)
    hooks = Hooks(loop, inbox: inbox)

    let connections = Connections()
    worker = Worker(connections)
    let watchers = Watchers(connections)
    let backups = BackupSchedule(Backups(in: folder))
    let topicFiles = TopicFiles(folder: folder.phone)
    let keys = Keys(sync: KeyFiles(folder: folder.sync), cloud: KeyFiles(folder: folder.cloud))
    let logins = Logins(
      servers: KnownServers(folder: folder.logins),
      rules: { await settings.current.services.logins }, now: { .now }, perform: HTTP.perform)
    let outside = Outside(
      loop: loop, clock: clock, notifier: notifier, settings: settings, inbox: inbox,
      topicFiles: topicFiles, keys: keys, logins: logins)
    opener = StoreOpener(folder, outside: outside, backups: backups, watchers: watchers)
    dispatcher = Dispatcher(
      loop, inbox: inbox, worker: worker, opener: opener, settings: settings, watchers: watchers,
      notifier: notifier, suspendDelay: SuspendDelay(loop, inbox: inbox), hooks: hooks,
      backups: backups)
    surroundings = Surroundings(loop, settings: settings, dispatcher: dispatcher)

    let health = Health(
      folder: folder, settings: settings, surroundings: surroundings, connections: connections,
      backups: backups, notifier: notifier, hooks: hooks)
    let planner = ReadPlanner(health: health, topicFiles: topicFiles, keys: keys)
    let responder = Responder(
      inbox: inbox, worker: worker, dispatcher: dispatcher, opener: opener,
      connections: connections, watchers: watchers, planner: planner, keys: keys)
    server = try Server(
      loop, listener: listener, connections: connections, watchers: watchers, responder: responder)
  }

  /// Serves until SIGTERM or SIGINT.
  func run() throws {
    defer { Log.failure(of: .socket, listener.close) }
    let signals = [
      try Source(loop, signal: .terminate, stop),
      try Source(loop, signal: .interrupt, stop),
      try Source(loop, signal: .hangUp, surroundings.reload),
    ]
    defer { withExtendedLifetime(signals) {} }

    try openStore()
    Log.write(.ready, "Vigil \(Version.release) is listening at \(Places.socket).")
    Systemd.notify(.ready)

    try loop.run(turn: turn)

    Systemd.notify(.stopping)
    Log.failure(of: .storage) { try opener.leaveShutdownNote(hookRuns: hooks.waitingRuns) }
    hooks.stopAll()
    opener.close()
  }

  /// Says whether there is more to do at once.
  private func turn() -> Bool {
    if server.hasRequests { surroundings.catchUpBeforeRequests() }
    // A large change that has begun is finished first, and its client is told.
    if isReadyToStop, !worker.isBusy {
      server.sendWhatIsDue()
      hooks.startHooksOfTurn()
      loop.stop()
      return true
    }
    // The daemon's own changes come first. The time between an alert's going out and the
    // commit that says so is the time in which a crash would repeat it.
    dispatcher.commitWaiting()
    let hasMoreToDo = server.turn()
    hooks.startHooksOfTurn()
    worker.freeDiscarded()
    return hasMoreToDo || (isReadyToStop && !worker.isBusy)
  }

  private var isReadyToStop: Bool {
    switch phase {
    case .serving: false
    case .sendingLastChanges: inbox.isEmpty && !hasPendingUploads
    case .stopping: true
    }
  }

  private var hasPendingUploads: Bool { opener.current?.state.hasNewsOnItsWay ?? false }

  /// People start a fast and shut the machine down, so word of that gets a moment to go out.
  private func stop() {
    let isGathering = opener.current?.state.isGatheringForPhone ?? false
    let wasServing = if case .serving = phase { true } else { false }
    phase = .stopping
    guard wasServing, hasPendingUploads || isGathering else { return }
    if isGathering { inbox.add(Submission(own: Action(own: PrepareForSuspend(), at: .now()))) }
    Log.failure(of: .loop) {
      let deadline = try Source(loop, after: Self.longestStopDelay, stop)
      phase = .sendingLastChanges(until: deadline)
    }
  }

  /// A daemon whose database is damaged runs on, and tells each client so. Exiting would only run
  /// systemd into its start limit, and hide the reason.
  private func openStore() throws {
    do {
      _ = try dispatcher.openStore()
    } catch let error as StorageError where error.kind == .inUse {
      throw error
    } catch {
      opener.recover(from: error)
    }
  }
}
