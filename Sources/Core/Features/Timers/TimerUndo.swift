// Undo and redo for timers.
//
// Timers change without the user: one finishes by itself, or a hook starts it again at its goal.
// A step is about one run, so it takes back that run and its record, and leaves later ones alone.
extension GoalTimer {
  package static func restoring(
    _ before: GoalTimer?, after: GoalTimer?, current: GoalTimer?
  ) -> GoalTimer? {
    guard var timer = restoringRun(before, after: after, current: current) else { return nil }
    // The lasting goal belongs to no run, so it goes back by itself.
    if let current, let before, let after {
      let isStepsGoal = current.chosenGoal == after.chosenGoal
      timer.chosenGoal = isStepsGoal ? before.chosenGoal : current.chosenGoal
    }
    return timer
  }

  private static func restoringRun(
    _ before: GoalTimer?, after: GoalTimer?, current: GoalTimer?
  ) -> GoalTimer? {
    if hasMovedOn(current, sinceChangeFrom: before, to: after) { return current }
    guard var timer = before, let current, current.run == timer.run else { return before }

    // Within one phase the fields are independent, so what was set after the step can stay.
    if let after, after.phase == current.phase, after.run == current.run {
      timer = current.takingBackFields(from: timer, to: after)
    }
    // What friends have been told of the same run cannot be taken back.
    timer.sharingStatus = current.sharingStatus
    timer.sharingError = current.sharingError
    return timer
  }

  /// Whether taking back a change would also take back what has happened to the timer since.
  private static func hasMovedOn(
    _ current: GoalTimer?, sinceChangeFrom before: GoalTimer?, to after: GoalTimer?
  ) -> Bool {
    guard let current else { return after != nil }
    if current.run == after?.run { return false }
    // A merge can put a finished run back on the timer after the change had put it away.
    if current.phase == .finished, current.run == before?.run { return false }
    guard current.phase == .idle else { return true }

    // The run has been put away since. Only a change that began or ended it still has a meaning.
    guard let before, let after, before.run == after.run else { return false }
    let endedRun = before.isActive && !after.isActive
    return !endedRun
  }
}

extension Transaction {
  /// Makes the timers and the history agree again, and remarks on what is not as before the step.
  mutating func settleRuns(after reversion: inout Reversion) {
    let timerEdits = reversion.edits.filter { $0.type == GoalTimer.self }
    let timerChanges = timerEdits.net.changes(of: GoalTimer.self)
    for (before, after) in timerChanges {
      guard let name = (before ?? after)?.name else { continue }
      if reversion.direction == .undo, let after, after.isActive, after.run != before?.run {
        removeLaterRecord(of: after, &reversion)
      }
      if state.timers[name]?.run != before?.run {
        leaveTimerThatMovedOn(name, from: before, &reversion)
      } else if let before, before.isActive {
        removeLaterRecord(of: before, &reversion)
        keepLaterCorrections(of: before, in: reversion)
        remarkOnLaterAdjustments(from: before, to: after, &reversion)
      }
      if let after, after.isActive { keepLaterAdjustments(of: after, in: reversion) }
    }

    let timers = timerChanges.compactMap { change in (change.before ?? change.after)?.name }
    let timersOfRecords = edits.changes(of: Fast.self).compactMap { change in
      (change.before ?? change.after)?.timer
    }
    for name in Set((timers + timersOfRecords).map { ExactText($0) }) {
      reconcileTimer(name.text)
      settleGoal(of: name.text)
    }
    reversion.remarks += overlapRemarks()
  }

  /// Removes the record that a run got after the step, as when its timer finished by itself.
  private mutating func removeLaterRecord(of timer: GoalTimer, _ reversion: inout Reversion) {
    guard let run = timer.run, let record = state.history[run] else { return }
    let isFromStep = reversion.restored.contains { $0.type == Fast.self && $0.key == run }
    guard !isFromStep else { return }
    remove(record)
    reversion.remarks.append(
      "That run had finished since, so its record, #\(record.number), is removed too.")
  }

