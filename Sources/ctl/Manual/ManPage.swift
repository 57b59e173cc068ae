import Core

/// The manual pages, in roff.
enum ManPage {
  static var ctl: String {
    let commands = Program.commands.flatMap { command -> [String] in
      var lines = [".SS \"\(escaped(command.usage))\"", escaped(command.summary)]
      for paragraph in command.paragraphs { lines += [".PP", escaped(paragraph)] }
      lines += terms(command.options.map { ($0.usage, $0.explanation) })
      return lines + [".PP", ".RS", ".nf"] + command.examples.map(escaped) + [".fi", ".RE"]
    }
    let actions = Catalog.actions.flatMap {
      [".SS \($0.name)", escaped($0.explanation)]
        + terms($0.parameters.map { ($0.usage, $0.explanation) })
    }
    return page(
      "ctl", 1, "control Vigil, a fasting timer with to-dos and a journal",
      [
        ("SYNOPSIS", [".B ctl", ".I COMMAND", ".RI [ ARGUMENTS ]"]),
        ("DESCRIPTION", [escaped(Program.summary + " It is also installed as vigilctl.")]),
        ("COMMANDS", commands), ("ACTIONS", actions), ("EXIT STATUS", [escaped(Program.statuses)]),
        (
          "ENVIRONMENT",
          terms([
            socket, ("NO_COLOR", "Turns colour off."),
            ("TZ", "The zone in which times are read and shown."),
          ])
        ),
      ])
  }

  static var daemon: String {
    page(
      "vigild", 1, "the Vigil daemon",
      [
        ("SYNOPSIS", [".B vigild", ".RI [ OPTION ]"]),
        ("DESCRIPTION", [escaped(DaemonUsage.summary)]),
        ("OPTIONS", terms(DaemonUsage.options.map { ($0, $1) })), ("ENVIRONMENT", terms([socket])),
        (
          "FILES",
          terms([
            (
              "$XDG_DATA_HOME/vigil/vigil.db",
              "The database. Its backups are in backups/ beside it."
            ),
            ("$XDG_CONFIG_HOME/vigil/config.ini", "Settings."),
            ("$XDG_CONFIG_HOME/vigil/hooks/", "Programs to run after events."),
          ])
        ),
      ])
  }

  static var configuration: String {
    let sections = Setting.sections.flatMap { name, settings in
      [".SS [\(name)]"] + terms(settings.map { ($0.usage, $0.help) })
    }
    return page(
      "vigil-config", 5, "settings for Vigil",
      [("DESCRIPTION", [escaped(Setting.syntax)]), ("SETTINGS", sections)])
  }

  private static let socket: (String, String) = (
    "VIGIL_SOCKET", "The socket, in place of $XDG_RUNTIME_DIR/vigil/socket."
  )

  private static func page(
    _ name: String, _ section: Int, _ purpose: String, _ parts: [(title: String, lines: [String])]
  ) -> String {
    let head = [
      ".TH \(name.uppercased()) \(section) \"\" \"Vigil \(Version.release)\"", ".ad l", ".SH NAME",
      "\(name) \\- \(purpose)",
    ]
    let tail = [".SH SEE ALSO", ".BR vigilctl (1),", ".BR vigild (1),", ".BR vigil\\-config (5)"]
    return (head + parts.flatMap { [".SH " + $0.title] + $0.lines } + tail).joined(separator: "\n")
  }

  private static func terms(_ items: [(String, String)]) -> [String] {
    items.flatMap { [".TP", "\\fB\(escaped($0))\\fR", escaped($1)] }
  }

  private static func escaped(_ text: String) -> String {
    let replacements: [Unicode.Scalar: String] = [
      "\\": "\\e", "-": "\\-", "'": "\\(aq", "\"": "\\(dq", "…": "\\&...", "`": "", "~": "\\(ti",
    ]
    return text.escaping { replacements[$0] }
  }
}

extension Setting {
  static let syntax: String = """
    Vigil reads $XDG_CONFIG_HOME/vigil/config.ini when it starts, and on SIGHUP or "systemctl --user reload vigil.service". \
    Every setting is optional. A comment begins with ; or # at the start of a line or after a space; put a value in \
    quotes if it holds one of those after a space. A mistake is reported with its line in the log and by "ctl doctor". \
    At start-up the other lines still apply, and on a reload the last good settings stay.
    """

  static var sections: [(name: String, settings: [Setting])] {
    all.reduce(into: []) { sections, setting in
      if sections.last?.name != setting.section { sections.append((setting.section, [])) }
      sections[sections.count - 1].settings.append(setting)
    }
  }

  var usage: String { "\(key) = \(example)".trimmed }
}
