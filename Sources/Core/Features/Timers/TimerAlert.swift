/// What timers do as time passes, without being asked.
enum TimerAlert: DaemonAction {
  case goalReached(timer: String)
  /// The hour that "One more hour" asked for is over.
  case snoozeEnded(timer: String)
  /// The fast's goal is as near as `before_goal` says.
  case goalNear
  /// The eating window has ended.
  case windowClosed

  var command: Command {
    switch self {
    case .goalReached(let timer): Command("goalReached", ["timer": timer.json])
    case .snoozeEnded(let timer): Command("snoozeEnded", ["timer": timer.json])
    case .goalNear: Command("goalNear")
    case .windowClosed: Command("windowClosed")
    }
  }

  func reduce(in transaction: inout Transaction) throws {
    switch self {
    case .goalReached(let timer): try transaction.reachGoal(timer)
    case .snoozeEnded(let timer): try transaction.repeatGoalAlert(timer)
    case .goalNear: transaction.remindOfGoal()
    case .windowClosed: transaction.remindOfWindow()
    }
  }

  static func alarms(in state: State, zone: Zone) -> [Alarm] {
    let preferences = state.preferences.timers
    var alarms: [Alarm] = []
    // The first may be the fast, and held back, so the second counts too.
    for timer in state.timers.ordered(by: GoalTimer.byGoalTime).prefix(2) {
      guard let goalAt = timer.goalAt else { continue }
      let alert = goalReached(timer: timer.name)
      alarms.append(
        timer.isFast ? state.fastAlarm(at: goalAt, alert) : Alarm(at: goalAt, action: alert))
    }
    if let snooze = state.records(Snooze.self).first(by: Snooze.byTime) {
      alarms.append(Alarm(at: snooze.until, action: snoozeEnded(timer: snooze.key)))
    }
    if let lead = preferences.reminderBeforeGoal, let time = state.reminderTime(lead: lead) {
      alarms.append(state.fastAlarm(at: time, goalNear))
    }
    if preferences.remindsOfWindow, let windowEnd = state.windowEnd(in: zone),
      let last = state.lastFast,
      !state.hasReceipt(for: .windowReminder(after: last))
    {
      alarms.append(state.fastAlarm(at: windowEnd, windowClosed))
    }
    return alarms
  }
}

extension State {
  /// When to remind of the fast's goal, unless that is done or makes no sense.
  fileprivate func reminderTime(lead: Int) -> Instant? {
    let fast = fast
    guard let goalAt = fast.goalAt, lead < fast.goal, !fast.goalReached,
      !hasReceipt(for: .goalReminder(for: fast))
    else { return nil }
    return goalAt - lead
  }
}

extension Transaction {
  /// After this long, a closed eating window is no longer news.
  private static let windowNewsLimit: Int = 6 * Length.hour

  /// After a finish short of the goal, which may have been a slip, offers to take it back.
  mutating func offerToReopen(_ name: String) throws {
    let timer = try state.timer(named: name)
    guard !timer.goalReached else { return }
    var notice = Notice(
      summary: "Finished \(timer.title)",
      body: "\(Length.text(timer.elapsed(at: now))) of \(Length.text(timer.goal)).",
      hints: [.undo("takes it back, until your next change")],
      buttons: [timer.button("Take it back", TimerDefinitions.reopen, isDefault: true)])
    notice.clickPurpose = "to take it back"
    post(notice, whileUnchanged: timer.pointers(to: "run", "phase"))
  }

  fileprivate mutating func reachGoal(_ name: String) throws {
    guard var timer = state.timers[name], let goalAt = timer.goalAt, goalAt <= now else { return }
    let isNews = !timer.goalReached && !state.hasReceipt(for: .goalAlert(for: timer))
    timer.goalReached = true
    put(timer)
    if isNews {
      keepReceipt(for: .goalAlert(for: timer))
      raise(.goalReached, timer: name)
    }
    if timer.finishesItself {
      try finish(name, TimerAction.Ending(at: Moment(goalAt, offset: nil)))
    }
    if isNews { try announceGoal(of: timer) }
  }

  /// The goal is no news this time, so there is no event, and no hook or share.
  fileprivate mutating func repeatGoalAlert(_ name: String) throws {
    guard let snooze = state.records(Snooze.self)[name] else { return }
    remove(snooze)
    if let timer = snooze.timer(in: state) { try announceGoal(of: timer) }
  }

  /// Replaces an unanswered goal alert if a correction has made its figures wrong.
  mutating func renewGoalAlert(_ name: String) throws {
    guard let timer = state.timers[name], timer.phase == .running, timer.goalReached,
      let shown = state.notice(about: timer.goalTopic), shown.applies(to: state)
    else { return }
    let current = try goalAlert(for: timer)
    if current.summary != shown.summary || current.body != shown.body {
      try announceGoal(of: timer)
    }
  }

