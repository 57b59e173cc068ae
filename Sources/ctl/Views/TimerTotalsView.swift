import Client
import Core

/// `ctl stats --timer NAME`: a timer's rounds and time, by day and by label.
struct TimerTotalsView {
  private static let noLabel: String = "(no label)"
  /// Each run of some timers has a note of its own.
  private static let mostLabels: Int = 20

  let timer: String
  let totals: Client.TimerTotals
  /// The days that were asked for, to put into a sentence.
  let daysPhrase: String

  var lines: [String] {
    var lines = [headline, ""] + dayTable.lines
    guard hasLabels else { return lines }
    lines += [""] + labelTable.lines
    let unlisted = totals.labels.count - Self.mostLabels
    if unlisted > 0 { lines.append("and \(unlisted) more, which --json has".styled(.dim)) }
    return lines
  }

  private var hasLabels: Bool { totals.labels.contains { $0.label != nil } }

  private var headline: String {
    let sum = totals.sum
    var text = "\(sum.count.counted("round")), \(Length.text(sum.totalSeconds))"
    if sum.goalsMet < sum.count { text += ", \(sum.goalsMet) of them in full" }
    return "\(timer.sanitized.styled(.bold))\(daysPhrase): \(text)"
  }

  private var dayTable: Table {
    var table = Table([.left("Day")] + Self.sumColumns + [.text("Labels")])
    for day in totals.days {
      let labels = day.labels.compactMap { total in
        total.label.map { "\($0) \(Length.text(total.sum.totalSeconds))" }
      }
      let name = "\(day.day.weekdayName) \(day.day)"
      table.add([name] + Self.cells(day.sum) + [labels.joined(separator: ", ")])
    }
    return table
  }

  private var labelTable: Table {
    var table = Table([.text("Label")] + Self.sumColumns)
    for total in totals.labels.prefix(Self.mostLabels) {
      table.add([total.label ?? Self.noLabel] + Self.cells(total.sum))
    }
    return table
  }

  private static let sumColumns: [Table.Column] = [
    .right("Rounds"), .right("In full"), .right("Time"),
  ]

  private static func cells(_ sum: Client.TimerTotals.Sum) -> [String] {
    [String(sum.count), String(sum.goalsMet), Length.text(sum.totalSeconds)]
  }
}
