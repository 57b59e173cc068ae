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
  func report(_ store: Result<Committer, any Error>) -> JSON {
    let stamp = Stamp.now()
    return [
      "version": Version.release.json,
      "pid": CurrentProcess.id.json,
      "connections": connections.count.json,
      "database": database(store),
      "utcOffset": stamp.zone.offset(stamp.now).json,
      "configurationProblems": settings.lastRead.problems.json,
      "configurationIsCurrent": surroundings.areSettingsCurrent.json,
      "configurationFolder": Places.configuration.json,
      "notifications": notifications(store),
      "hookFailures": hookFailures,
    ]
  }

  private func database(_ store: Result<Committer, any Error>) -> JSON {
    var lastBackup: Instant?
    var backupError = backups.failure
    do {
      lastBackup = try backups.lastMade()
    } catch {
      backupError = "\(error)"
    }
    let report: JSON = [
      "path": folder.database.json,
      "lastBackup": lastBackup.json,
      "backupError": backupError.json,
    ]
    do {
      return report.with("setAside", try store.get().database.setAside.report())
    } catch {
      return report.with("error", Refusal(storage: error, path: folder.database).message.json)
    }
  }

  private func notifications(_ store: Result<Committer, any Error>) -> JSON {
    let waiting =
      if case .success(let store) = store { store.state.waitingNotices.count } else { 0 }
    return ["bus": Bus.address.json, "waiting": waiting.json, "error": notifier.failure.json]
  }

  /// A hook that has been removed is no longer a problem.
  private var hookFailures: JSON {
    let failures = hooks.failures.values.filter { Files.exists($0.path) }
    let sorted = failures.sorted { first, second in first.path < second.path }
    return .array(
      sorted.map { failure in
        ["hook": failure.path.json, "at": failure.at.json, "error": failure.reason.json]
      })
  }
}
