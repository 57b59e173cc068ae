import Core

/// Which comes first in a date such as 03/04/2025.
package enum DateOrder: String, CaseIterable, Sendable {
  case dayFirst = "dmy"
  case monthFirst = "mdy"

  /// The order that the dates in a file prove, if they do.
  static func proved(by cells: [String]) throws -> DateOrder? {
    let orders = allCases.filter { order in
      cells.contains {
        WrittenTime($0, order) != nil
          && WrittenTime($0, order == .dayFirst ? .monthFirst : .dayFirst) == nil
      }
    }
    guard orders.count < 2 else {
      throw Refusal.invalid(
        "Some dates have the day first and some the month. Choose with --dates dmy or --dates mdy.")
    }
    return orders.first
  }

  /// The order to read a file in: as told, as proved, or as its format has it. Otherwise doubt is refused.
  static func settle(_ cells: [String], told: DateOrder?, usual: DateOrder? = nil) throws
    -> DateOrder
  {
    if let told { return told }
    let doubtful = cells.filter { $0.utf8.prefix(3).contains { !$0.isDigit } }
    if let order = try proved(by: doubtful) ?? usual { return order }
    guard
      let cell = doubtful.first(where: {
        WrittenTime($0, .dayFirst)?.day != WrittenTime($0, .monthFirst)?.day
      })
    else { return .dayFirst }
    throw Refusal.invalid(
      "The dates are ambiguous: \(cell.quoted) could have the day or the month first. Say which with --dates dmy or --dates mdy."
    )
  }
}

/// A date in a file, in any common spelling, with its time and offset where they are given.
struct WrittenTime {
  var day: Day
  var time: Int?
  var offset: WrittenOffset?

  init?(_ text: String, _ order: DateOrder) {
    var scanner = Scanner(
      text.utf8.allSatisfy { $0 < 128 } ? text : text.words.joined(separator: " "))
    scanner.skipSpaces()
    if scanner.name(among: Day.weekdays) != nil { scanner.skipSeparators() }
    guard let day = scanner.isoDay() ?? scanner.spelledDay(order) else { return nil }
    self.day = day
    _ = scanner.take("t") || scanner.take(",")
    scanner.skipSpaces()
    _ = scanner.take(word: "at")
    time = scanner.timeOfDay()
    if time != nil { offset = scanner.offset() }
    scanner.skipSpaces()
    guard scanner.isAtEnd else { return nil }
  }
}

extension Scanner {
  fileprivate mutating func skipSeparators() {
    while take(" ") || take("/") || take("-") || take(".") || take(",") {}
  }

  /// `2025/3/4`, `4.3.2025`, `3/4/25`, `4 March 2025`, `04-Mar-25` or `March 4th, 2025`.
  fileprivate mutating func spelledDay(_ order: DateOrder) -> Day? {
    attempt { scanner in
      var (numbers, named) = ([String](), Int?.none)
      for part in 0..<3 {
        if part > 0 { scanner.skipSeparators() }
        if named == nil, let month = scanner.name(among: Day.months) {
          named = month + 1
        } else {
          numbers.append(scanner.digits())
          _ = scanner.attempt { ["st", "nd", "rd", "th"].contains($0.letters()) ? true : nil }
        }
      }
      let isYearFirst = numbers[0].count == 4
      let written = isYearFirst ? numbers.removeFirst() : numbers.removeLast()
      let rest = numbers.compactMap { $0.count <= 2 ? Int($0) : nil }
      guard var year = Int(written), written.count == 2 || written.count == 4,
        rest.count == numbers.count
      else {
        return nil
      }
      if written.count == 2 { year += year < 70 ? 2000 : 1900 }
      if let named { return Day(year: year, month: named, day: rest[0]) }
      let (month, day) =
        isYearFirst || order == .monthFirst ? (rest[0], rest[1]) : (rest[1], rest[0])
      return Day(year: year, month: month, day: day)
    }
  }
}
