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
    if let notes = item.annotations.joined(separator: "\n").nonEmpty {
      lines.append("DESCRIPTION:" + CalendarText.escaped(notes))
    }
    return lines
  }

  private static func schedule(of item: Item, zone: Zone) -> [String] {
    let rule = CalendarRule(of: item)
    let start = start(of: item)
    let hasLiveRule = rule != nil && !item.completed && start != nil

    /// A time in UTC would move by an hour at each clock change, so a rule goes by local times.
    func value(_ time: Instant) -> String {
      hasLiveRule ? ":" + compact(zone.local(time)) : ":" + time.compact
    }

    var lines: [String] = []
    if let start {
      // The standard wants both dates to have a time, or neither.
      let time = item.dueAt.map { dueAt in start == item.due ? dueAt : zone.midnight(of: start) }
      lines.append("DTSTART" + (time.map(value) ?? dateValue(start)))
    }
    if let due = item.due {
      lines.append("DUE" + (item.dueAt.map(value) ?? dateValue(due)))
    }
    let waitInStart = start == item.due ? nil : start
    if let wait = item.wait, wait != waitInStart { lines.append(line(.wait, wait.description)) }
    if let rule { lines.append(hasLiveRule ? "RRULE:" + rule.text : line(.rule, rule.text)) }
    if item.repeatFrom == .done { lines.append(line(.repeatFrom, Recurrence.Origin.done.rawValue)) }
    return lines
  }

  /// Apps hide a task until its start, and also count its rule from there.
  private static func start(of item: Item) -> Day? {
    guard let due = item.due else { return item.wait }
    let earlierWait = item.wait.flatMap { $0 < due ? $0 : nil }
    guard let recurrence = item.recurrence, !item.completed else { return earlierWait }
    // Only a rule in days or weeks gives the same due dates when it is counted from another day.
    let needsDueDay = recurrence.countsMonths || recurrence == .weekdays
    return needsDueDay ? due : earlierWait ?? due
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
