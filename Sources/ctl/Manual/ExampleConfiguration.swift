/// A `config.ini` that has every setting, explained and commented out.
enum ExampleConfiguration {
  private static let lineWidth: Int = 100

  static var text: String {
    var lines = comment(
      SettingsSection.introduction + " To use a setting, take the ; off its line.")
    for section in SettingsSection.all {
      lines += ["", section.heading]
      for term in section.terms {
        lines += comment(term.explanation)
        lines.append(";" + term.usage)
      }
    }
    return lines.joined(separator: "\n")
  }

  private static func comment(_ text: String) -> [String] {
    let marker = "# "
    return text.wrapped(to: lineWidth - marker.width).map { marker + $0 }
  }
}
