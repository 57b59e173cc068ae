/// What a late action comes to, given all that is known of the time around it.
///
/// It is what would have happened had every action arrived in the order of its own time. So it goes
/// by the fasts that lie before and after the action, and not by what the timer shows now.
enum Verdict {
  case start
  /// The fast that was started shortly afterwards is this one.
  case moveStart(ofRun: String)
  /// This start and that finish lie before the next fast.
  case addPastFast(endedBy: LateAction)
  case finish
  /// The fast was finished at the desk only afterwards.
  case moveEnd(of: Fast)
  /// Sync has set the fast aside for want of an end.
  case finishUnfinished(Fast)
  /// It does not apply as things stand. News from another machine may change that.
  case notYet(LateAction.Fate)
  case never(LateAction.Fate)

  var endsRun: Bool {
    switch self {
    case .addPastFast, .finish, .moveEnd, .finishUnfinished: true
    case .start, .moveStart, .notYet, .never: false
    }
  }

  var changesSomething: Bool {
    switch self {
    case .notYet, .never: false
    case .start, .moveStart, .addPastFast, .finish, .moveEnd, .finishUnfinished: true
    }
  }
}

extension State {
  func verdict(on action: LateAction, at now: Instant) -> Verdict {
    switch action.deed {
    case .start: verdict(onStart: action, at: now)
    case .finish: limit(verdict(onFinish: action, at: now), to: action.meant)
    }
  }

  /// Keeps a finish from ending another fast than the one that was meant.
  private func limit(_ verdict: Verdict, to meant: SeenFast?) -> Verdict {
    let ended: String? =
      switch verdict {
      case .finish: fast.run
      case .moveEnd(let record), .finishUnfinished(let record): record.id
      case .start, .moveStart, .addPastFast, .notYet, .never: nil
      }
    guard let meant, let ended else { return verdict }
    return ended == run(like: meant) ? verdict : .notYet(.notRunning)
  }

  // MARK: Starts

  private func verdict(onStart action: LateAction, at now: Instant) -> Verdict {
    let time = action.at
    if let start = fast.start, fast.isActive, start <= time { return .notYet(.alreadyRunning) }
    if finishedFast(covering: time) != nil { return .notYet(.conflicting) }
    // Another machine may have read this tap, and the fast have been cancelled there.
    let isKnown =
      history[action.ownRun] != nil || !ledgerEntry(.history, action.ownRun).record.isEmpty
    if isKnown { return .never(.conflicting) }

    let finish = finish(following: action)
    let discards = runDecisions.filter { $0.start <= time + RunningFast.sameFastWindow }
    let wasDiscarded = discards.compactMap(\.discarded).contains { discarded in
      discarded.lies(after: time, upTo: finish?.at ?? now)
    }
    if wasDiscarded { return .never(.superseded) }

    guard let next = firstFast(startingAfter: time) else { return .start }
    if let finish, finish.at <= next.start { return .addPastFast(endedBy: finish) }
    guard next.start - time <= RunningFast.sameFastWindow else { return .notYet(.unfinished) }
    return hasChosen(.start, ofRun: next.run) ? .never(.superseded) : .moveStart(ofRun: next.run)
  }

  /// The next finish in time, unless that has been dealt with.
  private func finish(following start: LateAction) -> LateAction? {
    let later = lateActions.ordered(by: LateAction.byTime, in: start.placeInTime...Int.max)
    guard let finish = later.first(where: { $0.deed == .finish }) else { return nil }
    return finish.fate == .waiting || finish.isOpen ? finish : nil
  }

  private func firstFast(startingAfter time: Instant) -> (run: String, start: Instant)? {
    if let record = firstFast(overlapping: .onwards(from: time), where: { _ in true }) {
      return (record.id, record.start)
    }
    guard fast.isActive, let run = fast.run, let start = fast.start else { return nil }
    return (run, start)
  }

  // MARK: Finishes

  private func verdict(onFinish action: LateAction, at now: Instant) -> Verdict {
    let time = action.at
    // One that has found no fast came before any that began in the same second.
    let latestStart = action.isOpen ? time - 1 : time
    if let start = fast.start, let run = fast.run, fast.isActive, start <= latestStart {
      let wasReopened = runDecisions[run]?.reopened?.lies(after: time, upTo: now) ?? false
      return wasReopened ? .never(.superseded) : .finish
    }
    if let record = finishedFast(covering: time), record.start < time {
      return hasChosen(.end, ofRun: record.id) ? .never(.superseded) : .moveEnd(of: record)
    }
    let earlier = unfinishedFasts.filter { $0.start <= time }
    if let unfinished = earlier.max(by: { first, second in first.start < second.start }),
      firstFast(overlapping: TimeSpan(start: unfinished.start, end: time), where: { _ in true })
        == nil
    {
      return .finishUnfinished(unfinished)
    }
    let discards = runDecisions.filter { $0.start <= time }.compactMap(\.discarded)
    let wasDiscarded = discards.contains { $0.lies(after: time, upTo: now) }
    return wasDiscarded ? .never(.superseded) : .notYet(.notRunning)
  }

  func finishedFast(covering time: Instant) -> Fast? {
    firstFast(overlapping: TimeSpan(start: time, end: time + 1)) { _ in true }
  }
}

extension Instant {
  /// A decision that is dated ahead was made under a wrong clock, and must outweigh nothing.
  func lies(after time: Instant, upTo limit: Instant) -> Bool {
    time < self && self <= limit
  }
}
