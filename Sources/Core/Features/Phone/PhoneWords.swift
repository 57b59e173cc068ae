/// Words the phone's messages.
///
/// A message may stay on the phone for days, so it never says "today" or how long ago.
struct PhoneWords {
  /// From this length on, a weekday alone would not say which day is meant.
  private static let longFast: Int = 6 * Day.length

  let wording: Wording

  func card(for fast: GoalTimer, after lastFast: Fast?) -> PhoneMessage {
    var title = "Not fasting"
    var body = "Start begins a fast."
    if let start = fast.startMoment, let goalAt = fast.goalAt {
      title = "Fasting, \(Length.text(fast.goal)) goal"
      body =
        "Fasting since \(time(start, of: fast)), goal at \(time(wording.zone.moment(goalAt), of: fast))."
    } else if let lastFast {
      let length = Length.span(lastFast.end - lastFast.start)
      body = "The last fast ended \(timeWithDate(lastFast.endMoment)), after \(length)."
    }
    return message(.card, title, body, at: nil)
  }

  func alert(for fast: GoalTimer, start: Moment, goalAt: Instant) -> PhoneMessage {
    let times = "from \(time(start, of: fast)) to \(time(wording.zone.moment(goalAt), of: fast))"
    let body = "\(Length.text(fast.goal)), \(times)."
    return message(.alert, "Fasting goal reached", body, at: goalAt)
  }

  func reminder(at time: Instant, in slot: PhoneSlot, under plan: Plan) -> PhoneMessage {
    let body = StartReminder.body(at: time, under: plan, wording)
    return message(slot, StartReminder.summary, body, at: time)
  }

  private func message(
    _ slot: PhoneSlot, _ title: String, _ body: String, at time: Instant?
  ) -> PhoneMessage {
    PhoneMessage(slot: slot, title: title, body: body, dueAt: time)
  }

  /// As in `Fri 20:00`.
  private func time(_ moment: Moment, of fast: GoalTimer) -> String {
    guard fast.goal < Self.longFast else { return timeWithDate(moment) }
    return "\(moment.local(in: wording.zone).day.weekdayName) \(wording.clock(moment))"
  }

  /// As in `Fri 6 Mar 20:00`.
  private func timeWithDate(_ moment: Moment) -> String {
    "\(moment.local(in: wording.zone).day.shortDate) \(wording.clock(moment))"
  }
}
