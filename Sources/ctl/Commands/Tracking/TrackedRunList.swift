import Client
import Core

/// `ctl track list`.
struct TrackedRunList {
  private static let screenful = 30

  private var narrowing: SearchWords
  private let days: ChosenDays
  private let printsJSON: Bool

  /// The words are a range and tags.
  init(words: [String], _ arguments: Arguments) throws {
    narrowing = SearchWords(words)
    days = try ChosenDays(arguments, besideTagsIn: narrowing)
    narrowing.textWords = []
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    let connection = try Connection()
    let limit = days.isNarrowed || printsJSON ? nil : Self.screenful
    let query = TypedQuery.history(
      of: GoalTimer.track, from: days.first, to: days.last, limit: limit, includingRunning: true
    ).narrowed(by: narrowing)
    guard !printsJSON else { return try connection.printValue(for: query.request) }

    let history = try connection.ask(query)
    guard !history.finished.isEmpty || history.running != nil else {
      let remarks = try connection.remarks(onUnknownTags: narrowing.tags)
      return try Terminal.say("No run was tracked\(days.phrase).\(remarks)")
    }
    var lines = try Self.lines(of: history, connection.wording())
    if history.finished.count == limit { lines.append("For older ones give a range.".styled(.dim)) }
    try Terminal.print(lines)
  }

  /// Each day has a heading, so that the times fit a narrow terminal.
  private static func lines(of history: Client.History, _ wording: Wording) -> [String] {
    var rows = history.finished.map(\.fast).map { run in
      let times = "\(wording.clock(run.startMoment))–\(wording.clock(run.endMoment))"
      return (
        start: run.startMoment,
        cells: [String(run.number), times, Length.figure(run.length), run.activity.text]
      )
    }
    if let run = history.running {
      let start = Moment(run.start, offset: run.startOffset)
      rows.append(
        (start, ["▶", wording.clock(start) + "–", Length.figure(run.length), run.activity.text]))
    }

    let oldestFirst = rows.sorted { first, second in first.start.instant < second.start.instant }
    let blocks = oldestFirst.sortedGroups { $0.start.local(in: wording.zone).day }.map {
      day, rows in
      var table = Table([.right("#"), .left("When"), .right("Time"), .text(day.fullDate)])
      for row in rows {
        table.add(row.cells)
      }
      return table.lines
    }
    return Array(blocks.joined(separator: [""]))
  }
}

extension Activity {
  fileprivate var text: String {
    [note, tags.asTagWords.nonEmpty].compactMap(\.self).joined(separator: " ").nonEmpty
      ?? "(no label)"
  }
}
