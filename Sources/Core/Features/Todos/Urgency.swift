/// The order of open to-dos: by due day, then by due minute, then by number.
///
/// An index ranks by one integer, so the three are packed into one like the digits of a number.
enum Urgency {
  /// A day number after the year 9999, for a to-do that is never due.
  private static let noDay: Int = 3_000_000
  /// More than the minutes of the three UTC days that a local day can touch.
  private static let minutesPerDay: Int = 8192
  private static let numbersPerMinute: Int = 1 << 26

  static func rank(of item: Item) -> Int {
    let day = item.due?.number ?? noDay
    let minute = day * minutesPerDay + minute(of: item.dueAt, onDay: day)
    return minute * numbersPerMinute + item.number % numbersPerMinute
  }

  /// A to-do with no time comes after all those of its day that have one.
  private static func minute(of time: Instant?, onDay day: Int) -> Int {
    let last = minutesPerDay - 1
    guard let time else { return last }
    // East of Greenwich, a day begins on the UTC day before.
    let startOfDayBefore = (day - 1) * Day.length
    let minute = (time.seconds - startOfDayBefore) / Length.minute
    return minute.clamped(to: 0...(last - 1))
  }
}
