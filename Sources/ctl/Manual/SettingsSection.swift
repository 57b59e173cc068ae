import Core

/// The settings under one heading of `config.ini`.
struct SettingsSection {
  /// What the manual says before it lists the sections.
  static let introduction: String = """
    Vigil reads $XDG_CONFIG_HOME/vigil/config.ini when it starts, whenever the file is saved, and \
    on SIGHUP. Every setting is optional. A comment begins with ; \
    or # at the start of a line or after a space; put a value in quotes if it holds one of those \
    after a space. A mistake is reported with its line in the log and by "ctl doctor". At \
    start-up the other lines still apply, and on a reload the last good settings stay.
    """

  let name: String
  private(set) var terms: [Term] = []

  /// `Setting.all` has the settings of a section next to each other.
  static var all: [SettingsSection] {
    var sections: [SettingsSection] = []
    for setting in Setting.all {
      if sections.last?.name != setting.section {
        sections.append(SettingsSection(name: setting.section))
      }
      let usage = "\(setting.key) = \(setting.example)".trimmed
      sections[sections.count - 1].terms.append(Term(usage: usage, explanation: setting.help))
    }
    return sections
  }

  var heading: String { "[\(name)]" }
}
