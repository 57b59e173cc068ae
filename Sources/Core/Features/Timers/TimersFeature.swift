/// The fast and other timers: their life, their alerts and their status.
enum TimersFeature: StoreFeature {
  static let kinds: [any Record.Type] = [GoalTimer.self, Snooze.self]
  static var actions: [Definition] { TimerDefinitions.all }
  static var queries: [Query] { [StatusQuestion.query, GoalQuestion.query] }
  static var settings: [Setting] { TimerPreferences.settings }
  static let phrases: KeyValuePairs<String, String> = [
    "start": "started {}",
    "finish": "finished {}",
    "save": "saved {}",
    "reset": "cancelled {}",
    "adjust": "adjusted {}",
    "goal.set": "set the goal of {}",
    "toggle": "started or stopped {}",
    "pause": "paused {}",
    "resume": "resumed {}",
    "timer.remove": "removed the timer {}",
    "timer.extend": "put off the alert of {}",
    "timer.reopen": "took back a finish",
    "goalReached": "{} reached its goal",
    "goalNear": "{} neared its goal",
    "snoozeEnded": "repeated an alert",
    "windowClosed": "the eating window ended",
    "startReminder": "reminded you to start {}",
    "wake": "noted the time asleep",
  ]

  /// The configured goal as it was last seen, or zero while that has always been the standard one.
  private static let lastDefaultGoal: Variable<Int> = Variable(key: "defaultGoal")

  static func alarms(in state: State, zone: Zone) -> [Alarm] {
    var alarms = TimerAlert.alarms(in: state, zone: zone)
    if let reminder = StartReminder.alarm(in: state, zone: zone) { alarms.append(reminder) }
    return alarms
  }

  static func repair(in transaction: inout Transaction) {
    for timer in transaction.state.timers {
      transaction.reconcileTimer(timer.name)
    }
  }

  static func preferencesDidChange(in transaction: inout Transaction) {
    let defaultGoal = transaction.preferences.timers.goal
    let stored = transaction.state[lastDefaultGoal]
    let previousGoal = stored == 0 ? TimerPreferences.standardGoal : stored

    var fast = transaction.state.fast
    if defaultGoal != previousGoal {
      transaction.set(lastDefaultGoal, to: defaultGoal)
      // A new default outweighs a goal that was chosen before it.
      fast.chosenGoal = nil
    }
    transaction.put(fast.phase == .idle ? fast.idled(defaultGoal: defaultGoal) : fast)
    StartReminder.preferencesDidChange(in: &transaction)
  }

  /// For the timers that skip suspend, that time counts as a pause.
  static func didResume(afterSeconds secondsAsleep: Int, in transaction: inout Transaction) {
    for var timer in transaction.state.timers where timer.pausesForSuspend {
      timer.paused += min(secondsAsleep, timer.elapsed(at: transaction.now))
      transaction.put(timer)
    }
  }

  static func didRevert(_ reversion: inout Reversion, in transaction: inout Transaction) throws {
    transaction.settleRuns(after: &reversion)
    for case (_, let timer?) in reversion.restored.changes(of: GoalTimer.self) {
      try transaction.renewGoalAlert(timer.name)
    }
  }

  static func keepBooks(in transaction: inout Transaction) {
    transaction.dropSnoozesThatNoLongerApply()
    StartReminder.keepBooks(in: &transaction)
  }

  static func receiptsInUse(in state: State) -> [Receipt.Subject] {
    let ofRuns = state.timers.flatMap { timer -> [Receipt.Subject] in
      [.goalAlert(for: timer), .goalReminder(for: timer)]
    }
    return ofRuns + (state.lastFast.map { [.windowReminder(after: $0)] } ?? [])
  }
}

extension Event.Name {
  static let start: Self = Self(rawValue: "start")
  static let finish: Self = Self(rawValue: "finish")
  static let save: Self = Self(rawValue: "save")
  static let reset: Self = Self(rawValue: "reset")
  static let adjust: Self = Self(rawValue: "adjust")
  static let goalSet: Self = Self(rawValue: "goal.set")
  static let pause: Self = Self(rawValue: "pause")
  static let resume: Self = Self(rawValue: "resume")
  static let timerRemove: Self = Self(rawValue: "timer.remove")
  package static let goalReached: Self = Self(rawValue: "goalReached")
  static let goalNear: Self = Self(rawValue: "goalNear")
  static let windowClosed: Self = Self(rawValue: "windowClosed")
  static let startReminder: Self = Self(rawValue: "startReminder")
}

extension State {
  /// Whether a timer is running that has to know for how long the machine is asleep or off.
  package var needsTimeAsleep: Bool {
    stopwatch != nil || timers.contains(where: \.pausesForSuspend)
  }
}

extension TimersFeature {
  static let events = [
    EventDefinition(
      .start, when: "a timer starts, also by `toggle` or `track.start`, or as a pomodoro's phase",
      carrying: .timer),
    EventDefinition(
      .finish, when: "a run ends and goes into the history, by an action or by itself at its goal",
      carrying: .timer),
    EventDefinition(
      .save, when: "`save` returns a timer to idle. If it was running, `finish` comes first",
      carrying: .timer),
    EventDefinition(
      .reset, when: "a timer is returned to idle, and a run under way is discarded",
      carrying: .timer),
    EventDefinition(
      .adjust, when: "a run's start or goal is corrected, or the stopwatch's label",
      carrying: .timer),
    EventDefinition(
      .goalSet,
      when:
        "`goal.set` changes a timer's lasting goal. A start or an adjust that does so raises only its own event",
      carrying: .timer),
    EventDefinition(
      .pause, when: "a timer is paused, also by `pomodoro.pause`", carrying: .otherTimer),
    EventDefinition(
      .resume, when: "a paused timer goes on, also by `toggle` or `pomodoro.resume`",
      carrying: .otherTimer),
    EventDefinition(.timerRemove, when: "a timer is removed", carrying: .otherTimer),
    EventDefinition(
      .goalReached, when: "a running timer reaches its goal, once for each run and goal",
      carrying: .timer, about: GoalTimer.self),
    EventDefinition(
      .goalNear,
      when:
        "the fast's goal is as near as `before_goal` under `[reminders]` says. Never without that setting",
      carrying: .timer, about: GoalTimer.self),
    EventDefinition(
      .windowClosed,
      when:
        "the eating window ends, or has ended in the last six hours. Only with `window = yes` under `[reminders]`",
      carrying: .timer, about: GoalTimer.self),
    EventDefinition(
      .startReminder,
      when:
        "it is the plan's time to start, or that of `start` under `[reminders]`. Never during a fast or on a rest day",
      carrying: .timer, about: GoalTimer.self),
  ]
}
