/// What timers do as time passes: the goal alert, reminders, and their buttons.
enum TimerAlerts {
  /// After this long, a closed eating window is no longer news.
  private static let windowNewsLimit: Int = 6 * 3600
  private static let seconds: Parameter<Int> = Parameter("seconds")

  static let actions: [Definition] = [
    .own("goalReached", [Parameter.timer]) { try $0.reachGoal($1.timer) },
    .own("goalNear") { state, _ in
      let fast = state.fast
      guard state.mark(fast.mark("near")), let goalAt = fast.goalAt, goalAt > state.now else {
        return
      }
      state.raise("goalNear", timer: fast.name)
      let body =
        "\(Length.text(goalAt - state.now)) to go. The \(Length.text(fast.goal)) goal falls \(state.wording.time(goalAt))."
      state.post(
        Notice(summary: "The goal is near", body: body),
        while: fast.pointers("run", "phase", "goalReached"))
    },
    .own("windowClosed") { state, _ in
      guard let last = state.lastFast, let end = state.windowEnd, state.mark("window \(last.id)"),
        state.now - end < windowNewsLimit
      else { return }
      state.raise("windowClosed", timer: GoalTimer.fast)
      let notice = Notice(
        summary: "The eating window has ended",
        body: "The last fast ended \(state.wording.time(last.end)).",
        buttons: [Notice.Button("Start", Command("start"))])
      state.post(notice, while: state.fast.pointers("run"))
    },
    .own("timer.extend", [Parameter.timer], role: .onBehalf) { state, arguments in
      let timer = try state.timer(arguments.timer)
      let goal = min(
        max(timer.goal, timer.elapsed(at: state.now) / 60 * 60) + 3600, Length.goals.upperBound)
      try state.adjust(timer.name, start: nil, goal: goal, keepsGoal: false)
    },
    .own("timer.reopen", [Parameter.timer], role: .onBehalf) { try $0.reopen($1.timer) },
    .own("wake", [seconds]) { state, arguments in
      let slept = try arguments.require(seconds)
      for var timer in state.timers where timer.skipsSuspend && timer.phase == .running {
        timer.paused += min(slept, timer.elapsed(at: state.now))
        state.put(timer)
      }
    },
  ]

  static func alarms(_ state: State) -> [Alarm] {
    var alarms: [Alarm] = []
    if let timer = state.timers.first(by: GoalTimer.byGoalTime), let at = timer.goalAt {
      alarms.append(Alarm(at: at, command: Command("goalReached", ["timer": timer.name.json])))
    }
    if let lead = state.preferences.reminderBeforeGoal, case let fast = state.fast,
      let at = fast.goalAt,
      lead < fast.goal, !fast.goalReached, !state.isMarked(fast.mark("near"))
    {
      alarms.append(Alarm(at: at + -lead, command: Command("goalNear")))
    }
    if state.preferences.remindsOfWindow, let at = state.windowEnd, let last = state.lastFast,
      !state.isMarked("window \(last.id)")
    {
      alarms.append(Alarm(at: at, command: Command("windowClosed")))
    }
    return alarms
  }
}

extension GoalTimer {
  /// Names something that happens once for each run and deadline.
  func mark(_ what: String) -> String { "\(what) \(run ?? "") \(goalAt?.seconds ?? 0)" }

  func pointers(_ fields: String...) -> [Pointer] {
    fields.map { Pointer(steps: [Self.kind, name, $0]) }
  }
}

extension State {
  /// When the eating window after the last fast ends: as configured, or else what the goal leaves of a day.
  var windowEnd: Instant? {
    guard !fast.isActive, let last = lastFast else { return nil }
    let length = preferences.window ?? Day.length - (last.goal ?? fast.goal)
    return length > 0 ? last.end + length : nil
  }

  fileprivate mutating func reachGoal(_ name: String) throws {
    guard var timer = timers[name], let goalAt = timer.goalAt, goalAt <= now else { return }
    let isNews = !timer.goalReached && mark(timer.mark("goal"))
    timer.goalReached = true
    put(timer)
    if isNews { raise("goalReached", timer: name) }
    if timer.finishesItself { try finish(name, at: Moment(goalAt, offset: nil), note: nil) }
    guard isNews else { return }
    let status = TimerStatus(timer: timer)
    var notice = Notice(
      summary: try status.fill(
        timer.isFast ? preferences.fastSummary : preferences.timerSummary, wording),
      body: try status.fill(preferences.goalBody, wording))
    notice.quotesRecords = timer.finishesItself
    guard !timer.finishesItself else { return post(notice, while: []) }
    notice.buttons = [
      Notice.Button("Finish", Command("finish", ["timer": name.json])),
      Notice.Button("One more hour", Command("timer.extend", ["timer": name.json])),
    ]
    post(notice, while: timer.pointers("run", "phase", "goalReached"))
  }

  mutating func offerToReopen(_ name: String) throws {
    let timer = try timer(name)
    guard !timer.goalReached else { return }
    let notice = Notice(
      summary: "Finished \(timer.title)",
      body: "\(Length.text(timer.elapsed(at: now))) of \(Length.text(timer.goal)).",
      buttons: [Notice.Button("Take it back", Command("timer.reopen", ["timer": name.json]))])
    post(notice, while: timer.pointers("run", "phase"))
  }
}
