import Core
import Posix

/// Checks of the user's desktop session, which ask its own tools.
extension Checkup {
  private static let serverName: String = "org.freedesktop.Notifications"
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

  func checkNotifications(_ preferences: NoticePreferences) -> Finding {
    guard preferences.isEnabled else {
      return .ok(.notifications, "turned off by enabled under [notifications] in config.ini")
    }
    // It is the daemon's bus that matters, and this program's may be another.
    let address =
      health == nil ? Environment["DBUS_SESSION_BUS_ADDRESS"] : health?.report.notifications.bus
    let waiting = health?.report.notifications.waiting ?? 0

    var sentences: [String]
    if let address, Self.call("org.freedesktop.DBus", "GetId", at: address) != nil {
      // A listed name proves nothing, since the bus also lists a server that it cannot start. This
      // starts one just as an alert would.
      if let server = Self.call(Self.serverName, "GetServerInformation", at: address) {
        let presence = "\(server) is on the session bus"
        guard waiting > 0 else { return .ok(.notifications, presence) }
        sentences = ["\(presence), but has not taken every alert."]
      } else {
        sentences = ["No notification server answers on the session bus."]
      }
    } else {
      sentences = ["There is no session bus."]
    }
    if waiting > 0 {
      let reason = health?.report.notifications.error.map { " (\($0))" } ?? "."
      sentences.append("Alerts waiting: \(waiting)\(reason)")
    }
    return .warning(
      .notifications, sentences.joined(separator: " "),
      cure: """
        Install dbus-user-session and start a server such as dunst, mako or swaync. \
        Alerts wait until there is one.
        """)
  }

  /// The first text in the reply to a method that takes nothing, or `nil` if there is no reply.
  private static func call(_ service: String, _ method: String, at address: String) -> String? {
    let path = "/" + service.replacing(".", with: "/")
    // A machine may have either tool. Both print texts in quotes, and nothing for an error.
    let reply =
      output(of: ["busctl", "--address=\(address)", "call", service, path, service, method])
      ?? output(of: [
        "dbus-send", "--bus=\(address)", "--print-reply", "--dest=\(service)", path,
        "\(service).\(method)",
      ])
    return reply?.halves(at: "\"")?.after.halves(at: "\"")?.before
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
