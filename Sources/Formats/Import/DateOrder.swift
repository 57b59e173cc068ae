import Core

/// Which comes first in a date such as 03/04/2025.
package enum DateOrder: String, CaseIterable, Sendable {
  case dayFirst = "dmy"
  case monthFirst = "mdy"

  var opposite: DateOrder { self == .dayFirst ? .monthFirst : .dayFirst }

  /// The order in which to read all the dates of one file, and a date in doubt if it is a guess.
  ///
  /// It is the one that a date such as 25/03/2025 proves, or else the `usual` one of the file's
  /// format. Dates with dots have the day first wherever they are written. Failing those, a file in
  /// which the order matters is refused: a guess would silently move records by months.
  static func determine(
    for dates: [String], usual: DateOrder? = nil
  ) throws -> (order: DateOrder, doubtful: String?) {
    let unclear = dates.filter { !beginsWithYear($0) }
    let proved = allCases.filter { order in unclear.contains(where: order.isProved) }
    guard proved.count <= 1 else {
      throw Refusal.invalid(
        "Some dates have the day first and some the month. Choose with --dates dmy or --dates mdy.")
    }
    if let order = proved.first { return (order, nil) }

    let ambiguous = unclear.filter(dependsOnOrder)
    if let usual { return (usual, ambiguous.first) }
    if let undotted = ambiguous.first(where: { !isDotted($0) }) {
      throw Refusal.invalid("The dates are ambiguous: \(doubt(about: undotted.quoted))")
    }
    return (.dayFirst, ambiguous.first)
  }

  /// Says that a date can be read in two ways, and how to choose.
  private static func doubt(about date: String) -> String {
    "\(date) could have the day or the month first. Say which with --dates dmy or --dates mdy."
  }

  /// Whether `date` can be read in this order alone.
  private func isProved(by date: String) -> Bool {
    WrittenTime(date, self) != nil && WrittenTime(date, opposite) == nil
  }

  private static func dependsOnOrder(_ date: String) -> Bool {
    WrittenTime(date, .dayFirst)?.day != WrittenTime(date, .monthFirst)?.day
  }

  private static func isDotted(_ date: String) -> Bool {
    date.drop { !$0.isNumber }.drop(while: \.isNumber).first == "."
  }

  /// Neither a day nor a month has three digits.
  private static func beginsWithYear(_ date: String) -> Bool {
    date.utf8.prefix(3).allSatisfy(\.isDigit)
  }
}
