/// A timer with the day around it: all that `status` and a bar need, at any later time.
package struct TimerStatus: Sendable {
  package static let placeholders: KeyValuePairs<String, String> = [
    "elapsed": "time counted, as H:MM", "remaining": "time left, as H:MM",
    "elapsed_seconds": "time counted, as H:MM:SS",
    "remaining_seconds": "time left, as H:MM:SS",
    "percent": "progress, rounded down, without the % sign",
    "goal": "the goal, such as 16h", "start": "the time it started",
    "end": "the time its goal falls, or at which it finished",
    "bar": "a progress bar of ten cells", "timer": "its name",
    "phase": "idle, running, paused, reached or finished",
    "since": "time since the last fast, as H:MM",
    "window": "time left of the eating window, as H:MM",
  ]

  static let query: Query = Query(
    "status", "A timer with its elapsed time, progress and eating window.", [Parameter.timer]
  ) { state, arguments in
    var timer = try state.timer(arguments.timer)
    if timer.isFast, timer.phase == .idle {
      timer.goal = state.preferences.weekdayGoals[state.wording.today.weekday] ?? timer.goal
    }
    let (lastEnd, windowEnd) =
      timer.isFast && !timer.isActive ? (state.lastFast?.end, state.windowEnd) : (nil, nil)
    let others = state.timers.filter { $0.isActive && !$0.name.isSame(as: timer.name) }.map {
      ($0.name, $0.json)
    }
    var members = timer.json.object ?? JSONObject()
    let derived: KeyValuePairs<String, JSON> = [
      "timer": timer.name.json, "elapsed": timer.elapsed(at: state.now).json,
      "remaining": timer.remaining(at: state.now).json,
      "progress": timer.progress(at: state.now).json, "goalAt": timer.goalAt.json,
      "lastEnd": lastEnd.json,
      "sinceLast": lastEnd.map { max(0, state.now - $0) }.json, "windowEnd": windowEnd.json,
      "others": .object(JSONObject(others)),
    ]
    for (key, value) in derived { members[key] = value }
    return .object(members)
  }

  package let timer: GoalTimer
  package var lastEnd: Instant?
  package var windowEnd: Instant?

  /// The phase, with `reached` for a timer that runs on past its goal.
  package func mood(at now: Instant) -> String {
    timer.phase == .running && timer.remaining(at: now) == 0 ? "reached" : timer.phase.rawValue
  }

  package func percent(at now: Instant) -> Int { timer.elapsed(at: now) * 100 / timer.goal }

  package func bar(width: Int, at now: Instant) -> String {
    let full = min(width, timer.elapsed(at: now) * width / timer.goal)
    return String(repeating: "█", count: full) + String(repeating: "░", count: width - full)
  }

  package func fill(_ template: String, _ wording: Wording) throws -> String {
    try Template(template, placeholders: Self.placeholders).fill { value(of: $0, wording) }
  }

  package func value(of placeholder: String, _ wording: Wording) -> String {
    let now = wording.now
    func clock(_ instant: Instant?) -> String {
      instant.map { wording.clock(wording.zone.local($0)) } ?? "-"
    }
    // Time left is rounded up, so that it and the time elapsed add up to the goal.
    return switch placeholder {
    case "elapsed": Length.clock(timer.elapsed(at: now))
    case "remaining": Length.clock(timer.remaining(at: now) + 59)
    case "elapsed_seconds": Length.clock(timer.elapsed(at: now), withSeconds: true)
    case "remaining_seconds": Length.clock(timer.remaining(at: now), withSeconds: true)
    case "percent": String(percent(at: now))
    case "goal": Length.text(timer.goal)
    case "start": clock(timer.start)
    case "end": clock(timer.goalAt ?? timer.end)
    case "bar": bar(width: 10, at: now)
    case "phase": mood(at: now)
    case "since": lastEnd.map { Length.clock(max(0, now - $0)) } ?? "-"
    case "window": windowEnd.map { Length.clock(max(0, $0 - now) + 59) } ?? "-"
    default: timer.name.sanitized
    }
  }
}

extension TimerStatus {
  package init(json: JSON) throws {
    try self.init(
      timer: GoalTimer(key: String(json: json["timer"]), json: json),
      lastEnd: Instant?(json: json["lastEnd"]),
      windowEnd: Instant?(json: json["windowEnd"]))
  }

  /// A timer that has never been started.
  package init(unknown name: String) { self.init(timer: GoalTimer(name: name)) }
}
