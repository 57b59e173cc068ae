import Client
import Core
import Host
import Posix

extension Subcommand {
  static let stats: Subcommand = Subcommand(
    name: "stats", summary: "Shows totals and streaks, a chart of recent fasts and a calendar.",
    details:
      "A streak counts local days: the day on which a fast that met its goal ended, and each whole day that it covered.",
    options: [.from, .to, .json], examples: ["ctl stats", "ctl stats --from 2026-01-01 --json"]
  ) { invocation in
    let (connection, wording) = (try Connection(), Wording.current())
    let (from, to) = try (invocation.day(.from), invocation.day(.to))
    let stats = try connection.query(
      "stats", ["from": from?.json, "to": to?.json, "now": Zone.system.moment(wording.now).json])
    guard !invocation.has(.json) else { return try Terminal.print(stats) }
    guard stats["count"] != 0 else {
      return try Terminal.print(
        invocation.isNarrowed ? "No fast ended on those days." : "No fast has been finished yet.")
    }
    let width = Terminal.width ?? 80
    let last = to ?? wording.today
    let first = last + -(last.weekday + 7 * (min((width - 4) / 2, 53) - 1))
    let recent = try [Fast](
      json: connection.query("history", ["from": from?.json, "to": to?.json, "limit": 14]))
    let shown = try [Fast](
      json: connection.query(
        "history", ["from": min(max(first, from ?? first), last).json, "to": last.json]))
    let totals = Totals(stats).rows.map { $0.padded(to: 16) + $1.styled(.bold) }
    try Terminal.print(
      totals + [""] + chart(recent, width: width) + [""]
        + calendar(shown, from: first, to: last, width: width))
  }

  private static func chart(_ fasts: [Fast], width: Int) -> [String] {
    let (longest, room) = (max(fasts.map(\.length).max() ?? 1, 1), max(min(width, 100) - 21, 1))
    return fasts.map { fast in
      let (day, cells) = (
        fast.localEnd.day, String(repeating: "█", count: fast.length * room / longest)
      )
      let label =
        "\(day.weekdayName) \(day.parts.day.padded(2)) \(day.monthName) \(Length.clock(fast.length).padded(to: 6, onLeft: true))"
      return
        "\(label) \(cells.styled(fast.meetsGoal ? .green : .blue))\(fast.meetsGoal ? " ✓" : "")"
    }
  }

  private static func calendar(_ fasts: [Fast], from first: Day, to last: Day, width: Int)
    -> [String]
  {
    let (days, shades) = (fasts.byDay(from: first, to: last), ["░", "▒", "▓", "█"])
    let mondays = stride(from: first.number, through: last.number, by: 7).map(Day.init(number:))
    var months = ""
    for (week, monday) in mondays.enumerated()
    where monday.parts.day <= 7 && week < mondays.count - 1 {
      months = months.padded(to: 4 + 2 * week) + monday.monthName
    }
    let rows = (0..<7).map { weekday in
      let cells = mondays.map { $0 + weekday }.filter { $0 <= last }.map {
        days[$0].map { shades[$0.level].styled(.green) } ?? "·".styled(.dim)
      }
      return (first + weekday).weekdayName + " " + cells.joined(separator: " ")
    }
    return [months] + rows + [
      ("    " + zip(shades, Fast.levelNames).map { "\($0) \($1)" }.joined(separator: "  ")).cut(
        to: width)
    ]
  }
}

/// The answer to the `stats` query, worded.
struct Totals {
  let rows: [(label: String, value: String)]

  init(_ stats: JSON) {
    func length(_ key: String) -> String? { stats[key].int.map(Length.text) }
    func days(_ key: String) -> String? { stats[key].int?.counted("day") }
    let rows: [(String, String?)] = [
      ("Fasts", stats["count"].description), ("Goals met", stats["goalsMet"].description),
      ("Total", length("totalSeconds")),
      ("Average", length("averageSeconds")), ("Longest", length("longestSeconds")),
      ("Current streak", days("currentStreak")),
      ("Longest streak", days("longestStreak")),
    ]
    self.rows = rows.compactMap { label, value in value.map { (label, $0) } }
  }
}
