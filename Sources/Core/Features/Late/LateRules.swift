// The life of a late action:
//
//     received ──▶ queued ──it applies──▶ applied ──undo──▶ undone
//                   │  ▲                     │
//       it does not ▼  └──a merge, or another late action, changes its verdict
//                  open, or refused for good
//
// Its source has each queued one carried out as a change of its own.
extension Transaction {
  /// One that repeats the one before within this long is taken for a slip of the finger.
  private static let doubleWindow: Int = Length.minute
  /// One is kept this long after its source has dropped it, so that the user can still see it.
  private static let afterlife: Int = 7 * Day.length
  /// When the store was last wiped.
  private static let lastWipe: Variable<Instant?> = Variable(key: "late.wiped")

  /// Queues an action, unless it is known already.
  mutating func receive(_ arriving: LateAction) {
    guard state.lateActions[arriving.key] == nil else { return }
    var action = arriving
    // Its source's clock may be a little ahead. One that is far ahead is refused in its turn.
    if action.at <= now + Limit.clockDifference { action.at = min(action.at, now) }
    action.number = (state.lateActions.last(by: LateAction.byArrival)?.number ?? 0) + 1
    put(action)
  }

  /// Applies a queued action if it can be, and returns it with its fate.
  mutating func carryOut(_ queued: LateAction) -> LateAction {
    var action = queued
    action.isOpen = false
    switch verdict(on: action) {
    case .never(let fate):
      action.fate = fate
    case .notYet(let fate):
      action.fate = fate
      action.isOpen = true
    case let verdict:
      // It is tried on a copy, so that a refusal leaves nothing half done.
      var attempt = self
      if let applied = try? attempt.apply(verdict, of: action) {
        self = attempt
        return applied
      }
      action.fate = .conflicting
    }
    // A button is easily tapped twice, but the app shows each action at once.
    if !action.isFromApp, repeatsPrevious(action) {
      action.fate = .doubled
      action.isOpen = false
    }
    put(action)
    return action
  }

  mutating func dropOldLateActions() {
    for action in state.lateActions
    where action.fate != .waiting && now - action.expires > Self.afterlife {
      remove(action)
    }
  }

  /// No action from before a wipe is applied after it.
  mutating func noteWipeForLateActions() {
    set(Self.lastWipe, to: now)
  }

  func wasWiped(after time: Instant) -> Bool {
    state[Self.lastWipe]?.lies(after: time, upTo: now) ?? false
  }

  /// Leaves only their ids, so that none is applied again.
  mutating func eraseLateActions(where isErased: (LateAction) -> Bool) {
    for old in state.lateActions where isErased(old) {
      // When its source drops it would tell when it was made, so that is rounded up.
      let week = 7 * Day.length
      let weeksLeft = max(0, old.expires - now) / week + 1
      var erased = LateAction(
        id: old.key, deed: LateAction.blank.deed, at: LateAction.blank.at,
        expires: now + weeksLeft * week)
      erased.number = old.number
      erased.fate = .erased
      put(erased)
    }
  }

  /// Notes on the actions that a step applied that it has been undone or redone.
  mutating func followLateActions(through reversion: Reversion) {
    let isUndo = reversion.direction == .undo
    let oldFate: LateAction.Fate = isUndo ? .applied : .undone
    guard !reversion.restored.isEmpty else { return }
    for var action in state.lateActions
    where action.rev == reversion.step.rev && action.fate == oldFate {
      action.fate = isUndo ? .undone : .applied
      action.rev = nextRev
      put(action)
    }
  }

  /// The open actions that would apply now.
  var openActionsThatApply: [LateAction] {
    state.lateActions.filter {
      $0.isOpen && $0.fate != .waiting && verdict(on: $0).changesSomething
    }
  }

  private func verdict(on action: LateAction) -> Verdict {
    if action.at > now { return .never(.conflicting) }
    if wasWiped(after: action.at) { return .never(.superseded) }
    return state.verdict(on: action, at: now)
  }

  private func repeatsPrevious(_ action: LateAction) -> Bool {
    let earlierNumbers = Int.min...(action.number - 1)
    let earlier = state.lateActions.ordered(
      by: LateAction.byArrival, in: earlierNumbers, reversed: true)
    guard let previous = earlier.next() else { return false }
    return previous.deed == action.deed && abs(action.at - previous.at) <= Self.doubleWindow
  }

  // MARK: Applying

  private mutating func apply(_ verdict: Verdict, of action: LateAction) throws -> LateAction {
    let run = try run(isUndoable: true) { try $0.changeFast(by: verdict, of: action) }
    eventTime = action.at
    if let run, verdict.endsRun { restoreGoalAtEnd(ofRun: run) }
    if case .addPastFast(let finish) = verdict { noteAsApplied(finish, to: run) }
    return noteAsApplied(action, to: run)
  }

  /// Returns the id of the run that it has changed.
  private mutating func changeFast(by verdict: Verdict, of action: LateAction) throws -> String? {
    let time = action.moment
    switch verdict {
    case .start:
      let options = TimerAction.StartOptions(
        goal: action.goal, keepsGoal: false, at: time, run: action.ownRun)
      try start(GoalTimer.fast, options)
      return action.ownRun

    case .moveStart(let run):
      if let record = state.history[run] {
        try correct(record, Correction(start: time))
        raise(.historyUpdate, timer: GoalTimer.fast, id: run)
      } else {
        try adjust(GoalTimer.fast, TimerAction.Adjustment(start: time))
      }
      return run

    case .addPastFast(let finish):
      let past = HistoryAction.PastRun(
        id: action.ownRun, timer: GoalTimer.fast, start: time, end: finish.moment,
        goal: Update(ifGiven: action.goal), activity: ActivityChanges())
      try add(past)
      raise(.historyAdd, timer: GoalTimer.fast, id: action.ownRun)
      return action.ownRun

    case .finish:
      return try finish(GoalTimer.fast, TimerAction.Ending(at: time)).id

    case .moveEnd(let record):
      try correct(record, Correction(end: time))
      raise(.historyUpdate, timer: GoalTimer.fast, id: record.id)
      return record.id

    case .finishUnfinished(let fast):
      try finish(unfinished: fast, at: time)
      raise(.historyAdd, timer: GoalTimer.fast, id: fast.id)
      return fast.id

    case .notYet, .never:
      return nil
    }
  }

  @discardableResult
  private mutating func noteAsApplied(_ old: LateAction, to run: String?) -> LateAction {
    var action = old
    action.fate = .applied
    action.isOpen = false
    action.run = run
    action.rev = nextRev
    put(action)
    return action
  }
}
