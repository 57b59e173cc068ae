import Core
import Host
import Posix

/// Follows what the user may change while the daemon runs: `config.ini` and the time zone.
@Loop
final class Surroundings {
  private let settings: Settings
  private let dispatcher: Dispatcher
  private let configurationFile: FileFollower
  private let zoneFile: FileFollower

  init(_ loop: EventLoop, settings: Settings, dispatcher: Dispatcher) {
    self.settings = settings
    self.dispatcher = dispatcher
    let readIfChanged: @Loop () -> Void = {
      if settings.reloadIfChanged() { dispatcher.preferencesDidChange() }
    }
    configurationFile = FileFollower(
      loop, path: Places.configurationFile, topic: .configuration, readIfChanged)
    zoneFile = FileFollower(loop, path: SystemZone.path, topic: .clock) {
      SystemZone.reload()
      dispatcher.zoneDidChange()
    }
    // The file may have been saved after it was read, and before it was watched.
    readIfChanged()
  }

  /// Whether the settings are those in the file, or are about to be.
  var areSettingsCurrent: Bool {
    configurationFile.isWaitingForQuiet || Configuration.load() == settings.current
  }

  /// A script that saves the file and then sends a request expects the new settings.
  func catchUpBeforeRequests() {
    configurationFile.stopWaitingIfSaved()
    zoneFile.stopWaitingIfSaved()
  }

  /// For SIGHUP. A file on another machine can change without this one being told.
  func reload() {
    if settings.reload() { dispatcher.preferencesDidChange() }
  }
}
