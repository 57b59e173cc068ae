import Core

extension CalendarTask {
  /// The properties that become a to-do's fields, or that say nothing about the task itself.
  private static let knownProperties: Set<String> = [
    "UID", "DTSTAMP", "CREATED", "LAST-MODIFIED", "SEQUENCE", "CLASS", "SUMMARY", "DESCRIPTION",
    "STATUS", "COMPLETED", "PERCENT-COMPLETE", "DTSTART", "DUE", "RRULE", "PRIORITY", "CATEGORIES",
    "DURATION", "RECURRENCE-ID",
  ]

  /// `settled` has the dates in its series that are done or left out.
  static func item(
    from task: CalendarComponent, settled: [CalendarProperty], _ builder: inout ImportBuilder
  ) throws -> Item {
    let text = task["SUMMARY"]?.text ?? ""
    guard !task.isCancelled else { throw Refusal.invalid("\(text.quoted) was cancelled.") }
    guard task["RECURRENCE-ID"] == nil || task.isCompleted else {
      throw Refusal.invalid("\(text.quoted) is one changed occurrence of a series.")
    }

    let created = try builder.instant(task["CREATED"])
    let id = id(of: task) ?? builder.id(for: "\(created.json) \(text)")
    var item = try Item(id: id, text: text, created: created ?? builder.options.now)

    let completedAt = try builder.instant(task["COMPLETED"])
    let tags = task.properties(named: "CATEGORIES").flatMap(\.texts).compactMap(\.trimmed.nonEmpty)
    let notes = task["DESCRIPTION"]?.text.lines.compactMap(\.trimmed.nonEmpty) ?? []
    var changes: [Item.Change] = [
      .completed(task.isCompleted), .tags(tags), .annotations(notes), .priority(priority(of: task)),
      .after(task.properties.filter(\.namesPrerequisite).map { Self.id(ofUID: $0.value) }),
    ]
    let start = try builder.when(task["DTSTART"])
    let due = try builder.when(task["DUE"]) ?? endOfDuration(of: task, from: start)
    changes += try dates(of: task, start: start, due: due, zone: builder.options.zone)
    item = try item.applying(changes, at: completedAt)
    item.extras = try extras(of: task)
    // This tells a task that has been done since the last import from a twin of it that is done.
    if item.completed { item.altered = completedAt ?? item.created }
    return try applyingRule(of: task, to: item, from: start ?? due, settled: settled, &builder)
  }

  /// Whether a property is another app's note to itself, which is left out.
  static func isAppsOwn(_ name: String) -> Bool {
    name.hasPrefix("X-") && Extension(rawValue: name) == nil
  }

  private static func id(of task: CalendarComponent) -> String? {
    guard let uid = task["UID"]?.value.nonEmpty else { return nil }
    if let date = task["RECURRENCE-ID"]?.value { return Identifier.derived(from: "\(uid) \(date)") }
    return id(ofUID: uid)
  }

  private static func id(ofUID uid: String) -> String {
    let lowercased = uid.lowercased()
    return Identifier.isWellFormed(lowercased) ? lowercased : Identifier.derived(from: uid)
  }

  private static func priority(of task: CalendarComponent) -> String? {
    if let letter = task[Extension.priority.rawValue]?.value { return letter }
    return Int(task["PRIORITY"]?.value ?? "").flatMap(CalendarPriority.letter)
  }

  private static func dates(
    of task: CalendarComponent, start: When?, due written: When?, zone: Zone
  ) throws -> [Item.Change] {
    var changes: [Item.Change] = []
    let due = written.map { asMeant($0, startingAt: start, zone: zone) }
    switch due {
    case .on(let day): changes.append(.due(day))
    case .at(let moment): changes.append(.dueAt(moment.instant, on: zone.local(moment.instant).day))
    case nil: break
    }

    if let wait = task[Extension.wait.rawValue]?.value {
      return wait == noWait ? changes : changes + [.wait(try Day(wait))]
    }
    // Many apps give a task a start on its due day, without meaning to hide it.
    let startDay = start?.localDay(in: zone)
    return startDay == due?.localDay(in: zone) ? changes : changes + [.wait(startDay)]
  }

