/// The daily reminder to start a fast, which `[reminders] start` asks for.
///
/// A reminder is owed for each time that the clock passes that time of day while no fast runs.
struct StartReminder: DaemonAction {
  static let summary: String = "Reminder to start the fast"

  /// After this long, a reminder that the machine slept through is no longer news.
  private static let newsLimit: Int = 3 * Length.hour
  /// No reminder is owed for a time up to this.
  private static let settledUntil: Variable<Instant?> = Variable(key: "startReminder.settledUntil")
  /// The time of day that `settledUntil` is about.
  private static let lastTimeOfDay: Variable<Int> = Variable(key: "startReminder.timeOfDay")

  var command: Command { Command("startReminder") }

  static func body(at time: Instant, _ wording: Wording) -> String {
    "This is your daily reminder for \(wording.clock(wording.zone.local(time)))."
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

    let newsSince = max(settled, now - Self.newsLimit)
    let zone = transaction.stamp.zone
    guard let time = transaction.state.nextStartReminder(after: newsSince, in: zone), time <= now
    else { return }

    transaction.raise(.startReminder, timer: GoalTimer.fast)
    var notice = Notice(
      summary: Self.summary,
      body: Self.body(at: time, transaction.wording), hints: [.action("start", "starts one")],
      buttons: [Notice.Button("Start", TimerDefinitions.start.command())])
    notice.stays = true
    notice.topic = "start reminder"
    transaction.post(notice, whileUnchanged: transaction.state.fast.pointers(to: "run"))
  }

  /// A new time counts from now on. A launch also comes through here, and then nothing changes.
  static func preferencesDidChange(in transaction: inout Transaction) {
    guard let timeOfDay = transaction.preferences.timers.startReminder else {
      return transaction.set(settledUntil, to: nil)
    }
    let state = transaction.state
    guard state[settledUntil] == nil || state[lastTimeOfDay] != timeOfDay else { return }
    transaction.set(lastTimeOfDay, to: timeOfDay)
    transaction.set(settledUntil, to: transaction.now)
  }

  static func keepBooks(in transaction: inout Transaction) {
    guard transaction.preferences.timers.startReminder != nil,
      let settled = transaction.state[settledUntil]
    else { return }
    // The reminders that fell within a fast do not come once it has ended.
    let hadFast = transaction.fastChange?.before.isActive ?? false
    // Neither does a clock that was far ahead silence them until it is reached again.
    let hasSteppedBack = settled > transaction.now + Day.length
    if hadFast || hasSteppedBack { transaction.set(settledUntil, to: transaction.now) }
  }
}

extension State {
  /// The first reminder after `time`, if reminders are asked for and no fast is running.
  func nextStartReminder(after time: Instant, in zone: Zone) -> Instant? {
    guard let timeOfDay = preferences.timers.startReminder, !fast.isActive else { return nil }
    let day = zone.local(time).day
    let sameDay = zone.instant(at: LocalTime(day: day, time: timeOfDay))
    if sameDay > time { return sameDay }
    return zone.instant(at: LocalTime(day: day + 1, time: timeOfDay))
  }
}
