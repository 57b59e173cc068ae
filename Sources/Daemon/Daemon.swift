import CSystemd
import Core
import Glibc
import Host
import Posix

/// The imperative shell, put together.
@Loop
final class Daemon {
  private let loop: EventLoop
  private let listener: Listener
  private let keeper: Keeper
  private let server: Server
  private let notifier: Notifier
  private let hooks: Hooks
  private let clock: WallClock
  private let settings: Settings = Settings()

  init() throws {
    loop = try EventLoop()
    listener = try Listener(path: Places.socket)
    (notifier, hooks, clock) = (Notifier(loop), Hooks(loop), try WallClock(loop))
    keeper = Keeper(
      folder: Places.data, loop: loop, dependencies: .live(loop, clock, notifier, hooks, settings))
    let responder = Responder(keeper)
    server = try Server(loop, listener: listener, responder: responder)

    responder.health = { [unowned self] in health }
    settings.storeID = { [unowned keeper] in try keeper.open().database.id }
    hooks.submit = { [unowned keeper] in keeper.perform($0) }
    clock.onResume = { [unowned keeper] in
      keeper.send(Action(own: Command("wake", ["seconds": $0.json]), .now()))
    }
    notifier.onButton = { [unowned self] in press($1, on: $0) }
    keeper.onClose = { [unowned server] in server.dropWatchers() }
    keeper.onCommit = { [unowned self] revisions, state in
      server.committed(revisions)
      notifier.follow(state)
    }
  }

  func run() throws {
    defer { Log.failure(of: "socket", listener.close) }
    let signals =
      try [SIGTERM, SIGINT].map { try Source(loop, signal: $0) { [loop] in loop.stop() } }
      + [Source(loop, signal: SIGHUP) { [unowned self] in configure(isReload: true) }]
    configure(isReload: false)
    do {
      _ = try keeper.open()
    } catch {
      // Exiting over a damaged database would only run systemd into its start limit, and hide the reason.
      guard (error as? StorageError)?.kind != .inUse else {
        throw Refusal(storage: error, path: keeper.path)
      }
      keeper.failed(error)
    }
    Log.write("ready", "Vigil \(Version.release) is listening at \(Places.socket).")
    sd_notify(0, "READY=1")
    try loop.run(turn: server.turn)
    sd_notify(0, "STOPPING=1")
    hooks.stopAll()
    keeper.close()
    withExtendedLifetime(signals) {}
  }

  private func configure(isReload: Bool) {
    guard settings.load(isReload: isReload) else { return }
    notifier.urgency = settings.current.preferences.urgency
    keeper.configure(settings.current.preferences)
  }

  private func press(_ command: Command, on notice: Notice) {
    Log.failure(of: "notifications") {
      guard notice.applies(to: try keeper.open().state) else { return }
      _ = try keeper.perform([
        Submission(change: Request.Change(.command(command)), origin: .button)
      ])[0].get()
    }
  }

  private var health: JSON {
    let open = Result { try keeper.open() }
    let backup = Result { try keeper.backups.backups.all().first?.made }
    var database: JSON = [
      "path": keeper.path.json, "lastBackup": (try? backup.get())?.json ?? .null,
      "backupError": keeper.backups.failure.json,
    ]
    if case .failure(let error) = backup {
      database = database.with("backupError", "\(error)".json)
    }
    if case .failure(let error) = open {
      database = database.with("error", Refusal(storage: error, path: keeper.path).message.json)
    }
    let failures = hooks.failures.filter { Files.exists($0.key) }.sorted { $0.key < $1.key }.map {
      path, failure -> JSON in
      ["hook": path.json, "at": failure.at.json, "error": failure.reason.json]
    }
    return [
      "version": Version.release.json, "pid": CurrentProcess.id.json,
      "connections": server.connectionCount.json,
      "database": database,
      "utcOffset": Zone.system.offset(Stamp.now().now).json,
      "configurationProblems": settings.problems.json,
      "configurationIsCurrent": (Configuration.load() == settings.current).json,
      "notifications": [
        "bus": Bus.address.json, "waiting": ((try? open.get())?.state.notices.count ?? 0).json,
        "error": notifier.failure.json,
      ],
      "hookFailures": .array(failures),
    ]
  }
}
