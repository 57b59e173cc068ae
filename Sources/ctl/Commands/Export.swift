import Client
import Core
import Formats

extension Subcommand {
  private static let format: Option = Option(
    "format", "FORMAT", "What to write; json unless given.",
    choices: ["json", "csv", "ics", "todotxt", "markdown"])

  static let export: Subcommand = Subcommand(
    name: "export", summary: "Writes your data to standard output.",
    details:
      "json is everything, and imports again without loss. csv has the history, ics the history and to-dos, todotxt the to-dos, and markdown all three for reading.",
    options: [format], examples: ["ctl export > vigil.json", "ctl export --format csv > fasts.csv"]
  ) { invocation in
    let state = try Connection().value(at: "")
    guard let format = invocation[format], format != "json" else {
      return try Terminal.write(Archive.export(state: state))
    }
    let export = try Export(state: JSON(reply: state[...]), .current())
    let text =
      switch format {
      case "csv": export.csv
      case "ics": export.calendar
      case "todotxt": export.todoText
      default: export.markdown
      }
    try Terminal.write(Array(text.utf8))
  }
}
