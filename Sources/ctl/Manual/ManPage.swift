import Core
import Host

/// The manual pages.
enum ManPage {
  private static let programsSection: Int = 1
  private static let fileFormatsSection: Int = 5

  private static let socketVariable: Term = Term(
    usage: "VIGIL_SOCKET", explanation: "The socket, in place of $XDG_RUNTIME_DIR/vigil/socket.")

  static var ctl: String {
    var roff = Roff(
      name: "ctl", section: programsSection,
      purpose: "control Vigil, a fasting timer with to-dos and a journal")
    roff.add(section: "SYNOPSIS")
    roff.add(raw: ".B ctl", ".I COMMAND", ".RI [ ARGUMENTS ]")
    roff.add(section: "DESCRIPTION")
    roff.add(text: Program.summary + " It is also installed as vigilctl.")

    roff.add(section: "COMMANDS")
    for command in Program.commands {
      roff.add(subsection: command.usage)
      roff.add(text: command.summary)
      for paragraph in command.paragraphs {
        roff.add(paragraph: paragraph)
      }
      roff.add(terms: command.options.map(\.term))
      roff.add(examples: command.examples)
    }

    roff.add(section: "ACTIONS")
    for action in Vocabulary.vigil.actions {
      roff.add(subsection: action.name)
      roff.add(text: action.explanation)
      roff.add(terms: action.parameters.map(\.term))
    }

    roff.add(section: "EXIT STATUS")
    roff.add(text: ExitStatus.explanation)
    roff.add(section: "ENVIRONMENT")
    roff.add(terms: [
      socketVariable,
      Term(usage: "NO_COLOR", explanation: "Turns colour off."),
      Term(usage: "TZ", explanation: "The zone in which times are read and shown."),
    ])
    return roff.page
  }

  static var daemon: String {
    let options = DaemonUsage.options.map { usage, help in Term(usage: usage, explanation: help) }
    var roff = Roff(name: "vigild", section: programsSection, purpose: "the Vigil daemon")
    roff.add(section: "SYNOPSIS")
    roff.add(raw: ".B vigild", ".RI [ OPTION ]")
    roff.add(section: "DESCRIPTION")
    roff.add(text: DaemonUsage.summary)
    roff.add(section: "OPTIONS")
    roff.add(terms: options)
    roff.add(section: "ENVIRONMENT")
    roff.add(terms: [socketVariable])
    roff.add(section: "FILES")
    roff.add(terms: [
      Term(
        usage: "$XDG_DATA_HOME/vigil/vigil.db",
        explanation: "The database. Its backups are in backups/ beside it."),
      Term(usage: "$XDG_CONFIG_HOME/vigil/config.ini", explanation: "Settings."),
      Term(usage: "$XDG_CONFIG_HOME/vigil/hooks/", explanation: "Programs to run after events."),
    ])
    return roff.page
  }

  static func page(of helper: Helper) -> String {
    var roff = Roff(name: helper.name, section: programsSection, purpose: helper.purpose)
    roff.add(section: "DESCRIPTION")
    roff.add(text: helper.summary)
    roff.add(terms: helper.options.map { usage, help in Term(usage: usage, explanation: help) })
    roff.add(section: "ENVIRONMENT")
    roff.add(terms: [socketVariable])
    return roff.page
  }

  static var configuration: String {
    var roff = Roff(
      name: "vigil-config", section: fileFormatsSection, purpose: "settings for Vigil")
    roff.add(section: "DESCRIPTION")
    roff.add(text: SettingsSection.introduction)
    roff.add(section: "SETTINGS")
    for section in SettingsSection.all {
      roff.add(subsection: section.heading)
      roff.add(terms: section.terms)
    }
    return roff.page
  }
}
