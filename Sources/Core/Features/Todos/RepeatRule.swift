/// What can be given as a to-do's `repeat`: a ``Recurrence``, or `eom` for each month's last day.
///
/// `eom` is stored as a monthly series that aims at the 31st, which every release can continue.
package enum RepeatRule: Sendable {
  case every(Recurrence)
  case endOfMonth

  private static let endOfMonthNames: [String] = ["eom", "monthend", "month-end"]

  package init(_ text: String) throws {
    let isEndOfMonth = Self.endOfMonthNames.contains(text.trimmed.lowercased())
    self = isEndOfMonth ? .endOfMonth : .every(try Recurrence(text))
  }

  var recurrence: Recurrence {
    switch self {
    case .every(let recurrence): recurrence
    case .endOfMonth: .monthly
    }
  }
}

extension RepeatRule: Coded {
  package static var schema: JSON { String.schema }

  package var json: JSON {
    switch self {
    case .every(let recurrence): recurrence.json
    case .endOfMonth: Self.endOfMonthNames[0].json
    }
  }

  package init(json: JSON) throws {
    try self.init(String(json: json))
  }
}

extension Item {
  /// A series that aims at this day falls on the last day of each month.
  private static let lastDayOfAnyMonth: Int = 31

  var repeatsAtEndOfMonth: Bool {
    let dayOfMonth = repeatDay ?? (due ?? wait)?.dayOfMonth
    return recurrence == .monthly && repeatFrom == .due && dayOfMonth == Self.lastDayOfAnyMonth
  }

  /// The to-do, due on the last day of its due date's month, or else of this month. Its series
  /// keeps to the last day from there.
  func movedToEndOfMonth(at stamp: Stamp) throws -> Item {
    guard repeatFrom != .done else {
      throw Refusal.invalid(
        "repeat: eom has fixed days, so it cannot count from completion. Use repeatFrom:due.")
    }
    let zone = stamp.zone
    let lastDay = (due ?? wait ?? zone.local(stamp.now).day)
      .moved(toDayOfMonth: Self.lastDayOfAnyMonth)
    var change = Change.due(lastDay)
    if let dueAt {
      let local = LocalTime(day: lastDay, time: zone.local(dueAt).time)
      change = .dueAt(zone.instant(at: local), on: lastDay)
    }
    var item = try applying([change], at: nil)
    item.aim(atDayOfMonth: Self.lastDayOfAnyMonth)
    return item
  }
}

extension Item {
  /// The to-do, due on the first of its rule's days if it has no date. Otherwise it would stand in
  /// the list with nothing to remind of it on a Monday.
  ///
  /// `weekdays` needs no date: like `daily`, it counts from the day of completion.
  func dueOnFirstChosenDay(from today: Day) throws -> Item {
    guard due == nil, wait == nil, !completed, recurrence != .weekdays,
      let day = recurrence?.firstChosenDay(from: today)
    else { return self }
    return try applying([.due(day)], at: nil)
  }
}
