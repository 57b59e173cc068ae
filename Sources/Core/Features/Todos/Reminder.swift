/// An open to-do that has yet to fall due. It is removed when its reminder goes out.
struct Reminder: BookkeepingRecord, Fielded {
  static let kind: String = "reminders"
  static let blank: Reminder = Reminder(key: "")
  static let fields: [Field<Reminder>] = [
    Field("key", \.key),
    Field("at", \.at),
    Field("day", \.day),
  ]

  static let byTime: Index<Reminder> = Index { $0.at?.seconds }
  /// Those that have only a day.
  static let byDay: Index<Reminder> = Index { reminder in
    reminder.at == nil ? reminder.day?.number : nil
  }
  static let indexes: [Index<Reminder>] = [byTime, byDay]

  /// The to-do's id.
  var key: String
  var at: Instant?
  var day: Day?

  /// When it is due. For a day that depends on the zone and a setting, so it is not stored.
  func time(in zone: Zone, _ preferences: Preferences) -> Instant? {
    if let at { return at }
    guard let day else { return nil }
    return zone.instant(at: LocalTime(day: day, time: preferences.todos.timeOfDay))
  }

  static func alarms(in state: State, zone: Zone) -> [Alarm] {
    let reminders = state.records(Reminder.self)
    guard !reminders.isEmpty else { return [] }
    return indexes.compactMap { index in
      let time = reminders.first(by: index)?.time(in: zone, state.preferences)
      return time.map { Alarm(at: $0, action: TodoAlert.due) }
    }
  }
}

extension Transaction {
  /// Keeps a to-do's reminder in step with it, however it changed.
  mutating func updateReminder(from old: Item?, to new: Item?) {
    let keepsItsSchedule =
      old?.due == new?.due && old?.dueAt == new?.dueAt && old?.completed == new?.completed
      && old?.waitPastDue == new?.waitPastDue
    guard !keepsItsSchedule, let id = new?.id ?? old?.id else { return }

    if let new, !new.completed, new.due != nil, !state.hasReceipt(for: .reminder(of: new)) {
      put(new.reminder)
    } else {
      write(Reminder.self, id, nil)
    }
  }
}

extension Item {
  /// The day on which it appears, if it is due before that.
  fileprivate var waitPastDue: Day? {
    guard let wait, let due, wait > due else { return nil }
    return wait
  }

  /// A to-do never reminds while it is hidden.
  fileprivate var reminder: Reminder {
    if let waitPastDue { return Reminder(key: id, day: waitPastDue) }
    return Reminder(key: id, at: dueAt, day: due)
  }
}

extension Receipt.Subject {
  /// A to-do reminds once for each due date that it has had, and each day that it is put off to.
  static func reminder(of item: Item) -> Self {
    let reminder = item.reminder
    let due = reminder.at?.description ?? reminder.day?.description ?? ""
    return Self(key: "due \(item.id) \(due)")
  }
}