  /// A task that starts at midnight and is due in that day's first or last second is due at
  /// midnight or on that day. The export has to write some repeating to-dos in this way.
  private static func asMeant(_ due: When, startingAt start: When?, zone: Zone) -> When {
    guard case .at(let start) = start, case .at(let end) = due else { return due }
    let day = zone.local(start.instant).day
    guard start.instant == zone.midnight(of: day) else { return due }
    if end.instant == start.instant + 1 { return .at(start) }
    return end.instant == lastSecond(of: day, in: zone) ? .on(day) : due
  }

  /// In place of a due date, a task may have a length from its start, such as `P2D` or `PT1H30M`.
  private static func endOfDuration(of task: CalendarComponent, from start: When?) throws -> When? {
    guard let text = task["DURATION"]?.value, let start else { return nil }
    let units: KeyValuePairs<Unicode.Scalar, Int> = [
      "w": Day.daysPerWeek * Day.length, "d": Day.length, "h": Length.hour, "m": Length.minute,
      "s": 1,
    ]
    var scanner = Scanner(text)
    var seconds = 0
    scanner.skip(anyOf: "+p")
    for (letter, length) in units {
      scanner.skip(oneOf: "t")
      let count = scanner.attempt { scanner in
        scanner.number(1...6).flatMap { scanner.take(letter) ? $0 : nil }
      }
      seconds += (count ?? 0) * length
    }
    guard scanner.isAtEnd else {
      throw Refusal.invalid("DURATION: \(text.quoted) is not a length.")
    }

    switch start {
    case .on(let day): return day.adding(days: seconds / Day.length).map(When.on)
    case .at(let moment): return .at(Moment(moment.instant + seconds, offset: moment.offset))
    }
  }

  private static func applyingRule(
    of task: CalendarComponent, to item: Item, from start: When?, settled: [CalendarProperty],
    _ builder: inout ImportBuilder
  ) throws -> Item {
    guard let text = (task["RRULE"] ?? task[Extension.rule.rawValue])?.value else { return item }
    let isLive = task["RRULE"] != nil
    // The rule's weekday is the one in the task's own zone.
    let firstDay = isLive ? start?.day(in: builder.options.zone) : item.due ?? item.wait
    guard let rule = CalendarRule(text, start: firstDay) else {
      return try builder.keepingAsText("RRULE:" + text, in: item)
    }
    let origin = task[Extension.repeatFrom.rawValue].flatMap {
      Recurrence.Origin(rawValue: $0.value)
    }
    // A rule names the weekdays of its starts, and a to-do's are those of its due dates.
    // A time that has no offset of its own was written in UTC.
    let ruleDay = isLive && rule.recurrence.chosenDays != nil ? start?.day(in: .utc) : firstDay
    let daysAfterStart = ruleDay.map { first in (item.due ?? item.wait ?? first) - first }
    let recurrence = rule.recurrence.shifted(byDays: daysAfterStart ?? 0)
    var repeating = try item.applying(
      [.recurrence(recurrence), .repeatFrom(origin ?? .due)], at: nil)
    repeating.aim(atDayOfMonth: rule.dayOfMonth)
    guard isLive, !item.completed else { return repeating }
    let series = CalendarSeries(rule: rule, start: start, settled: settled)
    return try series.firstOpen(from: repeating, &builder)
  }

  /// An object of texts, or `null` if the task has nothing more. An app's own notes to itself begin
  /// with `X-`, and are left out.
  private static func extras(of task: CalendarComponent) throws -> JSON {
    var extras = JSONObject()
    for property in task.properties where !property.namesPrerequisite {
      if knownProperties.contains(property.name) || property.name.hasPrefix("X-") { continue }
      let name = property.name.lowercased()
      let texts = [extras[name]?.string, property.text].compactMap { $0 }
      let text = texts.joined(separator: ",")
      try text.checkSize()
      extras[name] = text.json
    }
    return extras.count == 0 ? .null : .object(extras)
  }
}
