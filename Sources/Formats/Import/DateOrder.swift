import Core

/// Which comes first in a date such as 03/04/2025.
package enum DateOrder: String, CaseIterable, Sendable {
  case dayFirst = "dmy"
  case monthFirst = "mdy"

  private var opposite: DateOrder { self == .dayFirst ? .monthFirst : .dayFirst }

  /// The order in which to read all the dates of one file.
  ///
  /// It is the one that the user has `chosen`, or else the one that a date such as 25/03/2025
  /// proves, or else the `usual` one of the file's format. Failing those, a file in which the order
  /// matters is refused: a guess would silently move records by months.
  static func determine(
    for dates: [String], chosen: DateOrder?, usual: DateOrder? = nil
  ) throws -> DateOrder {
    if let chosen { return chosen }

    let doubtful = dates.filter { !beginsWithYear($0) }
    let proved = allCases.filter { order in doubtful.contains(where: order.isProved) }
    guard proved.count <= 1 else {
      throw Refusal.invalid(
        "Some dates have the day first and some the month. Choose with --dates dmy or --dates mdy.")
    }
    if let order = proved.first ?? usual { return order }

    if let ambiguous = doubtful.first(where: dependsOnOrder) {
      throw Refusal.invalid("The dates are ambiguous: \(doubt(about: ambiguous.quoted))")
    }
    // Either order gives the same days.
    return .dayFirst
  }

  /// Says that a date can be read in two ways, and how to choose.
  static func doubt(about date: String) -> String {
    "\(date) could have the day or the month first. Say which with --dates dmy or --dates mdy."
  }

  /// Whether `date` can be read in this order alone.
  private func isProved(by date: String) -> Bool {
    WrittenTime(date, self) != nil && WrittenTime(date, opposite) == nil
  }

  private static func dependsOnOrder(_ date: String) -> Bool {
    WrittenTime(date, .dayFirst)?.day != WrittenTime(date, .monthFirst)?.day
  }

  /// Neither a day nor a month has three digits.
  private static func beginsWithYear(_ date: String) -> Bool {
    date.utf8.prefix(3).allSatisfy(\.isDigit)
  }
}
