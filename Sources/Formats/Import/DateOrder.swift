import Core

/// Which comes first in a date such as 03/04/2025.
package enum DateOrder: String, CaseIterable, Sendable {
  case dayFirst = "dmy"
  case monthFirst = "mdy"
  /// Only for a year of two digits. One of four shows by itself where it is.
  case yearFirst = "ymd"

  /// The orders that a file can be found to have, without the user's word.
  static let usual: [DateOrder] = [.dayFirst, .monthFirst]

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
    guard !unclear.isEmpty else { return (usual ?? .dayFirst, nil) }
    try refuseIfYearMayBeFirst(in: unclear)
    let proved = Self.usual.filter { order in unclear.contains(where: order.isProved) }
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

  /// Read with the day first, `25-03-03` and `25-03-14` are eleven years apart. Dates that lie far
  /// closer together with the year first most likely have it there.
  private static func refuseIfYearMayBeFirst(in dates: [String]) throws {
    func span(_ order: DateOrder) -> Int? {
      let days = dates.prefix(Table.sampleSize).compactMap { WrittenTime($0, order)?.day }
      guard days.count > 1, let first = days.min(), let last = days.max() else { return nil }
      return last - first
    }

    let daysInYear = 365
    guard let shortest = usual.compactMap(span).min(), shortest >= daysInYear,
      let other = span(.yearFirst), other * 4 < shortest
    else { return }
    throw Refusal.invalid(
      """
      The dates are ambiguous: \(dates[0].quoted) could have the year first. \
      Say which with --dates ymd, --dates dmy or --dates mdy.
      """)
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
