import Client
import Core

/// A bar that shows a timer, and between fasts the time since the last and the eating window.
struct TimerTopic: BarTopic {
  static let name: String = "timer"
  /// The whole state, since the time since the last fast comes from the history.
  static let pointer: String = ""

  static var placeholders: KeyValuePairs<String, String> { TimerStatus.placeholders }

  let options: BarOptions

  func fetch(from connection: Connection, timeout: Duration) throws -> BarView {
    let status = try connection.status(of: options.timer, timeout: timeout)
    return { wording in content(TimerView(status: status, wording: wording)) }
  }

  /// A left click starts and a right click finishes, so that a stray click never ends a fast.
  func command(for button: MouseButton) -> Command? {
    switch button {
    case .left: Call.start(options.timer).command
    case .right: Call.finish(options.timer, offerUndo: true).command
    }
  }

  private func content(_ view: TimerView) -> BarContent {
    var content = Self.standardContent(view)
    if let template = options.template { content.text = template.fill(view.value(ofPlaceholder:)) }
    return content
  }

  static func standardContent(_ view: TimerView) -> BarContent {
    // A tooltip's font has no fixed width, so the padding between columns would only look odd.
    let facts = view.facts(withSeconds: false).map { $0.words.joined(separator: " ") }
    // For its first hour a finished fast is the news, also on a rest day.
    let isResting = view.status.isResting && !view.hasCurrentRun
    var mood = isResting ? .rest : view.mood
    if view.timer.isTracking { mood = .tracking }
    return BarContent(
      text: standardText(view), tooltip: ["\(view.title): \(mood.rawValue)"] + facts,
      percentage: view.percent, mood: mood, staleAt: view.status.staleAt)
  }

  private static func standardText(_ view: TimerView) -> String {
    var parts: [String] = []
    if view.hasCurrentRun {
      parts.append(progress(view))
    } else if view.status.lastEnd == nil, !view.status.isResting {
      parts.append("\(view.timer.name.sanitized) idle")
    }
    if let sinceLastFast = view.sinceLastFast {
      parts.append("\(sinceLastFast) since fast")
    }
    if view.status.isResting {
      parts.append("rest day")
    } else if let windowEnd = view.status.windowEnd, windowEnd > view.wording.now {
      parts.append("window \(view.windowLeft)")
    }
    return parts.joined(separator: " · ")
  }

  private static func progress(_ view: TimerView) -> String {
    if view.timer.isTracking {
      return TrackTopic.text(for: view.timer, at: view.wording.now)
    }
    let isFast = view.timer.isFast
    let label = isFast ? "" : view.title + " "
    let elapsed = view.elapsed(withSeconds: view.isShort && !isFast)
    switch view.mood {
    case .finished: return "\(label)\(elapsed) done"
    case .reached: return "\(label)\(elapsed) / \(view.goal) ✓"
    case .paused: return "\(label)\(elapsed) / \(view.goal) paused"
    default: return "\(label)\(elapsed) / \(view.goal)"
    }
  }
}
