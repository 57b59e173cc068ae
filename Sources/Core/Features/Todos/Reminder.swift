/// An open to-do that has yet to fall due.
struct Reminder: Record, Fielded {
  static let kind: String = "reminders"
  static let layout: Layout = .hidden
  static let blank: Reminder = Reminder(key: "")
  static let fields: [Field<Reminder>] = [
    Field("key", \.key), Field("at", \.at), Field("day", \.day),
  ]
  static let byTime: Index<Reminder> = Index { $0.at?.seconds }
  static let byDay: Index<Reminder> = Index { $0.at == nil ? $0.day?.number : nil }
  static let indexes: [Index<Reminder>] = [byTime, byDay]

  /// The to-do's id.
  var key: String
  var at: Instant?
  /// Without a time, the day's instant depends on the zone and the configured hour, so it is worked out late.
  var day: Day?

  static let actions: [Definition] = [
    .own("todo.due") { state, _ in
      let all = state.records(Reminder.self)
      let due = [byTime, byDay].flatMap {
        all.ordered(by: $0).prefix { $0.time(state) <= state.now }
      }
      due.forEach { state.remove($0) }
      let items = due.compactMap { state.todos[$0.key] }
      for item in items {
        state.mark(item.dueMark)
        state.raise("todo.due", id: item.id)
      }
      announce(items, &state)
    },
    .own("todo.later", [Parameter.id]) { state, arguments in
      state.put(Reminder(key: try arguments.require(.id), at: state.now + state.preferences.snooze))
    },
  ]

  static func alarms(_ state: State) -> [Alarm] {
    let all = state.records(Reminder.self)
    return all.isEmpty
      ? []
      : indexes.compactMap(all.first(by:)).map {
        Alarm(at: $0.time(state), command: Command("todo.due"))
      }
  }

  /// Keeps the reminders in step with the to-dos, however those changed.
  static func follow(_ state: inout State) {
    for (old, new) in state.outcome.edits.changes(of: Item.self) {
      guard old?.due != new?.due || old?.dueAt != new?.dueAt || old?.completed != new?.completed,
        let id = (new ?? old)?.id
      else { continue }
      if let new, !new.completed, new.due != nil, !state.isMarked(new.dueMark) {
        state.put(Reminder(key: id, at: new.dueAt, day: new.due))
      } else {
        state.remove(Reminder(key: id))
      }
    }
  }

  private func time(_ state: State) -> Instant {
    at ?? day.map {
      state.stamp.zone.instant(at: LocalTime(day: $0, time: state.preferences.todoTime))
    } ?? state.now
  }

  private static func announce(_ items: [Item], _ state: inout State) {
    guard let item = items.first else { return }
    guard items.count == 1 else {
      let lines =
        items.prefix(5).map { $0.text.shortened(to: 80).sanitized }
        + (items.count > 5 ? ["and \(items.count - 5) more"] : [])
      var notice = Notice(
        summary: "\(items.count) to-dos are due", body: lines.joined(separator: "\n"))
      notice.quotesRecords = true
      return state.post(notice, while: [])
    }
    var notice = Notice(
      summary: item.text.shortened(to: 200).sanitized,
      body: "To-do #\(item.number), due \(item.dueText(state.wording) ?? "now").",
      buttons: [
        Notice.Button("Done", Command("todo.update", ["id": item.id.json, "completed": true])),
        Notice.Button("Later", Command("todo.later", ["id": item.id.json])),
      ])
    notice.quotesRecords = true
    state.post(
      notice,
      while: ["completed", "due", "dueAt"].map { Pointer(steps: [Item.kind, item.id, $0]) })
  }
}

extension Item {
  fileprivate var dueMark: String { "due \(id) \(dueAt?.description ?? due?.description ?? "")" }
}
