import Core

/// A run of days, with the longest fast that ended on each or covered the whole of it.
struct FastCalendar {
  /// How dark a day is drawn. The raw values name the report's CSS classes.
  enum Shade: Int, CaseIterable {
    case under12Hours = 0
    case from12Hours = 1
    case from16Hours = 2
    case from20Hours = 3

    init(of fast: Fast) {
      switch fast.length / Length.hour {
      case ..<12: self = .under12Hours
      case ..<16: self = .from12Hours
      case ..<20: self = .from16Hours
      default: self = .from20Hours
      }
    }

    var legend: String {
      switch self {
      case .under12Hours: "under 12h"
      case .from12Hours: "12h"
      case .from16Hours: "16h"
      case .from20Hours: "20h+"
      }
    }
  }

  static let daysPerWeek: Int = 7

  let first: Day
  let last: Day
  private var longest: [Day: Fast] = [:]

  init(_ fasts: [Fast], from first: Day, to last: Day) {
    self.first = first
    self.last = last
    for fast in fasts {
      let endDay = fast.localEnd.day
      let firstCountedDay = min(fast.localStart.day + 1, endDay)
      for day in Self.days(from: max(firstCountedDay, first), through: min(endDay, last)) {
        if let other = longest[day], other.length > fast.length { continue }
        longest[day] = fast
      }
    }
  }

  var days: [Day] { Self.days(from: first, through: last) }

  subscript(day: Day) -> Fast? { longest[day] }

  private static func days(from first: Day, through last: Day) -> [Day] {
    stride(from: 0, through: last - first, by: 1).map { first + $0 }
  }
}
