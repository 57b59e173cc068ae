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
    let path = Places.configurationFile(in: configurationFolder)
    let configuration = Configuration.load(from: path)
    findings += checkConfiguration(configuration, at: path)
    findings.append(checkTimeZone())
    findings.append(checkNotifications(configuration.preferences.notices))
    findings += checkHooks()
    findings += checkServices()
    findings += checkPhone()
    findings += checkSync()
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
    case .success(let health):
      [.ok(.socket, Places.socket), checkVersions(daemon: health.report.version)]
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
    guard let health, let path = health.report.database.path else { return [] }
    if let error = health.report.database.error { return [.fault(.database, error)] }

    var backup = "no backup yet"
    if let time = health.report.database.lastBackup {
      backup = "last backup \(wording.time(time))"
    }
    var findings: [Finding] = [.ok(.database, "\(path), \(backup)")]
    findings += checkSetAside(health)
    if let error = health.report.database.backupError {
      let cure = "Free some space in \(Files.folder(of: path)), or check its permissions."
      findings.append(.fault(.backups, error, cure: cure))
    }
    return findings
  }

  private func checkSetAside(_ health: DaemonHealth) -> [Finding] {
    guard let count = health.report.database.setAside?.count, count > 0 else { return [] }
    let summary = Finding.fault(
      .database,
      "Set aside and kept: \(count.counted("unreadable row")). The rest works.",
      cure: """
        Correct or delete each in the table set_aside with sqlite3, then restart vigild. \
        Or stop it, and go back to a backup with "vigild --restore FILE".
        """)
    return health.setAsideRows.map { .fault(.database, $0) } + [summary]
  }

  private func checkConfiguration(_ configuration: Configuration, at path: String) -> [Finding] {
    guard configuration.problems.isEmpty else {
      return configuration.problems.map { problem in
        .fault(.configuration, "\(path), \(problem)", cure: "Correct it, and save the file.")
      }
    }
    if let health, !health.report.isConfigurationCurrent {
      let detail = "\(path) changed since the daemon read it."
      return [.warning(.configuration, detail, cure: "Run \(Self.reload).")]
    }
    if Files.exists(path) { return [.ok(.configuration, path)] }
    // Reading a link fails where there is none, which is the usual case.
    if let target = try? Files.target(ofLink: path) {
      let detail = "\(path) is a link to \(target), which is missing, so the defaults apply."
      return [.warning(.configuration, detail, cure: "Put the file back, or remove the link.")]
    }
    return [.ok(.configuration, "defaults (there is no \(path))")]
  }

  private func checkServices() -> [Finding] {
    guard let errors = health?.serviceErrors else { return [] }
    func fault(_ subject: Finding.Subject, _ error: String, retry: String) -> Finding {
      .fault(subject, error, cure: "When that is fixed, try again: \(retry)")
    }
    var findings = errors.sharing.map { sharing -> Finding in
      let check = "Check the network, and [share] in config.ini."
      if sharing.isTimerIdle { return .fault(.share, sharing.error, cure: check) }
      if sharing.isQueued {
        return .fault(.share, sharing.error, cure: "\(check) The share is tried again by itself.")
      }
      return fault(.share, sharing.error, retry: "ctl share")
    }
    if let error = errors.weather {
      findings.append(fault(.weather, error, retry: "ctl weather --refresh"))
    }
    if let error = errors.cloud.error?.followed(by: errors.cloud.hints) {
      let retry = errors.cloud.wasRestoring ? "ctl cloud restore" : "ctl cloud store"
      findings.append(
        errors.cloud.isWaitingForCode ? .fault(.cloud, error) : fault(.cloud, error, retry: retry))
    } else if let stored = errors.cloud.stored {
      findings.append(.ok(.cloud, "last copy stored \(wording.time(stored))"))
    }
    return findings
  }
}

extension Checkup {
  /// The daemon may be away or of another release, so the doctor reads the settings itself.
  var wording: Wording { Configuration.load().preferences.wording(at: .now, in: .system) }
}
