// A repeating to-do is a series of ordinary to-dos. Completing one adds the next, so nothing piles
// up while the user is away, and the completed ones stay as a record.
extension Transaction {
  /// Stores a changed to-do, and returns it. If the change completes it, its series goes on.
  @discardableResult
  mutating func updateTodo(_ item: Item) throws -> Item {
    let stored = try state.find(Item.self, RecordReference(item.id))
    try state.refuseCircle(through: item, changedFrom: stored)
    var updated = try updateTagged(item)
    raise(.todoUpdate, id: updated.id)
    guard updated.completed, !stored.completed else { return updated }

    raise(.todoDone, id: updated.id)
    try stopStopwatch(onCompleting: updated)
    // One that is reopened and completed again has its successor already.
    if state.successor(of: updated) == nil, let successor = try addSuccessor(of: updated) {
      updated.next = successor.id
      put(updated)
    }
    return updated
  }

  private mutating func addSuccessor(of item: Item) throws -> Item? {
    guard var successor = item.successor(at: now, in: stamp.zone) else { return nil }
    if let namesake = state.todos[successor.id] {
      // An import may have brought it. Otherwise the series has come back to a day that it had.
      guard namesake.completed else { return namesake }
      successor.id = stamp.nextID()
    }
    let added = try addTagged(successor)
    raise(.todoAdd, id: added.id)
    return added
  }
}

extension State {
  /// The to-do that completing `item` added, unless that has been removed.
  func successor(of item: Item) -> Item? {
    item.next.flatMap { todos[$0] }
  }
}

extension Item {
  /// When an occurrence falls.
  private struct Occurrence {
    let day: Day
    var time: Instant?
    /// The seconds by which a clock change has put its time off.
    var shift: Int = 0
  }

  /// Every to-do of a series has the same.
  var seriesID: String { series ?? id }

  /// The id of the occurrence of a series on a day. Two machines that each add it add the same.
  private static func id(inSeries series: String, on day: Day) -> String {
    Identifier.derived(from: "\(series) \(day)")
  }

  /// The to-do that follows this one if it is completed `now`.
  func successor(at now: Instant, in zone: Zone) -> Item? {
    guard let recurrence else { return nil }
    let today = zone.local(now).day
    // With no due date, it is the day on which it appears that repeats.
    let ownDay = repeatFrom == .done ? nil : due ?? wait
    let start = ownDay ?? today
    let dayOfMonth = ownDay == nil ? today.dayOfMonth : repeatDay ?? start.dayOfMonth

    func occurrence(notBefore earliest: Day) -> Occurrence? {
      let day = recurrence.occurrence(after: start, notBefore: earliest, dayOfMonth: dayOfMonth)
      return day.flatMap { self.occurrence(on: $0, in: zone) }
    }

    guard var next = occurrence(notBefore: today) else { return nil }
    if let time = next.time, time < now {
      guard let later = occurrence(notBefore: next.day + 1) else { return nil }
      next = later
    }
    var successor = copy(for: next, createdAt: now)
    let missesItsDay = recurrence.countsMonths && next.day.dayOfMonth != dayOfMonth
    successor.repeatDay = missesItsDay && repeatFrom != .done ? dayOfMonth : nil
    return successor
  }

  /// The next occurrence by the rule alone, however long ago that is.
  package func scheduledSuccessor(in zone: Zone) -> Item? {
    guard repeatFrom != .done, (due ?? wait) != nil else { return nil }
    var next = successor(at: Instant(seconds: .min), in: zone)
    next?.created = created
    return next
  }

  /// Has a series aim at a later day of the month, if this one is at the end of a shorter month.
  package mutating func aim(atDayOfMonth dayOfMonth: Int?) {
    guard let dayOfMonth, let day = due ?? wait, recurrence?.countsMonths == true else { return }
    guard dayOfMonth > day.dayOfMonth, dayOfMonth <= 31 else { return }
    if day.moved(toDayOfMonth: dayOfMonth) == day { repeatDay = dayOfMonth }
  }

  /// Keeps a repeating to-do appearing as long before its due day as it did before that was moved.
  mutating func moveWait(withDueDateOf old: Item) {
    guard recurrence != nil, let due, let days = old.daysShownAhead else { return }
    wait = due.adding(days: -days)
  }

  /// On that day, at the time of day that this one is meant to have.
  private func occurrence(on day: Day, in zone: Zone) -> Occurrence? {
    guard let due, let dueAt else { return Occurrence(day: day) }
    let meant = LocalTime(dueAt - repeatShift, offset: zone.offset(dueAt))
    // After travel, a due time need not fall on its due day here.
    let local = LocalTime(day: meant.day + (day - due), time: meant.time)
    let time = zone.instant(at: local)
    let shift = zone.local(time).seconds - local.seconds
    // An instant stops at the end of the year 9999.
    return shift < 0 ? nil : Occurrence(day: day, time: time, shift: shift)
  }

  private func copy(for occurrence: Occurrence, createdAt now: Instant) -> Item {
    var copy = self
    copy.id = Self.id(inSeries: seriesID, on: occurrence.day)
    copy.series = seriesID
    copy.next = nil
    copy.after = []
    copy.number = 0
    copy.created = now
    copy.altered = nil
    copy.completed = false
    copy.completedAt = nil

    if due == nil, wait != nil {
      copy.wait = occurrence.day
      return copy
    }
    copy.due = occurrence.day
    copy.dueAt = occurrence.time
    copy.repeatShift = occurrence.shift
    copy.wait = daysShownAhead.flatMap { occurrence.day.adding(days: -$0) }
    return copy
  }

  /// How long before its due day it appears. A wait past that day only puts this one off.
  private var daysShownAhead: Int? {
    guard let due, let wait, wait <= due else { return nil }
    return due - wait
  }
}

extension Item {
  /// In the group `completed`, `last` passes over the to-do that the latest completion has added.
  package static func find(_ reference: RecordReference, of group: String?, in state: State) throws
    -> Item
  {
    let filter = try Refusal.naming("of") { try group.map { try Filter(json: $0.json) } }
    let item = try state.find(Item.self, reference)
    guard reference.isLast, filter == .completed,
      let latestCompleted = state.todos.last(by: completedByTime), latestCompleted.next == item.id
    else { return item }
    return latestCompleted
  }
}
