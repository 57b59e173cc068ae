/// What can be done with to-dos.
enum TodoAction: ClientAction {
  case add(id: String?, text: String, Details)
  case update(RecordReference, text: String?, Details, replacing: ReplacedValues)
  case annotate(RecordReference, note: String)
  case remove(RecordReference)
  case setFilter(Filter)
  /// The "Later" button of a reminder.
  case remindLater(id: String)

  /// What may be given beside the text. What is not given stays as it is.
  struct Details {
    let completed: Bool?
    let due: Update<When>
    let tags: TagChanges
    let priority: Update<String>
    let recurrence: Update<RepeatRule>
    let repeatFrom: Recurrence.Origin?
    let wait: Update<Day>
    let after: PrerequisiteChanges
    let annotations: [String]?
  }

  var isUndoable: Bool {
    if case .remindLater = self { return false }
    return true
  }

  func reduce(in transaction: inout Transaction) throws -> ActionResult {
    let now = transaction.now
    switch self {
    case .add(let id, let text, let details):
      let new = try Item(id: id ?? transaction.stamp.nextID(), text: text, created: now)
      let item = try transaction.addTagged(details.applied(to: new, in: transaction))
      transaction.raise(.todoAdd, id: item.id)
      return ActionResult(todo: item, in: transaction.state)

    case .update(let reference, let text, let details, let replaced):
      let old = try transaction.state.find(Item.self, reference)
      var changed = try details.applied(to: old, in: transaction)
      if let text { changed = try changed.applying([.text(text)], at: now) }
      if !details.wait.isGiven { changed.moveWait(withDueDateOf: old) }
      try replaced.check(changing: old, to: changed, called: "to-do")
      let trackedRun = transaction.state.stopwatch?.run
      let item = try transaction.updateTodo(changed)
      var result = ActionResult(todo: item, in: transaction.state)
      if let next = transaction.state.successor(of: item) { result.extras.append(("next", next)) }
      if let ended = trackedRun.flatMap({ transaction.state.history[$0] }) {
        result.extras.append(("record", ended))
      }
      return result

    case .annotate(let reference, let note):
      var item = try transaction.state.find(Item.self, reference)
      item.annotations.append(try note.asText())
      return ActionResult(record: try transaction.updateTodo(item))

    case .remove(let reference):
      let item = try transaction.state.find(Item.self, reference)
      transaction.remove(item)
      transaction.raise(.todoRemove, id: item.id)
      return ActionResult(record: item)

    case .setFilter(let filter):
      transaction.put(filter)
      transaction.raise(.todoFilter)
      return ActionResult(filter)

    case .remindLater(let id):
      transaction.put(Reminder(key: id, at: now + transaction.preferences.todos.snooze))
      return .nothing
    }
  }
}

extension ActionResult {
  /// A to-do has only the ids of its prerequisites, so the reply has the numbers of the open ones.
  fileprivate init(todo item: Item, in state: State) {
    self.init(record: item)
    let numbers = state.openPrerequisites(of: item).map(\.number)
    if !item.completed, !numbers.isEmpty { extras.append(("blockedBy", numbers.sorted())) }
  }
}

extension TodoAction.Details {
  fileprivate func applied(to item: Item, in transaction: Transaction) throws -> Item {
    let stamp = transaction.stamp
    let changed = try item.applying(changes(to: item, in: transaction), at: stamp.now)
    if case .endOfMonth = recurrence.value { return try changed.movedToEndOfMonth(at: stamp) }
    if recurrence.isGiven, !due.isGiven {
      return try changed.dueOnFirstChosenDay(from: stamp.today)
    }

    // A series on last days stays one when it is moved to 28 February.
    let keepsRule = !recurrence.isGiven && item.repeatsAtEndOfMonth && changed.repeatFrom == .due
    guard keepsRule, let day = changed.due, day != item.due, (day + 1).dayOfMonth == 1 else {
      return changed
    }
    return try changed.movedToEndOfMonth(at: stamp)
  }

  /// The zone says which day a due time falls on, unless the time has its own offset.
  private func changes(to item: Item, in transaction: Transaction) throws -> [Item.Change] {
    let zone = transaction.stamp.zone
    var changes: [Item.Change] = []
    if let completed { changes.append(.completed(completed)) }
    switch due {
    case .keep: break
    case .clear: changes.append(.due(nil))
    case .set(.on(let day)): changes.append(.due(day))
    case .set(.at(let moment)):
      changes.append(.dueAt(moment.instant, on: When.at(moment).day(in: zone)))
    }
    changes.append(.tags(tags.applied(to: item.tags, in: transaction.state)))
    if priority.isGiven { changes.append(.priority(priority.value)) }
    if recurrence.isGiven { changes.append(.recurrence(recurrence.value?.recurrence)) }
    if let repeatFrom { changes.append(.repeatFrom(repeatFrom)) }
    if wait.isGiven { changes.append(.wait(wait.value)) }
    if !after.isEmpty {
      changes.append(.after(try after.applied(to: item.after, in: transaction.state)))
    }
    if let annotations { changes.append(.annotations(annotations)) }
    return changes
  }
}
