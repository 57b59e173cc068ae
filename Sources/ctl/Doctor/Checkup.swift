import Client
import Core
import Host
import Posix

/// Everything that `doctor` looks at.
struct Checkup {
  struct Finding {
    enum Verdict: String {
      case ok
      case warning
      case fault
    }

    let verdict: Verdict
    let subject: String
    let detail: String
    let cure: String?

    init(_ verdict: Verdict, _ subject: String, _ detail: String, cure: String? = nil) {
      (self.verdict, self.subject, self.detail, self.cure) = (verdict, subject, detail, cure)
    }
  }

  /// What the daemon says of itself.
  struct Daemon {
    let health: JSON
    /// The parts of the state that hold services' errors, if the database is open.
    var state: JSON = [:]

    init(_ connection: Connection) throws {
      health = try connection.query("health", patience: 10_000)
      guard health["database"]["error"].isNull else { return }
      for part in ["timers", "weather", "cloud"] {
        state = state.with(part, try connection.request(["get": "/\(part)"])["value"])
      }
    }
  }

  let daemon: Result<Daemon, any Error>

  private static let reload: String = "systemctl --user reload vigil.service, or send vigild SIGHUP"
  private var health: JSON { (try? daemon.get())?.health ?? .null }

  var findings: [Finding] {
    socket + [units] + database + configuration + [zone, notifications] + hooks + services
  }

  private var socket: [Finding] {
    if case .failure(let error) = daemon { return [Finding(.fault, "socket", "\(error)")] }
    let version = health["version"].string ?? ""
    let restart = "Restart the daemon after an upgrade: systemctl --user restart vigil.service"
    return [
      Finding(.ok, "socket", Places.socket),
      Finding(
        version == Version.release ? .ok : .warning, "versions",
        "ctl \(Version.release), vigild \(version)",
        cure: version == Version.release ? nil : restart),
    ]
  }

  private var units: Finding {
    let states =
      Self.output(of: ["systemctl", "--user", "is-enabled", "vigil.socket", "vigil.service"])?.words
      ?? []
    guard states != ["enabled", "enabled"] else {
      return Finding(.ok, "units", "vigil.socket and vigil.service are enabled")
    }
    let detail =
      states.count == 2
      ? "vigil.socket is \(states[0]) and vigil.service is \(states[1])"
      : "The units are not installed, or systemd --user is not running"
    return Finding(
      .warning, "units", detail + ", so nothing starts the daemon at login.",
      cure: "After installing: systemctl --user enable --now vigil.socket")
  }

  private var database: [Finding] {
    let database = health["database"]
    guard let path = database["path"].string else { return [] }
    if let error = database["error"].string { return [Finding(.fault, "database", error)] }
    let backup =
      (try? Instant(json: database["lastBackup"])).map {
        "last backup \(Wording.current().time($0))"
      }
      ?? "no backup yet"
    let failure = database["backupError"].string.map {
      Finding(
        .fault, "backups", $0,
        cure: "Free some space in \(Files.folder(of: path)), or check its permissions.")
    }
    return [Finding(.ok, "database", "\(path), \(backup)")] + (failure.map { [$0] } ?? [])
  }

  private var configuration: [Finding] {
    let (path, problems) = (Places.configurationFile, Configuration.load().problems)
    guard problems.isEmpty else {
      return problems.map {
        Finding(
          .fault, "configuration", "\(path), \($0)", cure: "Correct it, then: \(Self.reload).")
      }
    }
    guard health["configurationIsCurrent"] != false else {
      return [
        Finding(
          .warning, "configuration", "\(path) changed since the daemon read it.",
          cure: "Run \(Self.reload).")
      ]
    }
    return [
      Finding(.ok, "configuration", Files.exists(path) ? path : "defaults (there is no \(path))")
    ]
  }

