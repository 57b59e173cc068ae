import Client
import Core

struct TagsCommand: Subcommand {
  static let name: String = "tags"
  static let options: [Option] = [
    .limit, .names, .template(with: TagUsage.placeholderNames), .json,
  ]
  static let summary: String = "Lists tags, with how often each is used."
  static let examples: [String] = ["ctl tags", "ctl send tag.rename name=helth to=health"]

  private let limit: Int?
  private let printsNames: Bool
  private let printsJSON: Bool
  private let template: ListTemplate<TagUsage>?

  init(_ arguments: Arguments) throws {
    limit = try arguments.count(.limit)
    printsNames = arguments.has(.names)
    printsJSON = arguments.has(.json)
    template = try ListTemplate(arguments)
  }

  func run() throws {
    let connection = try Connection()
    let query = TypedQuery<[TagUsage]>("tags", ["limit": limit?.json])
    guard !printsJSON else { return try connection.printValue(for: query.request) }

    let usages = try connection.ask(query)
    if let template { return try template.print(usages, from: connection) }
    guard !printsNames else { return try Terminal.print(usages.map(\.name.sanitized)) }
    guard !usages.isEmpty else {
      return try Terminal.say(
        "No tags. Using one, as in \"ctl todo add Buy salt +health\", creates it.")
    }
    var table = Table([.left("Tag"), .right("To-dos"), .right("Entries"), .right("Runs")])
    // A column that is empty is left out.
    let hasRuns = usages.contains { $0.runs > 0 }
    // Spellings that differ only in case have the same counts, so they share a row.
    let spellings = Dictionary(grouping: usages.map(\.name), by: TagPath.init)
    for usage in usages {
      guard let names = spellings[TagPath(usage.name)], names[0].isSame(as: usage.name) else {
        continue
      }
      table.add([
        names.joined(separator: ", "), String(usage.todos), String(usage.entries),
        hasRuns ? String(usage.runs) : "",
      ])
    }
    try Terminal.print(table.lines)
  }
}
