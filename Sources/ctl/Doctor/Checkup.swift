import Core
import Host
import Posix

/// Everything that `ctl doctor` looks at.
///
/// No check throws: whatever goes wrong is a finding, and the other checks still run. Those that
/// need the daemon find nothing if it cannot be asked.
struct Checkup {
  private static let reload: String = "systemctl --user reload vigil.service, or send vigild SIGHUP"

  let daemon: Result<DaemonHealth, any Error>

  var findings: [Finding] {
    var findings = checkDaemon()
    findings.append(checkUnits())
    findings += checkFolders()
    findings += checkDatabase()
    findings += checkConfiguration()
    findings.append(checkTimeZone())
    findings.append(checkNotifications())
    findings += checkHooks()
    findings += checkServices()
    return findings
  }

  /// `nil` if the daemon could not be asked. `checkDaemon` says why.
  var health: DaemonHealth? {
    guard case .success(let health) = daemon else { return nil }
    return health
  }

  private func checkDaemon() -> [Finding] {
    switch daemon {
    case .failure(let error): [.fault(.socket, "\(error)")]
    case .success(let health): [.ok(.socket, Places.socket), checkVersions(daemon: health.version)]
    }
  }

  private func checkVersions(daemon version: String) -> Finding {
    let detail = "ctl \(Version.release), vigild \(version)"
    if version == Version.release { return .ok(.versions, detail) }
    return .warning(
      .versions, detail,
      cure: "Restart the daemon after an upgrade: systemctl --user restart vigil.service")
  }

  private func checkDatabase() -> [Finding] {
    guard let health, let path = health.databasePath else { return [] }
    if let error = health.databaseError { return [.fault(.database, error)] }

    var backup = "no backup yet"
    if let time = health.lastBackup {
      backup = "last backup \(Wording.current().time(time))"
    }
    var findings: [Finding] = [.ok(.database, "\(path), \(backup)")]
    findings += checkSetAside(health)
    if let error = health.backupError {
      let cure = "Free some space in \(Files.folder(of: path)), or check its permissions."
      findings.append(.fault(.backups, error, cure: cure))
    }
    return findings
  }

  private func checkSetAside(_ health: DaemonHealth) -> [Finding] {
    guard health.setAsideCount > 0 else { return [] }
    let summary = Finding.fault(
      .database,
      "Set aside and kept: \(health.setAsideCount.counted("unreadable row")). The rest works.",
      cure: """
        Correct or delete each in the table set_aside with sqlite3, then restart vigild. \
        Or stop it, and go back to a backup with "vigild --restore FILE".
        """)
    return health.setAsideRows.map { .fault(.database, $0) } + [summary]
  }

  private func checkConfiguration() -> [Finding] {
    let path = Places.configurationFile(in: configurationFolder)
    let problems = Configuration.load(from: path).problems
    guard problems.isEmpty else {
      return problems.map { problem in
        .fault(.configuration, "\(path), \(problem)", cure: "Correct it, and save the file.")
      }
    }
    if let health, !health.isConfigurationCurrent {
      let detail = "\(path) changed since the daemon read it."
      return [.warning(.configuration, detail, cure: "Run \(Self.reload).")]
    }
    return [.ok(.configuration, Files.exists(path) ? path : "defaults (there is no \(path))")]
  }

  private func checkServices() -> [Finding] {
    guard let errors = health?.serviceErrors else { return [] }
    func fault(_ subject: Finding.Subject, _ error: String, retry: String) -> Finding {
      .fault(subject, error, cure: "When that is mended, try again: \(retry)")
    }
    var findings = errors.sharing.map { sharing -> Finding in
      if sharing.isTimerIdle {
        return .fault(.share, sharing.error, cure: "Check the network, and [share] in config.ini.")
      }
      return fault(.share, sharing.error, retry: "ctl send share")
    }
    if let error = errors.weather {
      findings.append(fault(.weather, error, retry: "ctl weather --refresh"))
    }
    if let error = errors.cloud {
      findings.append(fault(.cloud, error, retry: "ctl cloud store"))
    }
    return findings
  }
}
