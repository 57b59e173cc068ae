import Core

/// The reference page and the example configuration.
enum Reference {
  static var markdown: String {
    var lines = [
      "# Reference", "",
      "`make generate` writes this page from the declarations that the programs run on.", "",
      "## Commands", "", Program.statuses,
    ]
    for command in Program.commands {
      lines +=
        ["", "### `\(command.usage)`", "", command.summary]
        + command.paragraphs.flatMap { ["", $0] }
      lines +=
        list(command.options.map { ($0.usage, $0.explanation) }) + ["", "```sh"] + command.examples
        + ["```"]
    }
    lines +=
      ["", "## Actions"] + Catalog.actions.flatMap { entry($0.name, $0.explanation, $0.parameters) }
    lines +=
      ["", "## Queries"] + Catalog.queries.flatMap { entry($0.name, $0.summary, $0.parameters) }
    lines += ["", "## Events", "", Catalog.events.map { "`\($0)`" }.joined(separator: ", ") + "."]
    lines +=
      ["", "## Settings", "", Setting.syntax]
      + Setting.sections.flatMap { ["", "### `[\($0)]`"] + list($1.map { ($0.usage, $0.help) }) }
    return lines.joined(separator: "\n")
  }

  static var exampleConfiguration: String {
    func comment(_ text: String) -> [String] { text.wrapped(to: 98).map { "# " + $0 } }
    let sections = Setting.sections.flatMap { name, settings in
      ["", "[\(name)]"] + settings.flatMap { comment($0.help) + [";" + $0.usage] }
    }
    return (comment(Setting.syntax + " To use a setting, take the ; off its line.") + sections)
      .joined(separator: "\n")
  }

  private static func entry(_ name: String, _ summary: String, _ parameters: [Declaration])
    -> [String]
  {
    ["", "### `\(name)`", "", summary] + list(parameters.map { ($0.usage, $0.explanation) })
  }

  private static func list(_ items: [(String, String)]) -> [String] {
    items.isEmpty ? [] : [""] + items.map { "- `\($0)`: \($1)" }
  }
}
