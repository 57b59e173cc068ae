import Client
import Core

/// A bar that shows the weather now, with the forecast as its tooltip.
struct WeatherTopic: BarTopic {
  static let name: String = "weather"
  static let pointer: String = "/weather"
  static let placeholders: KeyValuePairs<String, String> = [
    "temperature": "with its unit",
    "feels_like": "the same as it feels",
    "icon": "a symbol",
    "phrase": "the sky in words",
    "wind": "direction and speed",
    "place": "its name",
  ]

  let options: BarOptions

  func fetch(from connection: Connection, timeout: Duration) throws -> BarView {
    let json = try connection.value(for: Requests.get(Self.pointer), timeout: timeout)
    let weather = try Weather(json: json)
    return { wording in content(WeatherView(weather: weather, wording: wording)) }
  }

  private func content(_ view: WeatherView) -> BarContent {
    guard let now = view.weather.current else {
      let advice = view.weather.error ?? "Set a place, as in \"ctl weather Berlin\"."
      return BarContent(text: "no weather", tooltip: [advice], mood: .idle)
    }
    var words: [String] = []
    if let symbol = now.symbol { words.append(symbol) }
    words.append(view.temperature(now.temperature))
    if let age = view.ageIfOld { words.append("(\(age))") }
    let filled = options.template?.fill { placeholder in
      Self.value(of: placeholder, now: now, view: view) ?? WeatherView.missing
    }

    let isStale = view.ageIfOld != nil || view.weather.error != nil
    return BarContent(
      text: filled ?? words.joined(separator: " "), tooltip: Self.tooltip(view),
      mood: isStale ? .stale : .running)
  }

  private static func value(of placeholder: String, now: Conditions, view: WeatherView) -> String? {
    switch placeholder {
    case "temperature": view.temperature(now.temperature)
    case "feels_like": view.temperature(now.feelsLike)
    case "icon": now.symbol
    case "phrase": now.phrase
    case "wind": view.wind(now)
    case "place": view.weather.place?.name
    default: nil
    }
  }

  private static func tooltip(_ view: WeatherView) -> [String] {
    // With the age in it, the line would change and wake the bar every minute.
    var lines = view.heading(showsAge: false)
    for day in view.weather.days {
      let range = view.range(from: day.minimum, to: day.maximum)
      lines.append("\(day.date.weekdayName) \(range) \(view.sky(day.day))")
    }
    lines.append(view.attribution)
    return lines
  }
}
