import Core

/// The reference page in Markdown. It is put together from blocks, with a blank line between two.
enum Reference {
  static var markdown: String {
    let title = [
      "# Commands, actions, settings and limits",
      "`make generate` writes this page from the declarations that the programs run on.",
    ]
    let parts = [title, commands, actions, queries, events, settings, limits]
    return parts.joined().filter { !$0.isEmpty }.joined(separator: "\n\n")
  }

  private static var commands: [String] {
    var blocks = ["## Commands", ExitStatus.explanation]
    for command in Program.commands {
      blocks += [heading(command.usage), command.summary]
      blocks += command.paragraphs
      blocks.append(list(command.options.map(\.term)))
      blocks.append("```sh\n" + command.examples.joined(separator: "\n") + "\n```")
    }
    return blocks
  }

  private static var actions: [String] {
    var blocks = ["## Actions"]
    for action in Vocabulary.vigil.actions {
      blocks += [heading(action.name), action.explanation, list(action.parameters.map(\.term))]
    }
    return blocks
  }

  private static var queries: [String] {
    var blocks = ["## Queries"]
    for query in Vocabulary.vigil.queries {
      blocks += [heading(query.name), query.summary, list(query.parameters.map(\.term))]
    }
    return blocks
  }

  private static var events: [String] {
    let introduction = """
      An event is an object with its `name` and what it carries. With the `id` of a to-do, an entry, \
      a reading or a run, a hook also gets that `record`. An action that changes nothing raises none. \
      An undo, a redo, an import, a restore and a merge raise their own event, and not those of the records that \
      they change.
      """
    let rows = Vocabulary.vigil.events.map { event in
      let members = event.members.map { member in "`\(member.name)`: \(member.meaning)" }
      return
        "| `\(event.name.rawValue)` | \(event.occasion.sentenceCased). | \(members.joined(separator: "; ")) |"
    }
    let table = ["| Event | Raised when | Carries |", "|---|---|---|"] + rows
    return ["## Events", introduction, table.joined(separator: "\n")]
  }

  private static var settings: [String] {
    var blocks = ["## Settings", SettingsSection.introduction]
    for section in SettingsSection.all {
      blocks += [heading(section.heading), list(section.terms)]
    }
    return blocks
  }

  private static var limits: [String] {
    ["## Limits", LimitTable.markdown]
  }

  private static func heading(_ code: String) -> String {
    "### `\(code)`"
  }

  private static func list(_ terms: [Term]) -> String {
    terms.map { term in "- `\(term.usage)`: \(term.explanation)" }.joined(separator: "\n")
  }
}
