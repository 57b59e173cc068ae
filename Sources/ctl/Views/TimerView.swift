import Core

/// A timer in words, at the wording's time. `ctl status` and the bars share it.
struct TimerView {
  /// Those of a template's placeholders that the built-in texts use.
  enum Figure: String {
    case elapsed
    case elapsedToTheSecond = "elapsed_seconds"
    case remaining
    case remainingToTheSecond = "remaining_seconds"
    case goal
    case name = "timer"
    case sinceLastFast = "since"
    case windowLeft = "window"
  }

  private static let labelWidth: Int = 11
  private static let figureWidth: Int = 7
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
  var isShort: Bool { timer.goal < Length.hour }

  var mood: Mood { Mood(of: status, at: wording.now) }

  subscript(figure: Figure) -> String {
    value(ofPlaceholder: figure.rawValue)
  }

  func value(ofPlaceholder name: String) -> String {
    status.value(of: name, wording)
  }

  /// The title, a progress bar and the mood.
  var headline: String {
    let heading = title.styled(.bold)
    guard timer.phase != .idle else {
      let argument = timer.isFast ? "" : " timer=NAME"
      return "\(heading) idle. To start: ctl send start\(argument)"
    }
    let room = (Terminal.width ?? Terminal.standardWidth) - title.width - Self.headlineReserve
    let width = room.clamped(to: Self.narrowestBar...Self.widestBar)
    let hasReachedGoal = timer.remaining(at: wording.now) == 0
    let bar = status.bar(width: width, at: wording.now).styled(hasReachedGoal ? .green : .blue)
    let state = mood == .reached ? "goal reached" : mood.rawValue
    return "\(heading) \(bar) \(percent)% \(state)"
  }

  /// The lines under the headline, which are also a bar's tooltip.
  func facts(withSeconds: Bool) -> [String] {
    let lines = runFacts(withSeconds: withSeconds) + eatingFacts + sharingFacts
    return lines.map(\.trimmed)
  }

  private func runFacts(withSeconds: Bool) -> [String] {
    guard let start = timer.start else { return [row("Goal", .goal, remark: "")] }
    var span = "from \(wording.time(start))"
    if let end = timer.end { span += " to \(wording.time(end))" }
    let elapsed = row("Elapsed", withSeconds ? .elapsedToTheSecond : .elapsed, remark: span)

    guard timer.isActive else {
      return [elapsed, row("Goal", .goal, remark: timer.goalReached ? "met" : "")]
    }
    var target = "\(Length.text(timer.goal)) goal"
    if let goalAt = timer.goalAt {
      let verb = goalAt > wording.now ? "falls" : "fell"
      target += " \(verb) \(wording.time(goalAt))"
    }
    let remaining: Figure = withSeconds ? .remainingToTheSecond : .remaining
    return [elapsed, row("Remaining", remaining, remark: target)]
  }

  private var eatingFacts: [String] {
    var lines: [String] = []
    if let lastEnd = status.lastEnd {
      let remark = "the last fast ended \(wording.time(lastEnd))"
      lines.append(row("Since last", .sinceLastFast, remark: remark))
    }
    if let windowEnd = status.windowEnd {
      let verb = windowEnd > wording.now ? "ends" : "ended"
      let remark = "the eating window \(verb) \(wording.time(windowEnd))"
      lines.append(row("Window", .windowLeft, remark: remark))
    }
    return lines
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

  private func row(_ label: String, _ figure: Figure, remark: String) -> String {
    label.padded(to: Self.labelWidth) + self[figure].padded(to: Self.figureWidth) + "  " + remark
  }
}
