import Client
import Core

/// What a bar is about: how to fetch it, and how it looks at any time after that.
struct BarTopic {
  typealias View = (Wording) -> BarContent

  enum Kind: String, CaseIterable {
    case timer
    case todos
    case weather

    var placeholders: KeyValuePairs<String, String> {
      switch self {
      case .timer: TimerStatus.placeholders
      case .todos: ["count": "how many are open", "next": "the most urgent one's text"]
      case .weather:
        [
          "temperature": "with its unit", "feels_like": "the same as it feels", "icon": "a symbol",
          "phrase": "the sky in words", "wind": "direction and speed", "place": "its name",
        ]
      }
    }

    /// The timer also follows the history, for the time since the last fast.
    var pointer: String { self == .timer ? "" : "/" + rawValue }
  }

  private static let patience: Int = 1500

  let kind: Kind
  let timer: String
  let template: Template?

  static func offline(_ error: any Error) -> View {
    { _ in
      BarContent(
        text: "vigil offline",
        tooltip: [
          error is Unreachable ? "The daemon is not running. \"ctl doctor\" says why." : "\(error)"
        ],
        mood: "offline")
    }
  }

  func fetch() throws -> View {
    let connection = try Connection()
    switch kind {
    case .timer:
      let status = try connection.status(of: timer, patience: Self.patience)
      return { view(status, $0) }
    case .todos:
      let count = try Int(json: connection.query("todo.counts", patience: Self.patience)["open"])
      let items = try [Item](
        json: connection.query("todos", ["filter": "active", "limit": 10], patience: Self.patience))
      return { view(items, count: count, $0) }
    case .weather:
      let weather = try Weather(
        json: connection.request(["get": "/weather"], patience: Self.patience)["value"])
      return { view(weather, $0) }
    }
  }

  /// A left click starts and a right click finishes, so that a stray click never ends a fast.
  func command(forButton button: Int?) -> Command? {
    switch button {
    case 1 where kind == .timer: Command("start", ["timer": timer.json])
    case 3 where kind == .timer: Command("finish", ["timer": timer.json, "offerUndo": true])
    default: nil
    }
  }

  private func view(_ status: TimerStatus, _ wording: Wording) -> BarContent {
    func value(_ placeholder: String) -> String { status.value(of: placeholder, wording) }
    let mood = status.mood(at: wording.now)
    let elapsed = value(status.showsSeconds && !status.timer.isFast ? "elapsed_seconds" : "elapsed")
    var parts: [String?] =
      switch mood {
      case "idle": [status.lastEnd == nil ? "\(value("timer")) idle" : nil]
      case "finished": ["\(elapsed) done"]
      default:
        [
          "\(elapsed) / \(value("goal"))"
            + (mood == "reached" ? " ✓" : mood == "paused" ? " paused" : "")
        ]
      }
    if !status.timer.isFast, mood != "idle" {
      parts[0] = parts[0].map { "\(value("timer")) \($0)" }
    }
    parts.append(status.lastEnd.map { _ in "\(value("since")) since fast" })
    parts.append(status.windowEnd.flatMap { $0 > wording.now ? "window \(value("window"))" : nil })
    return BarContent(
      text: template?.fill(value) ?? parts.compactMap { $0 }.joined(separator: " · "),
      tooltip: ["\(status.title): \(mood)"]
        + status.facts(wording, withSeconds: false).map { $0.words.joined(separator: " ") },
      percentage: status.percent(at: wording.now), mood: mood)
  }

  private func view(_ items: [Item], count: Int, _ wording: Wording) -> BarContent {
    let next = items.first?.text ?? ""
    let list = items.map { item in
      "#\(item.number) \(item.text.shortened(to: 80))"
        + (item.dueText(wording).map { " (\(item.isOverdue(wording) ? "overdue: " : "")\($0))" }
          ?? "")
    }
    return BarContent(
      text: template?.fill { $0 == "count" ? String(count) : next } ?? count.counted("to-do")
        + (count == 0 ? "" : ": " + next.shortened(to: 40)),
      tooltip: count == 0
        ? ["Nothing to do"]
        : list + (count > items.count ? ["and \(count - items.count) more"] : []),
      mood: count == 0 ? "idle" : items.contains { $0.isOverdue(wording) } ? "overdue" : "running")
  }

  private func view(_ weather: Weather, _ wording: Wording) -> BarContent {
    guard let now = weather.current else {
      return BarContent(
        text: "no weather",
        tooltip: [weather.error ?? "Set a place, as in \"ctl weather Berlin\"."], mood: "idle")
    }
    let values = [
      "temperature": weather.degrees(now.temperature), "feels_like": weather.degrees(now.feelsLike),
      "icon": now.symbol,
      "phrase": now.phrase,
      "wind": weather.wind(now), "place": weather.place?.name,
    ]
    let hours = weather.age(wording) / 3600
    let text = [now.symbol, weather.degrees(now.temperature), hours >= 2 ? "(\(hours)h ago)" : nil]
      .compactMap { $0 }
      .joined(separator: " ")
    let days = weather.days.map {
      "\($0.date.weekdayName) \(weather.range($0.minimum, $0.maximum)) \($0.day.words)"
    }
    return BarContent(
      text: template?.fill { values[$0].flatMap { $0 } ?? "–" } ?? text,
      tooltip: weather.heading(wording, showsAge: false) + days + [
        weather.provider?.attribution ?? ""
      ],
      mood: hours >= 2 || weather.error != nil ? "stale" : "running")
  }
}
