import Client
import Core

extension Subcommand {
  static let undo: Subcommand = stepping("undo", "Takes back the latest action, or the latest N.")
  static let redo: Subcommand = stepping("redo", "Brings back what undo took.")

  static let log: Subcommand = Subcommand(
    name: "log", summary: "Lists the latest changes, with their time and cause.",
    options: [.limit, .all, .json],
    examples: ["ctl log --limit 5"]
  ) { invocation in
    let limit = try invocation.count(.limit) ?? (invocation.has(.all) ? 1 << 30 : nil)
    guard let rows = try Connection().rows("log", ["limit": limit?.json], invocation) else {
      return
    }
    let wording = Wording.current()
    var table = Table(["Rev", "Time", "Cause", "Events"], rightAligned: [0])
    for row in rows {
      let (cause, summary) = (row["cause"].string ?? "", row["summary"].string ?? "")
      let events = (row["events"].array ?? []).compactMap { $0["name"].string }
      let counted = Dictionary(events.map { ($0, 1) }, uniquingKeysWith: +).sorted {
        $0.key < $1.key
      }.map {
        $1 == 1 ? $0 : "\($0) ×\($1)"
      }
      let time = wording.stamp(wording.zone.local(try Instant(json: row["at"])))
      table.add([
        row["rev"].description, time,
        cause == "undo" || cause == "redo" ? "\(cause) \(summary)" : summary,
        counted.joined(separator: ", "),
      ])
    }
    try Terminal.print(rows.isEmpty ? ["Nothing has changed yet."] : table.lines)
  }

  private static func stepping(_ name: String, _ summary: String) -> Subcommand {
    Subcommand(
      name: name, operands: "[N]", summary: summary, options: [.json], examples: ["ctl \(name)"]
    ) {
      invocation in
      let steps =
        try Int(invocation.operands.first ?? "1").flatMap { $0 > 0 ? $0 : nil }
        ?! UsageError("N is a number of steps, from 1 up.")
      let connection = try Connection()
      for _ in 0..<steps { try connection.perform([Command(name)], invocation) }
    }
  }
}
