import Core

/// Tells a table of fasts from the many others that have starts and ends: sleep, workouts, hours
/// worked, a calendar, or a health app's figure for each day.
struct OtherSubject {
  private static let fastingWords: Set<String> = ["fast", "fasts", "fasting", "fasted", "eating"]
  /// Nobody keeps these beside their fasts.
  private static let certainWords: Set<String> = [
    "project", "client", "billable", "task", "employee", "shift", "subject", "attendees",
    "organizer", "location", "guest", "flight", "price", "distance", "pace", "reps", "asleep",
    "awake", "awakenings", "snore", "unit",
  ]
  /// Some people do keep these beside their fasts, so the times decide.
  private static let possibleWords: Set<String> = [
    "weight", "mass", "bmi", "fat", "sleep", "bed", "steps", "calories", "kcal", "energy", "heart",
    "bpm", "glucose", "activity", "workout", "exercise", "sport", "water", "value", "kg", "lb",
    "lbs", "quality", "break", "rate", "pay", "tags", "category",
  ]
  /// A usual fast is longer than a night's sleep or a day's work.
  private static let shortestUsualFast: Double = Double(12 * Length.hour)
  /// Rows that are mostly shorter than this are in doubt, whatever the other columns are called.
  private static let longestOtherActivity: Double = Double(10 * Length.hour)
  /// It takes this many rows to say what is usual in a table that gives no other sign.
  private static let tellingCount: Int = 3

  let titles: [Title]
  /// Those of the columns that have something in them, and are not read.
  let unread: [Title]

  /// The columns that show the table to be of something else. There are none in one of fasts.
  func signs(given fasts: [Fast]) -> [Title] {
    if titles.contains(where: { $0.has(anyOf: Self.fastingWords) }) { return [] }
    let certain = unread.filter { $0.has(anyOf: Self.certainWords) }
    guard certain.isEmpty else { return certain }

    let usualLength = Self.usualLength(of: fasts)
    let areDays = fasts.allSatisfy(Self.isMomentOrCalendarDay)
    let possible = unread.filter { $0.has(anyOf: Self.possibleWords) }
    if !possible.isEmpty { return areDays || usualLength < Self.shortestUsualFast ? possible : [] }

    let hasGoals = titles.contains { $0.has(anyOf: ["goal", "target"]) }
    guard !fasts.isEmpty, !hasGoals, areDays || Self.areShort(fasts) else { return [] }
    return unread.filter { !$0.words.isEmpty && !$0.has(anyOf: ["id", "number", "no"]) }
  }

  static func areShort(_ fasts: [Fast]) -> Bool {
    fasts.count >= tellingCount && usualLength(of: fasts) < longestOtherActivity
  }

  private static func usualLength(of fasts: [Fast]) -> Double {
    fasts.map { Double($0.end - $0.start) }.median ?? 0
  }

  private static func isMomentOrCalendarDay(_ fast: Fast) -> Bool {
    fast.end == fast.start || (fast.localStart.time == 0 && fast.localEnd.hour.isMidnightHour)
  }
}

extension Int {
  /// Apps end a day at 00:00 or at 23:59.
  fileprivate var isMidnightHour: Bool { self == 0 || self == 23 }
}
