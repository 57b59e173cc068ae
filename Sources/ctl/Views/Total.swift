import Client
import Core

/// One figure of the statistics, in words.
struct Total {
  private static let mostAverages = 3

  let label: String
  let value: String
  /// How it differs from the period before, as in `+3`.
  var change: String?

  /// Days that are over have no current streak.
  static func list(_ statistics: Client.Statistics, upTo lastDay: Day?, wording: Wording) -> [Total]
  {
    let change = statistics.change
    var totals = [
      Total(label: "Fasts", value: String(statistics.count), change: change?.count.signed),
      Total(
        label: "Goals met", value: String(statistics.goalsMet), change: change?.goalsMet.signed),
      Total(
        label: "Total", value: Length.span(statistics.totalSeconds),
        change: change?.totalSeconds.signedLength),
    ]
    totals += averages(in: statistics)
    totals.append(Total(label: "Longest", value: Length.span(statistics.longestSeconds)))
    if let start = statistics.usualStart, let end = statistics.usualEnd {
      totals.append(Total(label: "Usual start", value: wording.clock(TimeOfDay(seconds: start))))
      totals.append(Total(label: "Usual end", value: wording.clock(TimeOfDay(seconds: end))))
    }
    let isOver = lastDay.map { $0 < wording.today } ?? false
    if !isOver, let days = statistics.currentStreak {
      totals.append(Total(label: "Current streak", value: days.counted("day")))
    }
    if let days = statistics.longestStreak {
      totals.append(Total(label: "Longest streak", value: days.counted("day")))
    }
    return totals
  }

  /// The average of mixed goals is a length that nobody fasted, so each usual goal has its own.
  private static func averages(in statistics: Client.Statistics) -> [Total] {
    guard !statistics.goals.isEmpty else {
      let change = statistics.change?.averageSeconds?.signedLength
      return [
        Total(label: "Average", value: Length.span(statistics.averageSeconds), change: change)
      ]
    }
    let mostFrequentFirst = statistics.goals.sorted { one, other in
      one.totals.count > other.totals.count
    }
    let usual = mostFrequentFirst.prefix(mostAverages)
    return statistics.goals.filter(usual.contains).map { row in
      let goal = row.goal.map { "\(Length.text($0)) goal" } ?? "no goal"
      return Total(label: "Average, \(goal)", value: Length.span(row.totals.averageSeconds))
    }
  }
}

extension Int {
  /// As in `+3`, `-3` or `±0`.
  var signed: String { sign + String(magnitude) }

  /// These seconds to the nearest minute, as in `+25m`.
  var signedLength: String {
    let minutes = Int((Double(self) / Double(Length.minute)).rounded())
    return minutes.sign + (minutes == 0 ? "0" : Length.span(abs(minutes) * Length.minute))
  }

  private var sign: String { self == 0 ? "±" : self > 0 ? "+" : "-" }
}
