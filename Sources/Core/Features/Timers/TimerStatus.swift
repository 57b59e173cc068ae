/// A timer with the day around it: all that a status line and a bar need, at any later time.
package struct TimerStatus: Sendable {
  /// The phase as people see it, where a timer that runs on past its goal has one of its own.
  package enum Stage: String, Coded, CaseIterable {
    case idle
    case running
    case paused
    case reached
    case finished
  }

  /// What a bar's format and an alert's text may hold in braces, with the help for each.
  package static let placeholders: KeyValuePairs<String, String> = [
    "elapsed": "time counted, as H:MM",
    "remaining": "time left, as H:MM",
    "elapsed_seconds": "time counted, as H:MM:SS",
    "remaining_seconds": "time left, as H:MM:SS",
    "percent": "progress, rounded down, without the % sign",
    "goal": "the goal, such as 16h",
    "start": "the time it started",
    "end": "the time its goal falls, or at which it finished",
    "bar": "a progress bar of ten cells",
    "timer": "its name",
    "phase": "idle, running, paused, reached or finished",
    "since": "time since the last fast, as H:MM",
    "window": "time left of the eating window, as H:MM",
    "plan": "today's plan, such as 16h from 20:00, or rest",
  ]

  private static let barCells: Int = 10
  /// What a placeholder shows when it has no value.
  private static let missing: String = "-"

  package internal(set) var timer: GoalTimer
  /// Seconds east of UTC where the timer finished.
  var endOffset: Int?
  /// When the last fast ended, if none is running.
  package var lastEnd: Instant?
  var lastEndOffset: Int?
  package var windowEnd: Instant?
  /// What the fast's plan says of today.
  package var plan: DayPlan?
  /// The next planned fast, if none is running.
  package var next: NextFast?
  /// When the plan's day ends, if the status is to be asked for again then.
  package var staleAt: Instant?

  package init(timer: GoalTimer, lastEnd: Instant? = nil, windowEnd: Instant? = nil) {
    self.timer = timer
    self.lastEnd = lastEnd
    self.windowEnd = windowEnd
  }

  package var endMoment: Moment? { timer.end.map { Moment($0, offset: endOffset) } }
  package var lastEndMoment: Moment? { lastEnd.map { Moment($0, offset: lastEndOffset) } }

  /// Whether today is a rest day, on which no fast runs.
  package var isResting: Bool { plan?.isRest == true && !timer.isActive }

  package func stage(at now: Instant) -> Stage {
    switch timer.phase {
    case .idle: .idle
    case .running: timer.hasGoal && timer.remaining(at: now) == 0 ? .reached : .running
    case .paused: .paused
    case .finished: .finished
    }
  }

  package func percent(at now: Instant) -> Int {
    share(of: 100, at: now)
  }

  package func bar(width: Int, at now: Instant) -> String {
    let full = min(width, share(of: width, at: now))
    return String(repeating: "█", count: full) + String(repeating: "░", count: width - full)
  }

  package func fill(_ template: String, _ wording: Wording) throws -> String {
    let template = try Template(template, placeholders: Self.placeholders)
    return template.fill { placeholder in value(of: placeholder, wording) }
  }

  /// The text for one of ``placeholders``.
  package func value(of placeholder: String, _ wording: Wording) -> String {
    let now = wording.now
    return switch placeholder {
    case "elapsed": Length.clock(timer.elapsed(at: now))
    case "remaining": Self.timeLeft(timer.remaining(at: now))
    case "elapsed_seconds": Length.clock(timer.elapsed(at: now), withSeconds: true)
    case "remaining_seconds": Length.clock(timer.remaining(at: now), withSeconds: true)
    case "percent": String(percent(at: now))
    case "goal": timer.hasGoal ? Length.text(timer.goal) : Self.missing
    case "start": timer.startMoment.map(wording.clock) ?? Self.missing
    case "end":
      (timer.goalAt.map(wording.zone.moment) ?? endMoment).map(wording.clock) ?? Self.missing
    case "bar": bar(width: Self.barCells, at: now)
    case "timer": timer.name.sanitized
    case "phase": stage(at: now).rawValue
    case "since": lastEnd.map { end in Length.clock(max(0, now - end)) } ?? Self.missing
    case "window": windowEnd.map { end in Self.timeLeft(max(0, end - now)) } ?? Self.missing
    case "plan": plan?.text(wording) ?? Self.missing
    default: Self.missing
    }
  }

  /// So much of `whole` as has passed of the goal, rounded down.
  private func share(of whole: Int, at now: Instant) -> Int {
    timer.hasGoal ? timer.elapsed(at: now) * whole / timer.goal : 0
  }

  /// Rounded up to a minute, so that it and the time elapsed add up to the goal.
  private static func timeLeft(_ seconds: Int) -> String {
    Length.clock(seconds + Length.minute - 1)
  }
}

extension TimerStatus: Fielded {
  package static let blank = TimerStatus(timer: .blank)
  package static let fields: [Field<TimerStatus>] =
    Field.inlining(\.timer) + [
      Field("timer", \.timer.name),
      Field(derived: "goalAt") { $0.timer.goalAt },
      Field("endOffset", \.endOffset),
      Field("lastEnd", \.lastEnd),
      Field("lastEndOffset", \.lastEndOffset),
      Field("windowEnd", \.windowEnd),
      Field("plan", \.plan, sparse: true),
      Field("next", \.next, sparse: true),
      Field("staleAt", \.staleAt, sparse: true),
      Field(derived: "runShownUntil", sparse: true) { $0.runShownUntil },
      Field(derived: "windowShownUntil", sparse: true) { $0.windowShownUntil },
    ]

  /// The status of a timer that has never been started.
  package init(unknown name: String) {
    self.init(timer: GoalTimer(name: name))
  }

  package func validate() throws {
    try timer.validate()
  }
}
