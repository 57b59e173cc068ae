import Core

extension CalendarTask {
  static func properties(of item: Item, _ scale: CalendarPriority, zone: Zone) -> [String] {
    var lines = [
      "CREATED:" + item.created.compact,
      "SUMMARY:" + CalendarText.escaped(item.text),
      item.completed ? "STATUS:COMPLETED" : "STATUS:NEEDS-ACTION",
    ]
    lines += schedule(of: item, zone: zone)
    if let completedAt = item.completedAt {
      lines.append("COMPLETED:" + completedAt.compact)
    }
    if let priority = item.priority {
      let number = scale.number(for: priority)
      lines.append("PRIORITY:\(number)")
      if CalendarPriority.letter(for: number) != priority {
        lines.append(line(.priority, priority))
      }
    }
    if !item.tags.isEmpty {
      lines.append("CATEGORIES:" + item.tags.map(CalendarText.escaped).joined(separator: ","))
    }
    lines += item.after.map { id in "RELATED-TO;RELTYPE=DEPENDS-ON:" + id }
    if let notes = item.annotations.joined(separator: "\n").nonEmpty {
      lines.append("DESCRIPTION:" + CalendarText.escaped(notes))
    }
    return lines
  }

  private static func schedule(of item: Item, zone: Zone) -> [String] {
    let rule = CalendarRule(of: item)
    let hasDate = item.due != nil || item.wait != nil
    let liveRule = hasDate && !item.completed ? rule : nil
    let start = start(of: item, repeatingBy: liveRule, zone: zone)

    /// A time in UTC would move by an hour at each clock change, so a rule goes by local times.
    func value(_ time: Instant) -> String {
      liveRule == nil ? ":" + time.compact : ":" + compact(zone.local(time))
    }

    var lines: [String] = []
    // The standard wants both dates to have a time, or neither.
    let dueTime = dueTime(of: item, startingOn: start, zone: zone)
    if let start {
      lines.append(
        "DTSTART" + (dueTime == nil ? dateValue(start) : value(zone.midnight(of: start))))
    }
    if let due = item.due {
      lines.append("DUE" + (dueTime.map(value) ?? dateValue(due)))
    }
    let waitInStart = start == dueDay(of: item, zone: zone) ? nil : start
    if item.wait != waitInStart { lines.append(line(.wait, item.wait?.description ?? noWait)) }
    if let rule { lines.append(liveRule == nil ? line(.rule, rule.text) : "RRULE:" + rule.text) }
    if item.repeatFrom == .done { lines.append(line(.repeatFrom, Recurrence.Origin.done.rawValue)) }
    return lines
  }

  /// Apps hide a task until its start, and count its rule from there. A rule needs a start, and the
  /// standard wants that to be earlier than the due date.
  private static func start(of item: Item, repeatingBy rule: CalendarRule?, zone: Zone) -> Day? {
    guard let due = dueDay(of: item, zone: zone) else { return item.wait }
    let earlierWait = item.wait.flatMap { $0 < due ? $0 : nil }
    guard let rule else { return earlierWait }
    guard rule.canStartADayEarlier else { return due }
    // Months differ in length, so a wait before the first would move the due dates.
    if let earlierWait, !rule.recurrence.countsMonths { return earlierWait }
    let isDueAfterMidnight = item.dueAt.map { $0 > zone.midnight(of: due) } ?? false
    return isDueAfterMidnight ? due : due.adding(days: -1) ?? due
  }

  /// A task that has to start on its due day needs a time, to be due after that day's midnight.
  private static func dueTime(of item: Item, startingOn start: Day?, zone: Zone) -> Instant? {
    guard let start, start == dueDay(of: item, zone: zone) else { return item.dueAt }
    guard let dueAt = item.dueAt else { return lastSecond(of: start, in: zone) }
    return max(dueAt, zone.midnight(of: start) + 1)
  }

  /// After travel, a due time need not fall on its due day here.
  private static func dueDay(of item: Item, zone: Zone) -> Day? {
    item.dueAt.map { zone.local($0).day } ?? item.due
  }

  private static func line(_ property: Extension, _ value: String) -> String {
    "\(property.rawValue):\(value)"
  }

  private static func dateValue(_ day: Day) -> String {
    ";VALUE=DATE:" + day.description.filter { $0 != "-" }
  }

  private static func compact(_ local: LocalTime) -> String {
    local.text(separator: "T").filter { $0 != "-" && $0 != ":" }
  }
}
