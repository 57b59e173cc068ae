import Client
import Core

/// A bar that shows the running timer which ends soonest, or the stopwatch, or else the fast.
struct ActiveTopic: BarTopic {
  private static let longestLabel: Int = 30

  static let name: String = "active"
  static let pointer: String = ""
  static let placeholders: KeyValuePairs<String, String> = [
    "round": "a pomodoro's round",
    "rounds": "its rounds before a long break",
    "label": "its label, or the stopwatch's",
  ]
  static let borrowedPlaceholders: KeyValuePairs<String, String> = TimerTopic.placeholders

  let options: BarOptions

  func fetch(from connection: Connection, timeout: Duration) throws -> BarView {
    let active = try connection.ask(TypedQuery<StatusReport>("active"), timeout: timeout)
    return { wording in content(active, wording: wording) }
  }

  private func content(_ active: StatusReport, wording: Wording) -> BarContent {
    let view = TimerView(status: active.status, wording: wording)
    let cycle = active.pomodoro.flatMap { $0.isTimed(by: active.timer) ? $0 : nil }
    var content = cycle.map { Self.content(of: $0, view) } ?? TimerTopic.standardContent(view)
    if let template = options.template {
      content.text = template.fill { name in Self.value(of: name, view, cycle, mood: content.mood) }
    }
    return content
  }

  /// As in `work 2/4 18:32 · Report`.
  private static func content(of cycle: Pomodoro, _ view: TimerView) -> BarContent {
    let phase = Mood(of: cycle.phase)
    let isPaused = view.timer.phase == .paused
    let name = cycle.phase == .longBreak ? "long break" : phase.rawValue
    let left = countdown(view.timer.remaining(at: view.wording.now))

    var text = "\(name) \(cycle.round)/\(cycle.rounds) \(left)"
    if isPaused { text += " paused" }
    if cycle.phase == .work, let label = cycle.label {
      text += " · \(label.shortened(to: longestLabel))"
    }
    let sentence = PomodoroStatus(cycle: cycle, timer: view.timer).sentence(view.wording)
    return BarContent(
      text: text, tooltip: [sentence], percentage: view.percent, mood: isPaused ? .paused : phase)
  }

  /// Minutes and seconds.
  private static func countdown(_ seconds: Int) -> String {
    "\(seconds / Length.minute):\((seconds % Length.minute).padded(2))"
  }

  private static func value(
    of placeholder: String, _ view: TimerView, _ cycle: Pomodoro?, mood: Mood
  ) -> String {
    // Another timer's note is no label, and may be private.
    let trackedLabel = view.timer.isTracking ? view.timer.activity.label : nil
    return switch placeholder {
    case "round": cycle.map { String($0.round) } ?? ""
    case "rounds": cycle.map { String($0.rounds) } ?? ""
    case "label": cycle?.label ?? trackedLabel ?? ""
    case "phase": mood.rawValue
    default: view.value(ofPlaceholder: placeholder)
    }
  }
}
