import Client
import Core

struct HistoryCommand: Subcommand {
  private static let screenful: Int = 30
  /// In characters.
  private static let longestEntry: Int = 200

  static let name: String = "history"
  static let options: [Option] = [.from, .to, .limit, .all, .timer, .json]
  static let summary: String = "Lists fasts, with the journal entries written during them."
  static let details: String = """
    A fast belongs to the day on which it ended, and its times are those of the place where it \
    was. The table has the latest \(screenful) unless told otherwise.
    """
  static let examples: [String] = [
    "ctl history",
    "ctl history --from 2026-03-01 --to 2026-03-31 --json",
  ]

  private let limit: Int?
  private let from: Day?
  private let to: Day?
  private let timer: String
  private let isLimitChosen: Bool
  private let isNarrowed: Bool
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    limit = try arguments.listLimit(screenful: Self.screenful)
    from = try arguments.day(.from)
    to = try arguments.day(.to)
    timer = arguments.text(.timer) ?? GoalTimer.fast
    isLimitChosen = arguments.has(.limit)
    isNarrowed = arguments.hasAny(of: .from, .to, .timer)
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    let connection = try Connection()
    let query = TypedQuery.history(
      of: timer, from: from, to: to, limit: limit, includingRunning: true)
    guard !printsJSON else { return try connection.printValue(for: query.request) }

    let history = try connection.ask(query)
    let count = history.finished.count + (history.running == nil ? 0 : 1)
    guard count > 0 else { return try Terminal.print(emptyNotice) }

    var lines = table(of: history, wording: .current()).lines
    if let limit, count >= limit, !isLimitChosen {
      lines.append("For older ones add --all or --from.".styled(.dim))
    }
    try Terminal.print(lines)
  }

  private var emptyNotice: String {
    guard !isNarrowed else { return "No records match." }
    return """
      Nothing is recorded yet. "ctl send start" begins a fast, and "ctl import" brings in old ones.
      """
  }

  private func table(of history: Client.History, wording: Wording) -> Table {
    var table = Table([
      .right("#"), .left("Start"), .left("End"), .right("Length"), .left("Goal"), .left("Note"),
    ])
    for record in history.finished {
      let fast = record.fast
      table.add([
        String(fast.number),
        wording.stamp(fast.localStart),
        wording.stamp(fast.localEnd),
        Length.clock(fast.length),
        fast.goalText,
        fast.note ?? "",
      ])
      add(record.entries, to: &table, wording: wording)
    }
    if let run = history.running {
      let start = wording.stamp(LocalTime(run.start, offset: run.startOffset))
      let cells = ["▶", start, "running", Length.clock(run.length), Length.text(run.goal), ""]
      table.add(cells, style: .blue)
      add(run.entries, to: &table, wording: wording)
    }
    return table
  }

  private func add(_ entries: [Entry], to table: inout Table, wording: Wording) {
    for entry in entries {
      let note = "✎ \(wording.clock(entry.local)) \(entry.text.shortened(to: Self.longestEntry))"
      table.add(["", "", "", "", "", note], style: .dim)
    }
  }
}
