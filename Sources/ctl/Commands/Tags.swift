import Client
import Core

extension Subcommand {
  static let tags: Subcommand = Subcommand(
    name: "tags", summary: "Lists tags, with how often each is used.", options: [.json],
    examples: ["ctl tags", "ctl send tag.rename name=helth to=health"]
  ) { invocation in
    guard let rows = try Connection().rows("tags", [:], invocation) else { return }
    var table = Table(["Tag", "To-dos", "Entries"], rightAligned: [1, 2])
    for row in rows {
      table.add([row["name"].string ?? "", row["todos"].description, row["entries"].description])
    }
    try Terminal.print(
      rows.isEmpty
        ? ["No tags. Using one, as in \"ctl todo add Buy salt +health\", creates it."] : table.lines
    )
  }
}
