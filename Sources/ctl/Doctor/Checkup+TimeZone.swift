import Core
import Host
import Posix

extension Checkup {
  func checkTimeZone() -> Finding {
    let name = SystemZone.name
    if let name, !Self.isKnownZone(name) {
      return .fault(
        .timeZone, "TZ is \(name.quoted), which is not a known zone, so times are in UTC.",
        cure: "Install tzdata, or pick one from \"timedatectl list-timezones\".")
    }

    let offset = Zone.system.offset(.now)
    let offsetText = "UTC" + Zone.text(offset: offset)
    if let daemonOffset = health?.report.utcOffset, daemonOffset != offset {
      return .warning(
        .timeZone,
        "ctl is at \(offsetText), but the daemon at UTC\(Zone.text(offset: daemonOffset)).",
        cure: Self.cureForDifferentZones)
    }
    return .ok(.timeZone, "\(name ?? "the system's"), \(offsetText)")
  }

  private static var cureForDifferentZones: String {
    guard let zone = Environment["TZ"] else {
      return """
        Take the daemon's TZ away: run "systemctl --user unset-environment TZ", remove it from \
        ~/.config/environment.d if it is there, and restart vigil.service.
        """
    }
    let steps = stepsToGiveDaemon("TZ", value: zone)
    guard let name = SystemZone.name, name.hasPrefix("/") else {
      return "Unset TZ, or give it to the daemon too. " + steps
    }
    return """
      The daemon reads the file that TZ names only once, so restart it if that has changed. \
      Otherwise unset TZ, or give it to the daemon too. \(steps)
      """
  }

  private static func isKnownZone(_ name: String) -> Bool {
    // A name with a number, such as CET-1CEST, is a rule and needs no file.
    if name == "UTC" || name.contains(where: \.isNumber) { return true }
    let folder = Environment["TZDIR"] ?? "/usr/share/zoneinfo"
    return Files.exists(name.hasPrefix("/") ? name : "\(folder)/\(name)")
  }
}
