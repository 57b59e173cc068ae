import Client
import Core

/// `ctl history` and `ctl history RANGE`.
struct HistoryList {
  static let screenful: Int = 30
  /// In characters.
  private static let longestEntry: Int = 200

  private let limit: Int?
  private let days: ChosenDays
  private let timer: String
  private let isLimitChosen: Bool
  private let printsJSON: Bool
  private let template: ListTemplate<Fast>?

  init(words: [String], _ arguments: Arguments) throws {
    days = try ChosenDays(arguments, words: words)
    let usualLimit = try arguments.listLimit(screenful: Self.screenful)
    isLimitChosen = arguments.has(.limit)
    limit = days.isNarrowed && !isLimitChosen ? nil : usualLimit
    timer = arguments.text(.timer) ?? GoalTimer.fast
    printsJSON = arguments.has(.json)
    template = try ListTemplate(arguments)
  }

  func run() throws {
    let connection = try Connection()
    let query = TypedQuery.history(
      of: timer, from: days.first, to: days.last, limit: limit, includingRunning: true)
    guard !printsJSON else { return try connection.printValue(for: query.request) }

    let history = try connection.ask(query)
    if let template { return try template.print(history.finished.map(\.fast), from: connection) }
    let count = history.finished.count + (history.running == nil ? 0 : 1)
    guard count > 0 else { return try Terminal.say(emptyNotice) }

    var lines = try table(of: history, wording: connection.wording()).lines
    if let limit, count >= limit, !isLimitChosen {
      lines.append("For older ones add --all or --from.".styled(.dim))
    }
    try Terminal.print(lines)
  }

  private var emptyNotice: String {
    let isFast = timer == GoalTimer.fast
    if days.isNarrowed, limit != 0 { return "No \(isFast ? "fast" : "run") ended\(days.phrase)." }
    guard isFast, limit != 0 else { return "No records match." }
    return """
      Nothing is recorded yet. "ctl start" begins a fast, and "ctl import" brings in old ones.
      """
  }

  private func table(of history: Client.History, wording: Wording) -> Table {
    var table = Table([
      .right("#"), .left("Start"), .left("End"), .right("Length"), .left("Goal"), .text("Note"),
      .left("Tags"),
    ])
    for record in history.finished {
      let fast = record.fast
      table.add([
        String(fast.number),
        wording.stamp(fast.startMoment),
        wording.stamp(fast.endMoment),
        Length.figure(fast.length),
        fast.isTracked && fast.goal == nil ? "" : fast.goalText,
        fast.note ?? "",
        fast.tags.asTagWords,
      ])
      add(record.entries, to: &table, wording: wording)
    }
    if let run = history.running {
      let start = wording.stamp(Moment(run.start, offset: run.startOffset))
      let goal = run.goal > 0 ? Length.text(run.goal) : ""
      let cells = [
        "▶", start, "running", Length.figure(run.length), goal, run.activity.note ?? "",
        run.activity.tags.asTagWords,
      ]
      table.add(cells, style: .blue)
      add(run.entries, to: &table, wording: wording)
    }
    return table
  }

  private func add(_ entries: [Entry], to table: inout Table, wording: Wording) {
    for entry in entries {
      let note = "✎ \(wording.clock(entry.local)) \(entry.text.shortened(to: Self.longestEntry))"
      table.add(["", "", "", "", "", note, ""], style: .dim)
    }
  }
}
