import Core
import Host
import Posix
import Storage

/// Answers the `health` query, which `ctl doctor` explains.
@Loop
struct Health {
  let folder: DataFolder
  let settings: Settings
  let surroundings: Surroundings
  let connections: Connections
  let backups: BackupSchedule
  let notifier: Notifier
  let hooks: Hooks

  /// `store` is the open store, or why the database cannot be opened.
  func report(_ store: Result<Committer, any Error>) -> HealthReport {
    var report = HealthReport.blank
    report.version = Version.release
    report.pid = CurrentProcess.id
    report.connections = connections.count
    report.database = database(store)
    let stamp = Stamp.now()
    report.utcOffset = stamp.zone.offset(stamp.now)
    report.configurationProblems = settings.lastRead.problems
    report.isConfigurationCurrent = surroundings.areSettingsCurrent
    report.configurationFolder = Places.configuration
    report.notifications.bus = Bus.address
    report.notifications.error = notifier.failure
    if case .success(let store) = store {
      report.notifications.waiting = store.state.waitingNotices.count
    }
    report.hookFailures = hookFailures
    return report
  }

  private func database(_ store: Result<Committer, any Error>) -> HealthReport.Database {
    var report = HealthReport.Database.blank
    report.path = folder.database
    report.backupError = backups.failure
    do {
      report.lastBackup = try backups.lastMade()
    } catch {
      report.backupError = "\(error)"
    }
    do {
      report.setAside = try store.get().database.setAside.report()
    } catch {
      report.error = Refusal(storage: error, path: folder.database).message
    }
    return report
  }

  /// A hook that has been removed is no longer a problem.
  private var hookFailures: [HealthReport.HookFailure] {
    let failures = hooks.failures.values.filter { Files.exists($0.path) }
    let sorted = failures.sorted { first, second in first.path < second.path }
    return sorted.map { HealthReport.HookFailure(hook: $0.path, at: $0.at, error: $0.reason) }
  }
}
