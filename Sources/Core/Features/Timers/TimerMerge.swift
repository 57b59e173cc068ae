// Timers in an import or a restore. The history has been merged by then.
extension GoalTimer {
  /// Two devices' timers are versions of each other only while both are on the same run.
  package var version: RecordVersion {
    guard isActive, let run else { return RecordVersion(identities: []) }
    return RecordVersion(identities: ["\(run) \(name)"])
  }

  package static func merge(
    _ timers: [GoalTimer], in transaction: inout Transaction, _ merge: inout Merge
  ) {
    for var incoming in timers {
      // The share that was on its way is in the other store's queue, not in this one's.
      if incoming.sharingStatus == .uploading { incoming.sharingStatus = .notShared }
      if incoming.isActive {
        transaction.mergeRun(incoming, &merge)
      } else {
        transaction.adoptIfUntouched(
          incoming.reconciled(with: transaction.state), report: &merge.report)
      }
    }
  }

  /// Whether the user has never done anything with it that an import could spoil.
  fileprivate var isUntouched: Bool { phase == .idle && chosenGoal == nil }

  /// Whether `record` tells how this run ended.
  ///
  /// A fast is also known by its start, since not every file keeps ids. One that lasted no time
  /// can share its start with the next, so it does not count.
  fileprivate func isEnded(by record: Fast) -> Bool {
    guard isActive, record.timer.isSame(as: name) else { return false }
    return record.id == run || (isFast && record.start == start && record.end > record.start)
  }
}

extension Transaction {
  /// A run that was finished elsewhere is finished here too, by the record that came from there.
  ///
  /// It raises no event: friends and hooks were told where it happened.
  mutating func finishTimer(ifItsRunIs record: Fast, report: inout MergeReport) {
    guard var timer = state.timers[record.timer], timer.isEnded(by: record) else { return }
    timer.finish(with: record)
    put(timer)
    report.remark(
      "\(timer.subject) was running here, and is now finished by its record \(record.numberAndTimes)."
    )
  }

  /// An import never replaces a timer that is in use on this machine.
  fileprivate mutating func adoptIfUntouched(_ incoming: GoalTimer, report: inout MergeReport) {
    guard state.timers[incoming.name]?.isUntouched ?? true else { return }
    if incoming.isFast, let goal = incoming.chosenGoal, goal != state.fast.goal {
      report.remark("The fast's goal is now \(Length.text(goal)), since none was chosen here.")
    }
    put(incoming.phase == .idle ? incoming.idled(defaultGoal: preferences.timers.goal) : incoming)
  }

  /// Goes on with a run from elsewhere if it can, and says which way that went.
  fileprivate mutating func mergeRun(_ incoming: GoalTimer, _ merge: inout Merge) {
    let local = state.timers[incoming.name]
    guard let start = incoming.start, local?.run != incoming.run else {
      return
    }
    let since = LocalTime(start, offset: incoming.startOffset).dayAndMinute
    let subject = "\(incoming.subject), \(incoming.phase.rawValue) since \(since),"

    if let reason = reasonToLeaveOut(incoming, from: merge.source) {
      merge.report.remark("\(subject) is left out: \(reason).")
      adoptIfUntouched(incoming.idled(defaultGoal: preferences.timers.goal), report: &merge.report)
      return
    }

    var timer = incoming.reconciled(with: state)
    timer.chosenGoal = local?.chosenGoal ?? incoming.chosenGoal
    put(timer)
    merge.report.remark("\(subject) has arrived and goes on here.")
    if timer.isFast, let other = state.whatOverlapsRunningFast() {
      merge.report.overlaps.append("The running fast overlaps \(other)")
    }
  }

  private func reasonToLeaveOut(_ incoming: GoalTimer, from source: MergeSource) -> String? {
    if let run = incoming.run, let record = state.history[run] {
      return "it has been finished since, as #\(record.number)"
    }
    if let local = state.timers[incoming.name] {
      if local.isActive { return "another run is going on here, and is kept" }
      // There is only one fast, but two stores may have different timers of the same name.
      if !local.isFast, !local.isUntouched { return "the store's own timer is kept" }
    }
    guard let start = incoming.start else { return nil }
    // A day's grace allows for another machine's clock.
    if start > now + Day.length { return "it starts in the future" }
    guard incoming.isFast else { return nil }

    // An overlap that the source itself has is kept. One that it does not know shows it to be old.
    let known = Set(source.records(Fast.self).flatMap { [$0.id, $0.fingerprint] })
    let later = state.firstFast(overlapping: .onwards(from: start)) { fast in
      !known.contains(fast.id) && !known.contains(fast.fingerprint)
    }
    return later.map { "it would overlap fast \($0.numberAndTimes)" }
  }
}