  private var zone: Finding {
    let (offset, name) = (Zone.system.offset(.now), Environment["TZ"].map { $0.after(":") ?? $0 })
    let isKnown = name.map {
      Files.exists(
        $0.hasPrefix("/") ? $0 : "\(Environment["TZDIR"] ?? "/usr/share/zoneinfo")/\($0)")
        || $0 == "UTC"
        || $0.contains(where: \.isNumber)
    }
    guard isKnown != false else {
      return Finding(
        .fault, "time zone",
        "TZ is \((name ?? "").quoted), which is not a known zone, so times are in UTC.",
        cure: "Install tzdata, or pick one from \"timedatectl list-timezones\".")
    }
    guard let other = health["utcOffset"].int, other != offset else {
      return Finding(.ok, "time zone", "\(name ?? "the system's"), UTC\(Zone.text(offset: offset))")
    }
    return Finding(
      .warning, "time zone",
      "ctl is at UTC\(Zone.text(offset: offset)), but the daemon at UTC\(Zone.text(offset: other)).",
      cure:
        "Unset TZ, or give it to the daemon too: systemctl --user import-environment TZ, then restart vigil.service."
    )
  }

  private var notifications: Finding {
    let bus =
      (health.isNull
        ? Environment["DBUS_SESSION_BUS_ADDRESS"] : health["notifications"]["bus"].string)
    let names = bus.flatMap { address in
      Self.output(of: ["busctl", "--address=\(address)", "list", "--no-legend"])
        ?? Self.output(of: [
          "dbus-send", "--bus=\(address)", "--print-reply", "--dest=org.freedesktop.DBus", "/",
          "org.freedesktop.DBus.ListNames",
        ])
    }
    let waiting = health["notifications"]["waiting"].int ?? 0
    if names?.contains("org.freedesktop.Notifications") == true, waiting == 0 {
      return Finding(.ok, "notifications", "a notification server is on the session bus")
    }
    let detail =
      names?.isEmpty != false
      ? "There is no session bus."
      : waiting == 0
        ? "No notification server is on the session bus." : "No notification server answers."
    return Finding(
      .warning, "notifications", detail + (waiting > 0 ? " Alerts waiting: \(waiting)." : ""),
      cure:
        "Install dbus-user-session and start a server such as dunst or mako. Alerts wait until there is one."
    )
  }

  private var hooks: [Finding] {
    let failures = (health["hookFailures"].array ?? []).map {
      Finding(
        .fault, "hooks", "\($0["hook"].string ?? ""): \($0["error"].string ?? "")",
        cure: "Correct the hook. This clears when it next runs well.")
    }
    do {
      return try failures
        + Files.list(Places.hooks).filter { !$0.hasPrefix(".") }.flatMap(Self.check(hook:))
    } catch {
      return failures + [Finding(.fault, "hooks", "\(error)")]
    }
  }

  private static func check(hook name: String) throws -> [Finding] {
    let (path, event) = (
      Places.hooks + "/" + name, name.hasSuffix(".d") ? String(name.dropLast(2)) : name
    )
    guard Catalog.events.contains(event) else {
      return [
        Finding(
          .warning, "hooks",
          "\(path) is named after no event.\(Catalog.events.suggestion(for: event))")
      ]
    }
    return try (event == name ? [path] : Files.list(path).map { path + "/" + $0 }).map {
      Files.isExecutable($0)
        ? Finding(.ok, "hooks", $0)
        : Finding(.warning, "hooks", "\($0) is not executable.", cure: "chmod +x \($0)")
    }
  }

  private var services: [Finding] {
    let state = (try? daemon.get())?.state ?? .null
    let errors =
      (state["timers"].object?.values ?? []).map { ("share", $0["sharingError"], "ctl send share") }
      + [
        ("weather", state["weather"]["error"], "ctl weather --refresh"),
        ("cloud", state["cloud"]["error"], "ctl cloud store"),
      ]
    return errors.compactMap { subject, error, retry in
      error.string.map {
        Finding(.fault, subject, $0, cure: "When that is mended, try again: \(retry)")
      }
    }
  }

  /// What a program prints within three seconds, or `nil` if it cannot be run.
  private static func output(of arguments: [String]) -> String? {
    try? {
      let (reader, writer) = try Descriptor.pipe()
      let null = try Descriptor(path: "/dev/null", mode: .readAndWrite)
      let process = try Process.spawn(
        ["timeout", "3"] + arguments, streams: [null, consume writer, null])
      let text = String(decoding: try reader.readAll(limit: 1 << 22), as: UTF8.self)
      return try Process.wait(for: process) == 127 ? nil : text
    }()
  }
}