  /// A run that goes on again has whatever was corrected in its record after the step made that.
  private mutating func keepLaterCorrections(of before: GoalTimer, in reversion: Reversion) {
    let removed = reversion.restored.changes(of: Fast.self).first { $0.before?.id == before.run }
    guard let original = reversion.netEdits.writtenRecord(ofRun: before.run),
      let latest = removed?.before,
      var timer = state.timers[before.name], timer.isActive
    else { return }
    if latest.start != original.start {
      timer.start = latest.start
      timer.startOffset = latest.startOffset
    }
    if latest.goal != original.goal { timer.goal = latest.goal ?? timer.goal }
    if latest.activity != original.activity { timer.activity = latest.activity }
    put(timer)
  }

  /// A run that is finished again has whatever was adjusted after the step had it go on.
  private mutating func keepLaterAdjustments(of after: GoalTimer, in reversion: Reversion) {
    let timers = reversion.restored.changes(of: GoalTimer.self)
    guard let run = after.run, var record = state.history[run],
      let latest = timers.first(where: { $0.before?.run == run })?.before, latest.isActive
    else { return }
    if let start = latest.start, start != after.start, start <= record.end - record.paused {
      record.start = start
      record.startOffset = latest.startOffset
    }
    if latest.goal != after.goal { record.goal = latest.goal }
    if !latest.hasGoal, latest.activity != after.activity { record.activity = latest.activity }
    put(record)
  }

  private func remarkOnLaterAdjustments(
    from before: GoalTimer, to after: GoalTimer?, _ reversion: inout Reversion
  ) {
    guard let after, after.run == before.run, let timer = state.timers[before.name] else { return }
    var left: [String] = []
    if after.start != before.start, timer.start != before.start { left.append("start") }
    if after.goal != before.goal, timer.goal != before.goal { left.append("goal") }
    guard !left.isEmpty else { return }
    reversion.remarks.append(
      "\(timer.subject) keeps its \(left.listed("and")) from a later change.")
  }

  /// The timer is not free for the run that it had `before` the step, so that run stays ended.
  private mutating func leaveTimerThatMovedOn(
    _ name: String, from before: GoalTimer?, _ reversion: inout Reversion
  ) {
    let subject = GoalTimer(name: name).subject
    let news = state.timers[name]?.run == nil ? "put away" : "started again"
    reversion.remarks.append("\(subject) has been \(news) since, which is not taken back.")
    guard let before, before.isActive, let run = before.run, let start = before.start else {
      return
    }

    let removed = reversion.restored.first { $0.type == Fast.self && $0.key == run }
    if let record = removed?.before {
      write(Fast.self, run, record)
      reversion.remarks.append("So the run before stays finished, and keeps its record.")
    } else if state.history[run] == nil {
      let started = Moment(start, offset: before.startOffset)
      reversion.remarks.append("Its run from \(started.shown) is not brought back.")
    }
  }

  /// An idle timer shows its lasting goal. A goal that lies ahead again is not reached, and one
  /// whose alert has gone out stays reached.
  private mutating func settleGoal(of name: String) {
    guard var timer = state.timers[name] else { return }
    if timer.phase == .idle { put(timer.idled(defaultGoal: preferences.timers.goal)) }
    guard let goalAt = timer.goalAt else { return }
    if goalAt > now {
      timer.goalReached = false
    } else if state.hasReceipt(for: .goalAlert(for: timer)) {
      timer.goalReached = true
    }
    put(timer)
  }

  /// Names the first few overlaps among the fasts whose times have come back.
  private func overlapRemarks() -> [String] {
    let listLimit = 3
    let netEdits = (edits.of(GoalTimer.self) + edits.of(Fast.self)).net
    var overlaps: [String] = []
    let fastIsBack = netEdits.changes(of: GoalTimer.self).contains { before, after in
      after?.isFast == true && (before?.start != after?.start || before?.phase != after?.phase)
    }
    if fastIsBack, let other = state.whatOverlapsRunningFast() {
      overlaps.append("The running fast now overlaps \(other).")
    }
    for case (let before, let after?) in netEdits.changes(of: Fast.self) {
      guard overlaps.count < listLimit else { break }
      guard after.isFast, before?.span != after.span, let other = state.whatOverlaps(after) else {
        continue
      }
      overlaps.append("Fast \(after.numberAndTimes) now overlaps \(other).")
    }
    return overlaps
  }
}

extension [Edit] {
  /// A run's history record as these net edits left it, if they wrote one.
  func writtenRecord(ofRun run: String?) -> Fast? {
    changes(of: Fast.self).compactMap(\.after).first { $0.id == run }
  }
}
