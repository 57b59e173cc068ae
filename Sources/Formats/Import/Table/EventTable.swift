import Core

/// A log with one row for the start of each fast, and another for its stop.
struct EventTable {
  private enum Action: Comparable {
    // A stop comes first, so that one fast can begin in the minute in which another ends.
    case stop
    case start

    private static let startWords: Set<String> = ["start", "started", "begin", "began", "begun"]
    private static let stopWords: Set<String> = [
      "stop", "stopped", "end", "ended", "finish", "finished", "break", "broke", "broken",
    ]
    /// Each word must fit, so `Start eating` and `Stop sleeping` are neither.
    private static let fillers: Set<String> = ["fast", "fasting", "the", "my", "of"]

    init?(_ cell: String?) {
      let words = Title(cell ?? "")
      if words.means(Self.startWords, with: Self.fillers) {
        self = .start
      } else if words.means(Self.stopWords, with: Self.fillers) {
        self = .stop
      } else {
        return nil
      }
    }
  }

  private struct Event {
    let action: Action
    let time: RowTime
    let row: Table.Row
  }

  private let table: Table
  private let actions: Int
  private let dates: DateColumns
  private let note: Int?
  private let goal: Int?
  private let labels: RowLabels?

  init?(_ table: Table, options: Import.Options) {
    let sample = table.rows.prefix(Table.sampleSize)
    let actions = table.titles.indices.first { position in
      let found = sample.compactMap { Action($0.text(at: position)) }
      return found.contains(.start) && found.contains(.stop)
    }
    guard let actions, let dates = DateColumns(table, besides: actions, options: options) else {
      return nil
    }
    self.table = table
    self.actions = actions
    self.dates = dates
    let chosen = options.columns.compactMapValues(table.position)
    note = chosen[.note] ?? table.titles.firstIndex(where: \.namesNote)
    goal = chosen[.goal] ?? table.titles.firstIndex { $0.has(anyOf: ["goal", "target"]) }
    labels = RowLabels(table, tag: options.tag) ?? RowLabels(fastsIn: table)
  }

  func read(into builder: inout ImportBuilder) throws {
    var started: Event?
    for event in try events(&builder) {
      switch (started, event.action) {
      case (let start?, .stop):
        addFast(from: start, to: event, &builder)
      case (nil, .stop):
        builder.skip(event.row.place, because: "It stops a fast that no row starts.")
      case (let start?, .start):
        let reason = "No row stops that fast before \(event.row.place) starts the next."
        builder.skip(start.row.place, because: reason)
      case (nil, .start):
        break
      }
      started = event.action == .start ? event : nil
    }
    if let started { addFast(from: started, to: nil, &builder) }

    builder.noteIfFastsAreShort()
    table.omitAll(besides: usedColumns, in: &builder)
  }

  /// The columns that show the log to be of something else, such as hours worked.
  func signsOfOtherSubject(given fasts: [Fast]) -> [Title] {
    guard labels == nil else { return [] }
    let cells = table.rows.prefix(Table.sampleSize).compactMap { $0.text(at: actions) }
    let unread = table.unreadColumns(besides: usedColumns).map { table.titles[$0] }
    return OtherSubject(titles: table.titles + cells.map(Title.init), unread: unread)
      .signs(given: fasts)
  }

  private var usedColumns: Set<Int> {
    Set([actions, note, goal, labels?.position].compactMap(\.self) + dates.positions)
  }

  /// In the order of their times, whichever order the file has.
  private func events(_ builder: inout ImportBuilder) throws -> [Event] {
    let order = try dates.order(in: table, &builder)
    var events: [Event] = []
    for row in table.rows {
      builder.readRow(row.place) { builder in
        try table.refuseIfUnfit(row)
        try labels?.refuseIfOther(row)
        let cell = row.text(at: actions) ?? ""
        guard let action = Action(cell) else {
          throw Refusal.invalid("\(cell.quoted) is neither the start nor the stop of a fast.")
        }
        let written = try dates.writtenTime(in: row, order)
        guard written.time != nil else { throw Refusal.invalid("It has no time of day.") }
        let time = try builder.time(written, inZoneNamed: row.text(at: dates.zone))
        events.append(Event(action: action, time: time, row: row))
      }
    }
    return events.sorted { first, second in
      (first.time.instant, first.action) < (second.time.instant, second.action)
    }
  }

  private func addFast(from start: Event, to stop: Event?, _ builder: inout ImportBuilder) {
    let rows = [start.row, stop?.row].compactMap(\.self)
    builder.readRow(start.row.place) { builder in
      var notes = rows.compactMap { $0.text(at: note) }.map(CSV.unguarded)
      if notes.count == 2, notes[0] == notes[1] { notes.removeLast() }
      let unit = goal.flatMap { TimeUnit(in: table.titles[$0]) }
      let written = rows.compactMap { $0.figure(at: goal) }.first ?? ""
      let seconds = builder.goal(written, ofFastFrom: start.time) { text in
        try TimeUnit.goal(in: text, unit: unit)
      }
      try builder.addFast(
        start: start.time, end: stop?.time, goal: seconds, note: notes.joined(separator: "\n"))
    }
  }
}
