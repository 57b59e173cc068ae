import Core

extension Export {
  private static let csvHeader: [String] = [
    "number", "timer", "start", "end", "seconds", "goal_seconds", "paused_seconds", "note",
  ]

  /// The history as an RFC 4180 table, which imports again.
  package var csv: String {
    let rows = [Self.csvHeader] + fasts.map(Self.cells)
    return rows.map { cells in cells.joined(separator: ",") + "\r\n" }.joined()
  }

  private static func cells(of fast: Fast) -> [String] {
    [
      String(fast.number),
      CSV.cell(fast.timer),
      Moment(fast.start, offset: fast.startOffset).description,
      Moment(fast.end, offset: fast.endOffset).description,
      String(fast.length),
      fast.goal?.description ?? "",
      String(fast.paused),
      CSV.cell(fast.note ?? ""),
    ]
  }
}
