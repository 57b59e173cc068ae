import Client
import Core
import Host

/// A bar that shows the stopwatch, and between runs the time that was tracked today.
struct TrackTopic: BarTopic {
  private static let longestLabel = 30

  static let name = "track"
  static let pointer = ""
  static let placeholders: KeyValuePairs<String, String> = [
    "elapsed": "the run's time, as H:MM",
    "label": "its label",
    "tags": "its tags",
    "today": "today's time with the pomodoros, as H:MM",
  ]

  let options: BarOptions

  func fetch(from connection: Connection, timeout: Duration) throws -> BarView {
    let tracking = try connection.ask(.tracking, timeout: timeout)
    let midnight = Self.nextMidnight
    return { wording in
      var content = content(TrackingView(tracking: tracking, wording: wording))
      content.staleAt = midnight
      return content
    }
  }

  /// A left click goes on with the latest run, and a right click stops.
  func command(for button: MouseButton) -> Command? {
    switch button {
    case .left: Call.continueTracking().command
    case .right: Call.finish(GoalTimer.track).command
    }
  }

  /// As in `0:42 · Write the report`.
  static func text(for stopwatch: GoalTimer, at now: Instant) -> String {
    let label = stopwatch.activity.label?.shortened(to: longestLabel)
    return [Length.clock(stopwatch.elapsed(at: now)), label].compactMap(\.self).joined(
      separator: " · ")
  }

  private func content(_ view: TrackingView) -> BarContent {
    let stopwatch = view.tracking.stopwatch
    let running = stopwatch.map { Self.text(for: $0, at: view.wording.now) }
    let templated = options.template?.fill { name in Self.value(of: name, view) }
    return BarContent(
      text: templated ?? running ?? "\(view.todayFigure) today",
      tooltip: [stopwatch?.activity.title, view.today].compactMap(\.self)
        + view.tracking.problems.map(\.message),
      mood: stopwatch == nil ? .idle : .tracking)
  }

  private static func value(of placeholder: String, _ view: TrackingView) -> String {
    let stopwatch = view.tracking.stopwatch
    return switch placeholder {
    case "elapsed": stopwatch.map { Length.clock($0.elapsed(at: view.wording.now)) } ?? ""
    case "label": stopwatch?.activity.label ?? ""
    case "tags": stopwatch?.tags.asTagWords ?? ""
    default: view.todayFigure
    }
  }
}
