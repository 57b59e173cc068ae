/// The order of open to-dos: by due day, then by due minute, then by priority, then by number.
///
/// An index ranks by one integer, so the four are packed into one like the digits of a number.
enum Urgency {
  /// A day number after the year 9999, for a to-do that is never due.
  private static let noDay: Int = 3_000_000
  /// The minutes of the three UTC days that a local day can touch, and one for "no time".
  private static let minutesPerDay: Int = 3 * 24 * 60 + 1
  /// A to Z, and then none.
  private static let priorityCount: Int = 27
  /// As many as leave room for the rest in 63 bits.
  private static let numberCount: Int = 1 << 24

  static func rank(of item: Item) -> Int {
    of(item) * numberCount + item.number % numberCount
  }

  /// The rank without the number.
  static func of(_ item: Item) -> Int {
    let day = item.due?.number ?? noDay
    let time = day * minutesPerDay + minute(of: item.dueAt, onDay: day)
    return time * priorityCount + position(of: item.priority)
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

  private static func position(of priority: String?) -> Int {
    guard let letter = priority?.utf8.first else { return priorityCount - 1 }
    return Int(letter.lowercased) - Int(UInt8.ascii("a"))
  }
}
