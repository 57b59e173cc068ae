import Core

/// A repeating task, with the end of its rule and the occurrences that are done or left out.
///
/// Some apps leave the task on its first date for good. Each occurrence that is done is then a task
/// of its own, with the same `UID`, and with the date that it stands for as its `RECURRENCE-ID`.
struct CalendarSeries {
  let rule: CalendarRule
  /// What the rule counts from.
  let start: When?
  /// The starts of the occurrences that are done, cancelled or left out.
  let settled: [CalendarProperty]

  /// For each `UID`, what a series has as ``settled``.
  static func settledDates(in tasks: [CalendarComponent]) -> [String: [CalendarProperty]] {
    var dates: [String: [CalendarProperty]] = [:]
    for task in tasks {
      guard let uid = task["UID"]?.value else { continue }
      dates[uid, default: []] += task.properties(named: "EXDATE").flatMap(\.each)
      if task.isCompleted || task.isCancelled, let date = task["RECURRENCE-ID"] {
        dates[uid, default: []].append(date)
      }
    }
    return dates
  }

  /// The open to-do on the first date that is not settled. It repeats unless that is the last.
  func firstOpen(from first: Item, _ builder: inout ImportBuilder) throws -> Item {
    let zone = builder.options.zone
    guard let firstDay = first.due ?? first.wait else { return first }
    // Vigil counts a series by its due days, and a calendar by its starts.
    let daysAfterStart = start.map { firstDay - $0.localDay(in: zone) } ?? 0
    let settledStarts = try settled.compactMap { try builder.when($0)?.localDay(in: zone) }
    let settledDays = Set(settledStarts.map { $0 + daysAfterStart })

    var item = first
    while settledDays.contains(item.due ?? item.wait ?? firstDay),
      let next = item.scheduledSuccessor(in: zone)
    {
      item = next
    }
    if let day = item.due ?? item.wait, day != firstDay {
      builder.remark(
        "\(item.text.quoted) goes on from \(day), since its earlier dates are done or left out.")
    }
    guard let lastStart = try lastStart(from: firstDay + -daysAfterStart, &builder) else {
      return item
    }
    return try ending(item, on: lastStart + daysAfterStart, &builder)
  }

  private func ending(_ item: Item, on lastDay: Day, _ builder: inout ImportBuilder) throws -> Item
  {
    guard let day = item.due ?? item.wait, day <= lastDay else {
      throw Refusal.invalid("\(item.text.quoted) has no occurrence left.")
    }
    let today = builder.options.zone.local(builder.options.now).day
    let next = item.recurrence?.occurrence(
      after: day, notBefore: today, dayOfMonth: item.repeatDay ?? day.dayOfMonth)
    if let next, next <= lastDay { return try builder.keepingEnd(lastDay, in: item) }

    builder.remark("\(item.text.quoted) does not repeat, since its rule ends on \(lastDay).")
    return try item.applying([.recurrence(nil)], at: nil)
  }

  /// The last day on which an occurrence can start, if the rule has an end.
  private func lastStart(from first: Day, _ builder: inout ImportBuilder) throws -> Day? {
    if let count = rule.count {
      let dayOfMonth = rule.dayOfMonth ?? first.dayOfMonth
      let starts = sequence(first: first) { day in
        rule.recurrence.occurrence(after: day, notBefore: day, dayOfMonth: dayOfMonth)
      }
      return starts.prefix(count).max()
    }
    guard let until = try builder.when(rule.until.flatMap { CalendarProperty("UNTIL:" + $0) })
    else { return nil }
    let zone = builder.options.zone
    guard case .at(let end) = until else { return until.localDay(in: zone) }
    let local = zone.local(end.instant)
    guard case .at(let first) = start, local.time < zone.local(first.instant).time else {
      return local.day
    }
    // The occurrence of that day would start after the end.
    return local.day + -1
  }
}

extension CalendarComponent {
  var isCancelled: Bool { status == "CANCELLED" }
  var isCompleted: Bool { status == "COMPLETED" || (status == nil && self["COMPLETED"] != nil) }

  private var status: String? { self["STATUS"]?.value.uppercased() }
}
