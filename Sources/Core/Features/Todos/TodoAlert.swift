/// What to-dos do as time passes.
enum TodoAlert: DaemonAction {
  /// Every to-do whose time has come falls due.
  case due
  /// Every to-do that has waited for this day appears.
  case ready

  var command: Command {
    switch self {
    case .due: Command("todo.due")
    case .ready: Command("todo.ready")
    }
  }

  func reduce(in transaction: inout Transaction) {
    switch self {
    case .due: transaction.remindOfDueItems()
    case .ready: transaction.endWaits()
    }
  }
}

extension Transaction {
  /// Replaces the unanswered alerts of to-dos whose text has changed.
  mutating func renewDueAlerts() {
    guard !state.notices.isEmpty else { return }
    for case (let old?, let new?) in edits.of(Item.self).net.changes(of: Item.self)
    where old.text != new.text {
      guard let shown = state.notice(about: new.dueTopic) else { continue }
      if shown.applies(to: state) { announce(new) }
    }
  }

  fileprivate mutating func remindOfDueItems() {
    let items = takeDueItems()
    for item in items {
      keepReceipt(for: .reminder(of: item))
      raise(.todoDue, id: item.id)
    }
    if items.count > 1 {
      announce(several: items)
    } else if let item = items.first {
      announce(item)
    }
  }

  /// Removes the reminders whose time has come, and returns their to-dos.
  private mutating func takeDueItems() -> [Item] {
    var items: [Item] = []
    for index in Reminder.indexes {
      for reminder in state.records(Reminder.self).ordered(by: index) {
        guard let time = reminder.time(in: stamp.zone, preferences), time <= now else { break }
        remove(reminder)
        if let item = state.todos[reminder.key] { items.append(item) }
      }
    }
    return items
  }

  private mutating func announce(_ item: Item) {
    let id = Parameter.id.given(item.id)
    let done = TodoDefinitions.update.command(id, TodoDefinitions.completed.given(true))
    let later = TodoDefinitions.remindLater.command(id)
    // The alert may stay for days, so it does not say "today".
    let due = item.dueAt.map { wording.stamp(stamp.zone.local($0)) } ?? item.due?.description
    var notice = Notice(
      summary: item.text.shortened(to: Notice.summaryLimit).sanitized,
      body: "To-do #\(item.number), due \(due ?? "now").",
      hints: [.action("todo.update", "completes it", ["id": item.number.json, "completed": true])],
      buttons: [Notice.Button("Done", done), Notice.Button("Later", later, isDefault: true)])
    notice.clickPurpose = "to put it off"
    notice.quotesRecords = true
    notice.stays = true
    notice.topic = item.dueTopic
    post(notice, whileUnchanged: item.schedulePointers)
  }

  /// After a holiday many fall due at once, and one notice is enough for them.
  private mutating func announce(several items: [Item]) {
    let listLimit = 5
    let lineLimit = 80
    // Every change checks the notice's conditions, so they must not grow with an import.
    let followLimit = 100
    var lines = items.prefix(listLimit).map { $0.text.shortened(to: lineLimit).sanitized }
    if items.count > listLimit { lines.append("and \(items.count - listLimit) more") }

    var notice = Notice(
      summary: "\(items.count) to-dos are due", body: lines.joined(separator: "\n"),
      hints: [.query("todos", "lists them")])
    notice.quotesRecords = true
    notice.stays = true
    post(notice, whileAnyUnchanged: items.prefix(followLimit).map(\.schedulePointers))
  }
}

extension Item {
  fileprivate var dueTopic: String { "due \(id)" }

  /// The fields that make it due.
  fileprivate var schedulePointers: [Pointer] {
    ["completed", "due", "dueAt", "wait"].map { field in Pointer(steps: [Self.kind, id, field]) }
  }
}
