import Client
import Core

/// One figure of the statistics, in words.
struct Total {
  let label: String
  let value: String

  static func list(_ statistics: Client.Statistics, withCurrentStreak: Bool = true) -> [Total] {
    var totals = [
      Total(label: "Fasts", value: String(statistics.count)),
      Total(label: "Goals met", value: String(statistics.goalsMet)),
      Total(label: "Total", value: Length.span(statistics.totalSeconds)),
      Total(label: "Average", value: Length.span(statistics.averageSeconds)),
      Total(label: "Longest", value: Length.span(statistics.longestSeconds)),
    ]
    if withCurrentStreak, let days = statistics.currentStreak {
      totals.append(Total(label: "Current streak", value: days.counted("day")))
    }
    if let days = statistics.longestStreak {
      totals.append(Total(label: "Longest streak", value: days.counted("day")))
    }
    return totals
  }
}
