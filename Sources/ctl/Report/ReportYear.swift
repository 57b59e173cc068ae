import Core

/// The calendar year that a report covers.
struct ReportYear {
  let number: Int
  let first: Day
  let last: Day

  /// Fails for a year that no `Day` can be in.
  init?(_ number: Int) {
    guard let first = Day(year: number, month: 1, day: 1),
      let last = Day(year: number, month: 12, day: 31)
    else { return nil }
    self.number = number
    self.first = first
    self.last = last
  }

  var monthStarts: [Day] {
    (1...Day.months.count).compactMap { month in Day(year: number, month: month, day: 1) }
  }
}
