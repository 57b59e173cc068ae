import Core
import Host
import Posix
import Storage

/// The imperative shell, put together.
///
/// Each part is given the parts that it calls, and all calls go one way:
///
///     Server → Responder → Dispatcher → Committer → Flow's store and the Database
///                  ↓           ↓
///     ReadPlanner, ReadThreads  Watchers, Notifier, SuspendDelay, Hooks, BackupSchedule
///
/// A part that has a change to ask for, as a hook or a button does, puts it in the ``Inbox``.
@Loop
final class Daemon {
  private static let longestStopDelay: Duration = .seconds(2)

  private let loop: EventLoop
  private let inbox = Inbox()
  private let listener: Listener
  private let surroundings: Surroundings
  private let hooks: Hooks
  private let opener: StoreOpener
  private let dispatcher: Dispatcher
  private let server: Server
  /// Set while the daemon has been asked to stop, and waits for a last change to go out.
  private var stopDeadline: Source?

  init(folder: DataFolder) throws {
    loop = try EventLoop()
    listener = try Listener(path: Places.socket)
    let settings = Settings()

    let clock = try WallClock(loop, inbox: inbox)
    let notifier = Notifier(loop, settings: settings, inbox: inbox)
    hooks = Hooks(loop, inbox: inbox)

    let connections = Connections()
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
      loop, inbox: inbox, opener: opener, settings: settings, watchers: watchers,
      notifier: notifier, suspendDelay: SuspendDelay(loop, inbox: inbox), hooks: hooks,
      backups: backups)
    surroundings = Surroundings(loop, settings: settings, dispatcher: dispatcher)

    let health = Health(
      folder: folder, settings: settings, surroundings: surroundings, connections: connections,
      backups: backups, notifier: notifier, hooks: hooks)
    let planner = ReadPlanner(health: health, topicFiles: topicFiles, keys: keys)
    let responder = Responder(
      inbox: inbox, dispatcher: dispatcher, opener: opener, watchers: watchers, planner: planner,
      threads: ReadThreads(connections), keys: keys)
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
    // Much of the launch's code never runs again. It is a fifth of an idle daemon's memory.
    CurrentProcess.releaseCode()
    Log.write(.ready, "Vigil \(Version.release) is listening at \(Places.socket).")
    Systemd.notify(.ready)

    try loop.run {
      if server.hasRequests { surroundings.catchUpBeforeRequests() }
      // The daemon's own changes come first. The time between an alert's going out and the
      // commit that says so is the time in which a crash would repeat it.
      dispatcher.commitWaiting()
      if stopDeadline != nil, !isBusy {
        loop.stop()
        return true
      }
      let hasMoreToDo = server.turn()
      hooks.startHooksOfTurn()
      return hasMoreToDo
    }

    Systemd.notify(.stopping)
    Log.failure(of: .storage) { try opener.leaveShutdownNote(hookRuns: hooks.waitingRuns) }
    hooks.stopAll()
    opener.close()
  }

  private var isBusy: Bool { opener.current?.state.hasNewsOnItsWay ?? false }

  /// People start a fast and shut the machine down, so word of that gets a moment to go out.
  private func stop() {
    let isGathering = opener.current?.state.isGatheringForPhone ?? false
    guard isBusy || isGathering, stopDeadline == nil else { return loop.stop() }
    if isGathering { inbox.add(Submission(own: Action(own: PrepareForSuspend(), at: .now()))) }
    do {
      stopDeadline = try Source(loop, after: Self.longestStopDelay, loop.stop)
    } catch {
      Log.write(.loop, "\(error)")
      loop.stop()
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
