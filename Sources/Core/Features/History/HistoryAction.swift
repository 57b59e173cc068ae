/// What can be done with the history.
enum HistoryAction: ClientAction {
  case add(PastRun)
  case update(RecordReference, Correction, replacing: ReplacedValues)
  case remove(RecordReference)

  /// A run that was not timed.
  struct PastRun {
    let id: String?
    let timer: String
    let start: Moment
    let end: Moment
    /// `keep` takes the goal that a start would have taken then.
    let goal: Update<Int>
    let activity: ActivityChanges
  }

  var isUndoable: Bool { true }

  func reduce(in transaction: inout Transaction) throws -> ActionResult {
    let record: Fast
    switch self {
    case .add(let run):
      record = try transaction.add(run)
      transaction.raise(.historyAdd, id: record.id)

    case .update(let reference, let correction, let replaced):
      let old = try Fast.find(reference, of: nil, in: transaction.state)
      record = try transaction.correct(old, correction)
      try replaced.check(changing: old, to: record, called: "record")
      transaction.raise(.historyUpdate, id: record.id)

    case .remove(let reference):
      record = try Fast.find(reference, of: nil, in: transaction.state)
      transaction.remove(record)
      if let timer = transaction.state.timer(showing: record) {
        try transaction.makeIdle(timer.name)
      }
      transaction.raise(.historyRemove, id: record.id)
      return ActionResult(record: record)
    }
    var result = ActionResult(record: record)
    let overlapping = transaction.state.trackedRuns(overlapping: record)
    if !overlapping.isEmpty { result.extras.append(("overlaps", overlapping)) }
    return result
  }
}

/// What is to be different about a history record. The rest stays as it is.
struct Correction {
  var start: Moment?
  var end: Moment?
  var goal: Update<Int> = .keep
  var activity = ActivityChanges()
}

extension Transaction {
  /// Changes a record, and with it the finished timer that shows it.
  @discardableResult
  mutating func correct(_ old: Fast, _ correction: Correction) throws -> Fast {
    var record = old
    if let start = try newTime(correction.start, replacing: old.start, called: "start") {
      record.start = start.instant
      record.startOffset = start.offset
    }
    if let end = try newTime(correction.end, replacing: old.end, called: "end") {
      record.end = end.instant
      record.endOffset = end.offset
    }
    record.goal = correction.goal.applied(to: old.goal)
    try apply(correction.activity, to: &record)
    record.paused = min(record.paused, max(0, record.end - record.start))
    if record != old { record.altered = alterationTime }

    try record.validate()
    if record.isFast { try state.refuseOverlap(of: record, movedFrom: old.span) }
    put(record)
    try createTags(record.tags)
    if var timer = state.timer(showing: record) {
      timer.show(record)
      put(timer)
    }
    return record
  }

  @discardableResult
  mutating func add(_ run: HistoryAction.PastRun) throws -> Fast {
    let start = try pastTime(run.start, called: "start")
    let end = try pastTime(run.end, called: "end")
    let usualGoal = state.timers[run.timer].map { timer in
      timer.isFast ? state.usualGoal(forStartAt: start.local) : state.lastingGoal(of: timer)
    }
    var record = Fast(
      id: run.id ?? stamp.nextID(), timer: run.timer, start: start.instant, end: end.instant,
      goal: run.goal.applied(to: usualGoal == GoalTimer.noGoal ? nil : usualGoal),
      startOffset: start.offset, endOffset: end.offset)
    try apply(run.activity, to: &record)
    try record.validate()
    // As with start, a new timer's name needs a goal, so that a typo is noticed.
    if !run.goal.isGiven, !record.isTracked { _ = try state.timer(named: run.timer) }
    if record.isFast { try state.refuseOverlap(of: record) }
    if let running = state.timers.first(where: { $0.isActive && $0.run == record.id }) {
      throw Refusal(.conflict, "The id \(record.id) is that of \(running.title), which is running.")
    }
    return try addTagged(record)
  }

  private func apply(_ changes: ActivityChanges, to record: inout Fast) throws {
    record.activity = try changes.applied(to: record.activity, in: state)
    guard !record.isFast || (record.tags.isEmpty && record.todo == nil) else {
      throw Refusal.invalid("A fast has no tags and no to-do. The runs of other timers can.")
    }
  }
}

extension State {
  /// The numbers of the other tracked runs that share time with this one.
  func trackedRuns(overlapping run: Fast) -> [Int] {
    guard run.isTracked else { return [] }
    // This is only for a remark, so it passes over a run that goes on for days afterwards.
    let ends = run.start.seconds...(run.end.seconds + Day.length)
    // An import may have thousands on one day.
    let mostCompared = 100
    let others = history.ordered(by: Fast.othersByEnd, in: ends).prefix(mostCompared).filter {
      other in
      other.isTracked && other.id != run.id && other.span.overlaps(run.span)
    }
    return others.map(\.number)
  }

  fileprivate func timer(showing record: Fast) -> GoalTimer? {
    guard let timer = timers[record.timer], timer.record == record.id else { return nil }
    return timer
  }
}

extension Fast {
  /// Here `last` is the run of `timer` that ended last. With no timer it is the last fast, if any.
  package static func find(_ reference: RecordReference, of timer: String?, in state: State) throws
    -> Fast
  {
    guard reference.isLast else { return try state.find(Fast.self, reference) }
    guard let timer else { return try state.lastFast ?? state.find(Fast.self, reference) }
    guard
      let last = state.runs(of: timer, endedOn: .all, reversed: true).first(where: { _ in true })
    else {
      throw Refusal(.notFound, "There is no record of \(timer.quoted) yet.")
    }
    return last
  }
}