  /// For a feature that has its own words for a timer's goal.
  mutating func withdrawGoalAlert(of name: String) {
    if let alert = state.notice(about: GoalTimer(name: name).goalTopic) { remove(alert) }
  }

  private mutating func announceGoal(of timer: GoalTimer) throws {
    // A hook may start a timer that finishes itself again at once, so only its next alert
    // withdraws this one.
    let pointers = timer.finishesItself ? [] : timer.pointers(to: "run", "phase", "goalReached")
    post(try goalAlert(for: timer), whileUnchanged: pointers)
  }

  private func goalAlert(for timer: GoalTimer) throws -> Notice {
    let texts = preferences.timers
    let status = TimerStatus(timer: timer)
    let summary = try status.fill(timer.isFast ? texts.fastSummary : texts.timerSummary, wording)
    let body = try status.fill(texts.goalBody, wording)
    // A text that is the user's own is shown with nothing added.
    let explains = !timer.finishesItself && texts.goalBody == TimerPreferences().goalBody
    let hints = explains ? [timer.hint("finish", "finishes it")] : []

    var notice = Notice(summary: summary, body: body, hints: hints)
    notice.clickPurpose = explains ? "for one more hour" : nil
    notice.stays = true
    notice.topic = timer.goalTopic
    if timer.finishesItself {
      // It may outlive the timer whose name it holds.
      notice.quotesRecords = true
    } else {
      notice.buttons = [
        timer.button("Finish", TimerDefinitions.finish),
        timer.button("One more hour", TimerDefinitions.snooze, isDefault: true),
      ]
    }
    return notice
  }

  fileprivate mutating func remindOfGoal() {
    let fast = state.fast
    guard !state.hasReceipt(for: .goalReminder(for: fast)) else { return }
    keepReceipt(for: .goalReminder(for: fast))
    // The machine may have slept past the goal itself.
    guard let goalAt = fast.goalAt, goalAt > now else { return }

    raise(.goalNear, timer: fast.name)
    let left = Length.text(goalAt - now)
    let notice = Notice(
      summary: "The goal is near",
      body: "\(left) to go. The \(Length.text(fast.goal)) goal falls \(wording.time(goalAt)).")
    post(notice, whileUnchanged: fast.pointers(to: "run", "phase", "goalReached"))
  }

  fileprivate mutating func remindOfWindow() {
    guard let last = state.lastFast, let windowEnd = state.windowEnd(in: stamp.zone),
      !state.hasReceipt(for: .windowReminder(after: last))
    else { return }
    keepReceipt(for: .windowReminder(after: last))
    guard now - windowEnd < Self.windowNewsLimit else { return }

    raise(.windowClosed, timer: GoalTimer.fast)

    let plan = state.plan
    let hasOwnReminder = state.nextStartReminder(after: windowEnd - 1, in: stamp.zone) == windowEnd
    let isPlannedStart = hasOwnReminder && plan[plan.day(of: stamp.zone.local(windowEnd))] != nil
    guard !isPlannedStart, !plan.isRest(plan.today(at: stamp)) else { return }
    let notice = Notice(
      summary: "The eating window has ended",
      body: "The last fast ended \(wording.time(last.endMoment)).",
      hints: [.action("start", "starts one")],
      buttons: [Notice.Button("Start", TimerDefinitions.start.command())])
    post(notice, whileUnchanged: state.fast.pointers(to: "run"))
  }
}

// An alert goes out once for each run and deadline, so moving the goal earns a new one.
extension Receipt.Subject {
  static func goalAlert(for timer: GoalTimer) -> Self {
    Self(key: "goal \(timer.runAndDeadline)")
  }

  static func goalReminder(for timer: GoalTimer) -> Self {
    Self(key: "near \(timer.runAndDeadline)")
  }

  static func windowReminder(after fast: Fast) -> Self {
    Self(key: "window \(fast.id)")
  }
}

extension GoalTimer {
  fileprivate var goalTopic: String { "goal \(name)" }
  fileprivate var runAndDeadline: String { "\(run ?? "") \(goalAt?.seconds ?? 0)" }

  func pointers(to fields: String...) -> [Pointer] {
    fields.map { field in Pointer(steps: [Self.kind, name, field]) }
  }

  /// A button that sends an action for this timer.
  fileprivate func button(_ label: String, _ action: Definition, isDefault: Bool = false)
    -> Notice.Button
  {
    Notice.Button(label, action.command(Parameter.timer.given(name)), isDefault: isDefault)
  }
}
