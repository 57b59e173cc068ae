import Core

// The placeholders of each list. One without a value gives no text.

extension ListedTodo: ListRow {
  static var placeholders: [Placeholder<ListedTodo>] {
    [
      Placeholder("number", \.item.number), Placeholder("id", \.item.id),
      Placeholder("text", \.item.text),
      Placeholder("tags") { todo, _ in todo.item.tags.asTagWords },
      Placeholder("due") { todo, context in todo.item.dueText(context.wording) },
      Placeholder("priority") { todo, _ in todo.item.priority },
      Placeholder("repeat") { todo, _ in todo.item.recurrence?.description },
      Placeholder("status") { todo, context in todo.status(context.wording) },
    ]
  }

  func status(_ wording: Wording) -> String {
    if item.completed { return "completed" }
    if item.isWaiting(on: wording.today) { return "waiting" }
    if !blockedBy.isEmpty { return "blocked" }
    return item.isOverdue(wording) ? "overdue" : "open"
  }
}

extension Fast: ListRow {
  static var placeholders: [Placeholder<Fast>] {
    [
      Placeholder("number", \.number), Placeholder("id", \.id),
      Placeholder("start") { run, context in context.wording.stamp(run.startMoment) },
      Placeholder("end") { run, context in context.wording.stamp(run.endMoment) },
      Placeholder("length") { run, _ in Length.figure(run.length) },
      Placeholder("seconds", \.length),
      Placeholder("goal") { run, _ in run.goal.map { Length.text($0) } },
      Placeholder("note") { run, _ in run.note },
      Placeholder("tags") { run, _ in run.tags.asTagWords },
    ]
  }
}

extension Entry: ListRow {
  static var placeholders: [Placeholder<Entry>] {
    [
      Placeholder("number", \.number), Placeholder("id", \.id),
      Placeholder("time") { entry, context in context.wording.stamp(entry.local) },
      Placeholder("title") { entry, _ in entry.text.lines.first },
      Placeholder("text", \.text),
      Placeholder("tags") { entry, _ in entry.tags.map { "@" + $0 }.joined(separator: " ") },
    ]
  }
}

extension SearchHit: ListRow {
  static var placeholders: [Placeholder<SearchHit>] {
    [
      Placeholder("kind", \.kind.rawValue), Placeholder("number", \.number),
      Placeholder("id", \.id),
      Placeholder("time") { hit, context in context.wording.stamp(hit.time) },
      Placeholder("text") { hit, _ in hit.excerpt.lines.joined(separator: " · ") },
      Placeholder("tags") { hit, _ in hit.tags.asTagWords },
    ]
  }
}

extension Reading: ListRow {
  static var placeholders: [Placeholder<Reading>] {
    [
      Placeholder("number", \.number), Placeholder("id", \.id), Placeholder("kind", \.kind),
      Placeholder("time") { reading, context in context.wording.stamp(reading.local) },
      Placeholder("value") { reading, context in
        reading.amount.text(in: context.display.unit(of: reading.kind))
      },
      Placeholder("note") { reading, _ in reading.note },
    ]
  }
}

extension TagUsage: ListRow {
  static var placeholders: [Placeholder<TagUsage>] {
    [
      Placeholder("name", \.name), Placeholder("todos", \.todos), Placeholder("entries", \.entries),
      Placeholder("runs", \.runs),
    ]
  }
}

/// A timer has the same placeholders in a list as in a bar.
extension GoalTimer: ListRow {
  static var placeholders: [Placeholder<GoalTimer>] {
    let ofFastAlone = ["since", "window", "plan"]
    return TimerStatus.placeholders.map(\.key).filter { !ofFastAlone.contains($0) }.map { name in
      Placeholder(name) { timer, context in
        TimerStatus(timer: timer).value(of: name, context.wording)
      }
    }
  }
}

extension Period: ListRow {
  static var placeholders: [Placeholder<Period>] {
    [
      Placeholder("period", \.title), Placeholder("count", \.totals.count),
      Placeholder("met", \.totals.goalsMet),
      Placeholder("total") { period, _ in Length.figure(period.totals.totalSeconds) },
      Placeholder("average") { period, _ in Length.figure(period.totals.averageSeconds) },
    ]
  }
}

extension LoggedChange: ListRow {
  static var placeholders: [Placeholder<LoggedChange>] {
    [
      Placeholder("rev", \.rev),
      Placeholder("time") { change, context in context.stamp(change.at) },
      Placeholder("text", \.text),
    ]
  }
}

extension SyncConflict: ListRow {
  static var placeholders: [Placeholder<SyncConflict>] {
    [
      Placeholder("id", \.id), Placeholder("reason", \.reason.rawValue),
      Placeholder("current") { conflict, _ in conflict.current.text },
      Placeholder("other") { conflict, _ in conflict.other.text },
    ]
  }
}

extension MergeNote: ListRow {
  static var placeholders: [Placeholder<MergeNote>] {
    [
      Placeholder("rev", \.rev),
      Placeholder("time") { merge, context in context.stamp(merge.at) },
      Placeholder("from") { merge, _ in merge.machines.joined(separator: ", ") },
      Placeholder("added", \.added), Placeholder("changed", \.changed),
      Placeholder("removed", \.removed),
    ]
  }
}

extension CloudListing.Copy: ListRow {
  static var placeholders: [Placeholder<Self>] {
    [Placeholder("name", \.name), Placeholder("time") { copy, context in context.stamp(copy.at) }]
  }
}
