import Core
import Host
import Posix

/// Under systemd the daemon does not have the shell's variables, so the two may use other folders.
extension Checkup {
  /// The folder of `config.ini` and the hooks that count, which is the daemon's.
  var configurationFolder: String { health?.report.configurationFolder ?? Places.configuration }

  func checkFolders() -> [Finding] {
    [checkConfigurationFolder(), checkDataFolder()].compactMap { $0 }
  }

  private func checkConfigurationFolder() -> Finding? {
    let own = Places.configuration
    guard let daemons = health?.report.configurationFolder, !Self.isSameFolder(own, daemons) else {
      return nil
    }
    let detail = "The daemon reads its settings and hooks in \(daemons), and not in \(own)."
    let cure = Self.cure(for: "XDG_CONFIG_HOME", daemonsFolder: daemons)
    let isSomethingIgnored = Files.exists(Places.configurationFile) || Files.exists(Places.hooks)
    return isSomethingIgnored
      ? .fault(.configuration, detail, cure: cure) : .warning(.configuration, detail, cure: cure)
  }

  private func checkDataFolder() -> Finding? {
    let own = Places.data
    guard let daemons = health?.report.database.path.map(Files.folder),
      !Self.isSameFolder(own, daemons)
    else { return nil }
    // A daemon that is only told of another folder would begin an empty store there.
    let move = """
      First stop vigil.socket and vigil.service, and move the data: \
      "mkdir -p \(own.shellWord) && mv -T \(daemons.shellWord) \(own.shellWord)".
      """
    return .warning(
      .database,
      "The daemon keeps its data in \(daemons), but \"vigild --restore\" here would use \(own).",
      cure: Self.cure(for: "XDG_DATA_HOME", daemonsFolder: daemons, firstStep: move))
  }

  private static func cure(
    for variable: String, daemonsFolder: String, firstStep: String? = nil
  ) -> String {
    guard let value = Environment[variable], value.hasPrefix("/") else {
      let base = Files.folder(of: daemonsFolder)
      return "Give this shell the daemon's folder: export \(variable)=\(base.shellWord)"
    }
    let steps = [
      "systemd does not see this shell's \(variable).", firstStep,
      stepsToGiveDaemon(variable, value: value),
    ]
    return steps.compactMap { $0 }.joined(separator: " ")
  }

  static func stepsToGiveDaemon(_ variable: String, value: String) -> String {
    """
    Run "systemctl --user import-environment \(variable)" and restart vigil.service. \
    To make that last, add the line \(variable)=\(value.shellWord) \
    to ~/.config/environment.d/vigil.conf.
    """
  }

  /// A link or a doubled slash gives one folder two names.
  private static func isSameFolder(_ first: String, _ second: String) -> Bool {
    if first.split(separator: "/") == second.split(separator: "/") { return true }
    // What cannot be looked at cannot be shown to be the same.
    let firstIdentity = try? Files.status(first)?.identity
    let secondIdentity = try? Files.status(second)?.identity
    return firstIdentity != nil && firstIdentity == secondIdentity
  }
}
