/// The reminder to start a fast, which the plan's times and `[reminders] start` ask for.
///
/// A reminder is owed for each time that the clock passes a day's time while no fast runs.
struct StartReminder: DaemonAction {
  static let summary = "Reminder to start the fast"

  private static let topic = "start reminder"
  /// After this long, a reminder that the machine slept through is no longer news.
  private static let newsLimit = 3 * Length.hour
  /// No reminder is owed for a time up to this. It is `nil` while nothing can ask for one.
  private static let settledUntil = Variable<Instant?>(key: "startReminder.settledUntil")
  /// The configured time of day that `settledUntil` is about, or -1 for none.
  private static let lastTimeOfDay = Variable<Int>(key: "startReminder.timeOfDay")

  var command: Command { Command("startReminder") }

  static func body(at time: Instant, under plan: Plan, _ wording: Wording) -> String {
    let local = wording.zone.local(time)
    guard let planned = plan[plan.day(of: local)] else {
      return "This is your daily reminder for \(wording.clock(local))."
    }
    return "Your plan has \(planned.text(wording))."
  }

  static func alarm(in state: State, zone: Zone) -> Alarm? {
    guard let settled = state[settledUntil],
      let time = state.nextStartReminder(after: settled, in: zone)
    else { return nil }
    return state.fastAlarm(at: time, StartReminder())
  }

  func reduce(in transaction: inout Transaction) {
    let now = transaction.now
    let settled = transaction.state[Self.settledUntil] ?? now
    transaction.set(Self.settledUntil, to: now)

    let state = transaction.state
    let newsSince = max(settled, now - Self.newsLimit)
    guard let time = state.nextStartReminder(after: newsSince, in: transaction.stamp.zone),
      time <= now, state.finishedFast(covering: time) == nil,
      !state.plan.isRest(state.plan.today(at: transaction.stamp))
    else { return }

    transaction.raise(.startReminder, timer: GoalTimer.fast)
    var notice = Notice(
      summary: Self.summary, body: Self.body(at: time, under: state.plan, transaction.wording),
      hints: [.action("start", "starts one")],
      buttons: [Notice.Button("Start", TimerDefinitions.start.command())])
    notice.stays = true
    notice.topic = Self.topic
    transaction.post(notice, whileUnchanged: state.fast.pointers(to: "run"))
  }

  /// A new time counts from now on. A launch also comes through here, and then nothing changes.
  static func preferencesDidChange(in transaction: inout Transaction) {
    let timeOfDay = transaction.preferences.timers.startReminder?.seconds ?? -1
    let isNew = transaction.state[lastTimeOfDay] != timeOfDay
    settle(in: &transaction, anew: isNew)
    if transaction.state[settledUntil] != nil { transaction.set(lastTimeOfDay, to: timeOfDay) }
  }

  static func keepBooks(in transaction: inout Transaction) {
    if transaction.hasChangedPlan { followPlan(in: &transaction) }
    guard let settled = transaction.state[settledUntil] else { return }

    // The reminders that fell within a fast do not come once it has ended.
    let hadFast = transaction.fastChange?.before.isActive ?? false
    // Neither does a clock that was far ahead silence them until it is reached again.
    let hasSteppedBack = settled > transaction.now + Day.length
    if hadFast || hasSteppedBack { transaction.set(settledUntil, to: transaction.now) }
  }

  /// A change that was made here counts from now on. One from another machine was made earlier.
  private static func followPlan(in transaction: inout Transaction) {
    settle(in: &transaction, anew: !transaction.isMerge)
    preferencesDidChange(in: &transaction)

    let plan = transaction.state.plan
    guard plan.isRest(plan.today(at: transaction.stamp)) else { return }
    transaction.removeNotices { $0.topic == topic }
  }

  private static func settle(in transaction: inout Transaction, anew: Bool) {
    let hasWeeklyPlan = !transaction.state.records(PlanChange.self).isEmpty
    guard hasWeeklyPlan || transaction.preferences.timers.startReminder != nil else {
      return transaction.set(settledUntil, to: nil)
    }
    let settled = anew ? nil : transaction.state[settledUntil]
    transaction.set(settledUntil, to: settled ?? transaction.now)
  }
}

extension State {
  /// The first reminder after `time`, if any is asked for and no fast is running.
  func nextStartReminder(after time: Instant, in zone: Zone) -> Instant? {
    guard !fast.isActive else { return nil }
    let plan = plan
    let days = plan.daysToSearch(from: plan.day(of: zone.local(time)))
    return days.lazy.compactMap(plan.reminder).map(zone.instant).first { $0 > time }
  }
}
