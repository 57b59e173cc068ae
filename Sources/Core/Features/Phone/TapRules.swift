/// Applies one tap, as a change of its own. So each is a step for undo, and runs its own hooks.
struct TapAction: DaemonAction {
  let tap: Tap

  /// The id tells this alarm from that of another tap in the same second.
  var command: Command {
    Command(tap.button.cause, ["at": tap.at.json, "tap": tap.key.json])
  }

  func reduce(in transaction: inout Transaction) {
    guard var tap = transaction.state.taps[tap.key], tap.fate == .waiting else { return }
    tap.fate = transaction.apply(tap)
    transaction.conclude(tap)
  }
}

extension Transaction {
  /// A tap that repeats the one before within this long is taken for a slip of the finger.
  private static let doubleTapWindow: Int = Length.minute
  /// A tap is kept this long after the server has dropped it, so that the user can still see it.
  private static let tapAfterlife: Int = 7 * Day.length

  /// When the user last changed a run of the fast other than by a tap.
  private static let lastDeskChange: Variable<Instant?> = Variable(key: "phone.deskChange")

  // MARK: Arriving

  /// Queues the taps that are new, which are then applied one by one.
  ///
  /// All are weighed against changes at the desk now. So what a hook does about one of them is not
  /// taken for a later decision of the user's, which would outweigh the rest.
  mutating func receive(_ taps: [Tap]) {
    for var tap in taps where state.taps[tap.key] == nil {
      let isInFuture = tap.at > now + Limit.clockDifference
      // The server's clock may be a little ahead.
      tap.at = min(tap.at, now)
      tap.number = (state.taps.last(by: Tap.byArrival)?.number ?? 0) + 1

      if isInFuture {
        tap.fate = .conflicting
      } else if wasChangedAtDesk(after: tap.at) {
        tap.fate = .superseded
      }
      if tap.fate == .waiting { put(tap) } else { conclude(tap) }
    }
  }

  mutating func dropOldTaps() {
    for tap in state.taps where tap.fate != .waiting && now - tap.expires > Self.tapAfterlife {
      remove(tap)
    }
  }

  /// After a wipe only the ids are left, so that no tap from before it is applied again.
  mutating func eraseTaps() {
    set(Self.lastDeskChange, to: now)
    for var tap in state.taps {
      tap.fate = .erased
      tap.at = Tap.blank.at
      put(tap)
    }
  }

  /// Notes on a tap that it has been undone or redone.
  mutating func followTap(through reversion: Reversion) {
    let isUndo = reversion.direction == .undo
    let cause = reversion.step.summary.words.first
    guard let button = Tap.Button.allCases.first(where: { $0.cause == cause }),
      let (before, after) = fastChange
    else { return }
    // A step does not name its tap, but the tap's time is in the fast that it made.
    let fast = isUndo ? before : after
    let time = button == .start ? fast.start : fast.end
    let oldFate: Tap.Fate = isUndo ? .applied : .undone
    let found = state.taps.first { $0.button == button && $0.at == time && $0.fate == oldFate }
    guard var tap = found else { return }
    tap.fate = isUndo ? .undone : .applied
    put(tap)
  }

  // MARK: Changes at the desk

  /// Notes this change, if the user has made it to a run of the fast and not by a tap.
  ///
  /// A new goal for an idle timer does not count, nor does putting a finished run away. Neither
  /// says anything against a tap.
  mutating func noteDeskChange() {
    guard let (before, after) = fastChange, before.isActive || after.isActive else { return }
    let isSameRun = before.run == after.run && before.phase == after.phase
    let isUnchanged = isSameRun && before.start == after.start && before.goal == after.goal
    let names = events.map(\.name)
    let isUsers = isUndoable || names.contains(.undo) || names.contains(.redo)
    guard isUsers, !isUnchanged, !names.contains(.phoneTap) else { return }
    set(Self.lastDeskChange, to: now)
    releaseFastAlerts(heldFor: .phone)
  }

  private func wasChangedAtDesk(after time: Instant) -> Bool {
    guard let changed = state[Self.lastDeskChange] else { return false }
    // A change that is dated ahead was made under a wrong clock, and must not outweigh every tap.
    return time < changed && changed <= now
  }

  // MARK: Applying

  fileprivate mutating func apply(_ tap: Tap) -> Tap.Fate {
    let time = Moment(min(tap.at, now), offset: nil)
    let action: TimerAction
    switch tap.button {
    case .start:
      guard !state.fast.isActive else { return .alreadyRunning }
      // Another machine may have read this tap, and the fast have been cancelled there.
      let isKnownToSync = !state.ledgerEntry(.history, tap.run).record.isEmpty
      guard state.history[tap.run] == nil, !isKnownToSync else { return .conflicting }
      action = .start(GoalTimer.fast, TimerAction.StartOptions(at: time, run: tap.run))
    case .finish:
      guard state.fast.isActive else { return .notRunning }
      action = .finish(GoalTimer.fast, TimerAction.Ending(at: time), offersUndo: false)
    }

    // It is tried on a copy, so that a refusal leaves nothing half done.
    var attempt = self
    do {
      _ = try attempt.perform(action)
    } catch {
      return .conflicting
    }
    self = attempt
    eventTime = time.instant
    return .applied
  }

  /// Notes what became of a tap, and tells the user.
  fileprivate mutating func conclude(_ concluded: Tap) {
    var tap = concluded
    if tap.fate != .applied, repeatsPreviousTap(tap) { tap.fate = .doubled }
    put(tap)

    if tap.fate == .applied {
      raise(.phoneTap)
      post(notice(ofApplied: tap))
    } else {
      raise(.phoneIgnored)
      if tap.fate != .doubled { post(notice(ofIgnored: tap)) }
    }
  }

  private func repeatsPreviousTap(_ tap: Tap) -> Bool {
    let earlierNumbers = Int.min...(tap.number - 1)
    let earlier = state.taps.ordered(by: Tap.byArrival, in: earlierNumbers, reversed: true)
    guard let previous = earlier.next() else { return false }
    return previous.button == tap.button && abs(tap.at - previous.at) <= Self.doubleTapWindow
  }

  private func notice(ofApplied tap: Tap) -> Notice {
    let fast = state.fast
    let time = wording.time(tap.at)
    let goal = Length.text(fast.goal)
    let undo = "Until your next change, \"ctl undo\" takes it back."
    switch tap.button {
    case .start:
      let body = "The fast started \(time), with a goal of \(goal).\n\(undo)"
      return Notice(summary: "Started on the phone", body: body)
    case .finish:
      let elapsed = Length.text(fast.elapsed(at: now))
      let body = "The fast ended \(time), at \(elapsed) of \(goal).\n\(undo)"
      return Notice(summary: "Finished on the phone", body: body)
    }
  }

  private func notice(ofIgnored tap: Tap) -> Notice {
    let body = """
      \(tap.button.label), \(wording.time(tap.at)), was \(tap.fate.phrase).
      "ctl phone" lists the latest taps.
      """
    var notice = Notice(summary: "A tap on the phone changed nothing", body: body)
    notice.topic = "ignored tap"
    return notice
  }
}
