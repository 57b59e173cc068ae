import Core
import Host

/// A timer in words, at the wording's time. `ctl status` and the bars share it.
struct TimerView {
  private static let labelWidth: Int = 11
  private static let figureWidth: Int = 8
  private static let narrowestBar: Int = 5
  private static let widestBar: Int = 30
  /// What the headline needs besides the title and the bar.
  private static let headlineReserve: Int = 20

  let status: TimerStatus
  let wording: Wording

  var timer: GoalTimer { status.timer }
  var title: String { timer.isFast ? "Fast" : timer.name.sanitized }
  var percent: Int { status.percent(at: wording.now) }
  /// A short timer is shown to the second.
  var isShort: Bool { timer.hasGoal && timer.goal < Length.hour }

  var mood: Mood { Mood(of: status, at: wording.now) }

  /// The mood, as a person would say it.
  var standing: String { mood == .reached ? "goal reached" : mood.rawValue }
  var goal: String { value(ofPlaceholder: "goal") }

  /// Whether it has a run that goes on, or that has only just ended.
  var hasCurrentRun: Bool {
    status.runShownUntil.map { wording.now < $0 } ?? timer.isActive
  }

  /// The time since the last fast ended, if none is running.
  var sinceLastFast: String? {
    guard let lastEnd = status.lastEnd else { return nil }
    return Length.figure(max(0, wording.now - lastEnd), daysFrom: Length.longWait)
  }

  var windowLeft: String {
    let left = status.windowEnd.map { $0 - wording.now } ?? 0
    guard left >= Length.longWait else { return value(ofPlaceholder: "window") }
    return Length.span(left, daysFrom: Length.longWait)
  }

  func elapsed(withSeconds: Bool) -> String {
    Length.figure(timer.elapsed(at: wording.now), withSeconds: withSeconds)
  }

  func value(ofPlaceholder name: String) -> String {
    status.value(of: name, wording)
  }

  /// The title, a progress bar and the mood.
  var headline: String {
    guard timer.phase != .idle else { return idleHeadline }
    let heading = title.styled(.bold)
    guard timer.hasGoal else {
      return "\(heading) \(standing)" + (timer.isActive ? ": \(timer.activity.title)" : "")
    }
    let room = (Terminal.width ?? Terminal.standardWidth) - title.width - Self.headlineReserve
    let width = room.clamped(to: Self.narrowestBar...Self.widestBar)
    let hasReachedGoal = timer.remaining(at: wording.now) == 0
    let bar = status.bar(width: width, at: wording.now).styled(hasReachedGoal ? .green : .blue)
    return "\(heading) \(bar) \(percent)% \(standing)"
  }

  var idleHeadline: String {
    "\(title.styled(.bold)) idle.".followed(by: status.isResting ? [] : [timer.hintToStart])
  }

  /// As ``facts(withSeconds:)``, but a fast that is over gets one line at most.
  func briefFacts(withSeconds: Bool) -> [String] {
    guard timer.phase == .finished else { return facts(withSeconds: withSeconds) }
    let verdict = timer.goalReached ? "\(goal) goal met" : "\(goal) goal"
    let last = row("Last fast", elapsed(withSeconds: false), remark: verdict)
    // A later one may have been added to the history since.
    let isLast = timer.end == status.lastEnd
    return (isLast ? [last] : []) + eatingFacts + planFacts + sharingFacts
  }

  /// The lines under the headline, which are also a bar's tooltip.
  func facts(withSeconds: Bool) -> [String] {
    let lines = runFacts(withSeconds: withSeconds) + eatingFacts + planFacts + sharingFacts
    return lines.map(\.trimmed)
  }

  private func runFacts(withSeconds: Bool) -> [String] {
    guard let start = timer.startMoment else {
      // The plan's next fast has a row of its own, with its goal.
      return status.next == nil && timer.hasGoal ? [row("Goal", goal, remark: "")] : []
    }
    var span = "from \(wording.time(start))"
    if let end = status.endMoment { span += " to \(wording.time(end))" }
    let elapsed = row("Elapsed", elapsed(withSeconds: withSeconds), remark: span)

    guard timer.hasGoal else { return [elapsed] }
    guard timer.isActive else {
      return [elapsed, row("Goal", goal, remark: timer.goalReached ? "met" : "")]
    }
    var target = "\(goal) goal"
    if let goalAt = timer.goalAt {
      let verb = goalAt > wording.now ? "falls" : "fell"
      target += " \(verb) \(wording.time(goalAt))"
    }
    let secondsLeft = timer.remaining(at: wording.now)
    var remaining = value(ofPlaceholder: withSeconds ? "remaining_seconds" : "remaining")
    if secondsLeft >= Length.longRun { remaining = Length.span(secondsLeft) }
    return [elapsed, row("Remaining", remaining, remark: target)]
  }

  private var eatingFacts: [String] {
    var lines: [String] = []
    if let lastEnd = status.lastEndMoment, let sinceLastFast {
      let remark = "the last fast ended \(wording.time(lastEnd))"
      lines.append(row("Since last", sinceLastFast, remark: remark))
    }
    if let windowEnd = status.windowEnd, let limit = status.windowShownUntil, wording.now < limit {
      let verb = windowEnd > wording.now ? "ends" : "ended"
      let remark = "the eating window \(verb) \(wording.time(windowEnd))"
      lines.append(row("Window", windowLeft, remark: remark))
    }
    return lines
  }

  /// The streak as a row under the others.
  func streakFacts(_ streak: Int?) -> [String] {
    guard let streak, streak > 0 else { return [] }
    return [row("Streak", streak.counted("day"), remark: "").trimmed]
  }

  private var planFacts: [String] {
    var lines = status.isResting ? [row("Today", "rest day", remark: restOfTheNight).trimmed] : []
    if let next = status.next {
      lines.append(
        row("Next fast", Length.text(next.goal), remark: next.phrase(wording)))
    }
    return lines
  }

  /// After midnight, says how long the plan's day still lasts.
  private var restOfTheNight: String {
    guard let end = status.staleAt.map(wording.zone.local), end.day == wording.today else {
      return ""
    }
    return "until \(wording.clock(end))"
  }

  private var sharingFacts: [String] {
    var lines: [String] = []
    if timer.sharingStatus != .notShared {
      lines.append(timer.sharingStatus == .shared ? "Shared with friends" : "Sharing…")
    }
    if let error = timer.sharingError {
      let verdict = timer.sharingStatus == .uploading ? "Not shared yet" : "Not shared"
      lines.append("\(verdict): \(error.sanitized)")
    }
    return lines
  }

  private func row(_ label: String, _ figure: String, remark: String) -> String {
    label.padded(to: Self.labelWidth) + figure.padded(to: Self.figureWidth) + "  " + remark
  }
}
