import Core
import Posix

/// Checks of the user's desktop session, which ask its own tools.
extension Checkup {
  private static let toolTimeoutSeconds: Int = 3
  private static let toolOutputLimit: Int = 4.mebibytes
  /// The exit status of `timeout` when there is no such program.
  private static let notFoundStatus: Int32 = 127

  func checkUnits() -> Finding {
    let units = ["vigil.socket", "vigil.service"]
    let states = Self.output(of: ["systemctl", "--user", "is-enabled"] + units)?.words ?? []
    if states == ["enabled", "enabled"] {
      return .ok(.units, "vigil.socket and vigil.service are enabled")
    }
    var cause = "The units are not installed, or systemd --user is not running"
    if states.count == units.count {
      cause = zip(units, states).map { unit, state in "\(unit) is \(state)" }.listed("and")
    }
    return .warning(
      .units, cause + ", so nothing starts the daemon at login.",
      cure: "After installing: systemctl --user enable --now vigil.socket")
  }

  func checkNotifications() -> Finding {
    // It is the daemon's bus that matters, and this program's may be another.
    let address = health == nil ? Environment["DBUS_SESSION_BUS_ADDRESS"] : health?.busAddress
    let names = address.flatMap(Self.namesOnBus) ?? ""
    let waiting = health?.waitingAlerts ?? 0

    var detail: String
    if names.isEmpty {
      detail = "There is no session bus."
    } else if waiting > 0 {
      detail = "No notification server answers."
    } else if names.contains("org.freedesktop.Notifications") {
      return .ok(.notifications, "a notification server is on the session bus")
    } else {
      detail = "No notification server is on the session bus."
    }
    if waiting > 0 { detail += " Alerts waiting: \(waiting)." }
    return .warning(
      .notifications, detail,
      cure: """
        Install dbus-user-session and start a server such as dunst or mako. \
        Alerts wait until there is one.
        """)
  }

  /// A machine may have either tool.
  private static func namesOnBus(at address: String) -> String? {
    if let names = output(of: ["busctl", "--address=\(address)", "list", "--no-legend"]) {
      return names
    }
    return output(of: [
      "dbus-send", "--bus=\(address)", "--print-reply", "--dest=org.freedesktop.DBus", "/",
      "org.freedesktop.DBus.ListNames",
    ])
  }

  /// What a tool prints before its time is up, or `nil` if it cannot be run.
  private static func output(of arguments: [String]) -> String? {
    do {
      let (reader, writer) = try Descriptor.pipe()
      let nowhere = try Descriptor(path: "/dev/null", mode: .readAndWrite)
      // The output ends only once this process has let go of the writing end too.
      let process = try Process.spawn(
        ["timeout", String(toolTimeoutSeconds)] + arguments,
        streams: [nowhere, consume writer, nowhere])
      let bytes = try reader.readAll(limit: toolOutputLimit)
      guard try Process.wait(for: process) != notFoundStatus else { return nil }
      return String(decoding: bytes, as: UTF8.self)
    } catch {
      // Whatever kept the tool from running, the check reports that it found nothing there.
      return nil
    }
  }
}
