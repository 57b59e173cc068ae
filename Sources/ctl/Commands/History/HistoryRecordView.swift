import Client
import Core

/// `ctl history show`: one record in full, with the journal entries written during it.
struct HistoryRecordView {
  private static let labelWidth: Int = 8

  let record: Client.History.Finished
  let wording: Wording

  static func print(id: String, asJSON printsJSON: Bool) throws {
    let connection = try Connection()
    let fast = try connection.record(Fast.self, id)
    let day = fast.localEnd.day
    let query = TypedQuery.history(of: fast.timer, from: day, to: day)
    guard let record = try connection.ask(query).finished.first(where: { $0.fast.id == fast.id })
    else { throw Refusal(.notFound, "Record #\(fast.number) was changed meanwhile.") }
    guard !printsJSON else { return try Terminal.print(record.json) }
    try Terminal.print(HistoryRecordView(record: record, wording: connection.wording()).lines)
  }

  private var lines: [String] {
    let fast = record.fast
    let title = fast.isFast ? "Fast" : fast.timer.sanitized
    var lines = ["\(title) #\(fast.number)".styled(.bold)]
    lines += row("Start", wording.time(fast.startMoment))
    lines += row("End", wording.time(fast.endMoment))
    lines += row("Length", Length.span(fast.length))
    if fast.paused > 0 { lines += row("Paused", Length.span(fast.paused)) }
    if !fast.isTracked || fast.goal != nil { lines += row("Goal", fast.goalText) }
    if let note = fast.note { lines += row("Note", note) }
    if !fast.tags.isEmpty { lines += row("Tags", fast.tags.asTagWords) }
    for entry in record.entries {
      lines += [""] + entry.lines(wording)
    }
    return lines
  }

  private func row(_ label: String, _ text: String) -> [String] {
    text.hanging(from: label.padded(to: Self.labelWidth))
  }
}
