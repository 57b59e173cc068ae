import Client
import Core

extension Subcommand {
  static let history: Subcommand = Subcommand(
    name: "history", summary: "Lists fasts, with the journal entries written during them.",
    details:
      "A fast belongs to the day on which it ended, and its times are those of the place where it was. The table has the latest 30 unless told otherwise.",
    options: [.from, .to, .limit, .all, .timer, .json],
    examples: ["ctl history", "ctl history --from 2026-03-01 --to 2026-03-31 --json"]
  ) { invocation in
    let limit = try invocation.listLimit(30)
    let arguments: KeyValuePairs<String, JSON?> = try [
      "timer": invocation[.timer]?.json, "from": invocation.day(.from)?.json,
      "to": invocation.day(.to)?.json,
      "limit": limit?.json, "running": true,
    ]
    guard let rows = try Connection().rows("history", arguments, invocation) else { return }
    guard !rows.isEmpty else {
      return try Terminal.print(
        invocation.isNarrowed
          ? "No records match."
          : "Nothing is recorded yet. \"ctl send start\" begins a fast, and \"ctl import\" brings in old ones."
      )
    }
    let wording = Wording.current()
    var table = Table(["#", "Start", "End", "Length", "Goal", "Note"], rightAligned: [0, 3])
    for row in rows {
      if row["running"] == true {
        let start = try LocalTime(
          Instant(json: row["start"]), offset: Int(json: row["startOffset"]))
        table.add(
          try [
            "▶", wording.stamp(start), "running", Length.clock(Int(json: row["length"])),
            Length.text(Int(json: row["goal"])), "",
          ], style: .blue)
      } else {
        let fast = try Fast(json: row)
        table.add([
          String(fast.number), wording.stamp(fast.localStart), wording.stamp(fast.localEnd),
          Length.clock(fast.length),
          fast.goalText, fast.note ?? "",
        ])
      }
      for entry in try [Entry]?(json: row["entries"]) ?? [] {
        table.add(
          ["", "", "", "", "", "✎ \(wording.clock(entry.local)) \(entry.text.shortened(to: 200))"],
          style: .dim)
      }
    }
    try Terminal.print(
      table.lines
        + (rows.count >= limit ?? .max && !invocation.has(.limit)
          ? ["For older ones add --all or --from.".styled(.dim)] : []))
  }
}

extension Fast {
  var goalText: String { goal.map { Length.text($0) + (meetsGoal ? " ✓" : "") } ?? "-" }
}

extension [Fast] {
  /// The longest fast that ended on, or covered the whole of, each of these days.
  func byDay(from first: Day, to last: Day) -> [Day: Fast] {
    var days: [Day: Fast] = [:]
    for fast in self {
      let end = fast.localEnd.day
      for number in stride(
        from: Swift.max(Swift.min(fast.localStart.day + 1, end), first).number,
        through: Swift.min(end, last).number,
        by: 1)
      {
        if fast.length >= days[Day(number: number)]?.length ?? 0 {
          days[Day(number: number)] = fast
        }
      }
    }
    return days
  }
}

extension Fast {
  /// From 0 to 3, for shading a calendar.
  var level: Int { [12, 16, 20].count { length >= $0 * 3600 } }
  static let levelNames: [String] = ["under 12h", "12h", "16h", "20h+"]
}
