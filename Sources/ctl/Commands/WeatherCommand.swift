import Client
import Core
import Posix

struct WeatherCommand: Subcommand {
  private static let refreshOption: Option = Option("refresh", help: "Fetches the weather first.")

  /// How long to wait for a fetch that the user asked for.
  private static let fetchTimeout: Duration = .seconds(Length.minute)
  /// How long to wait for one that happens to be under way.
  private static let glanceTimeout: Duration = .seconds(2)

  /// Nobody means these as places. A place that has such a name is written with a capital.
  private static let showWords: Set<String> = ["now", "today", "tomorrow", "forecast", "show"]
  private static let refreshWords: Set<String> = ["refresh", "update"]

  static let name: String = "weather"
  static let operands: Operands = .many("[PLACE …]")
  static let options: [Option] = [refreshOption, .json]
  static let summary: String = "Shows the weather now and for five days, or sets the place."
  static let details: String = "After a failed refresh it shows the last reading with its age."
  static let examples: [String] = [
    "ctl weather Berlin",
    "ctl weather 'Springfield, Oregon'",
    "ctl weather --json | jq .current.temperature",
  ]

  private let newPlace: String?
  private let refreshes: Bool
  private let printsJSON: Bool

  init(_ arguments: Arguments) {
    let text = arguments.operands.joined(separator: " ")
    let asksForRefresh = Self.refreshWords.contains(text)
    newPlace = asksForRefresh || Self.showWords.contains(text) ? nil : text.nonEmpty
    refreshes = asksForRefresh || arguments.has(Self.refreshOption)
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    let json = try fetch()
    let weather = try Weather(json: json)
    // The last reading is of no use to somebody who asked for another place.
    let isNewPlaceRefused = newPlace != nil && weather.error != nil
    guard weather.updated != nil, !isNewPlaceRefused else {
      throw SystemError(message: Self.reasonForNoReading(weather))
    }

    let view = WeatherView(weather: weather, wording: try Connection().wording())
    guard !printsJSON else {
      let attribution = weather.provider?.attribution.json
      return try Terminal.print(json.with("age", view.age.json).with("attribution", attribution))
    }
    let parts = [
      view.heading(showsAge: true),
      view.forecast,
      view.alternatives,
      [view.attribution.styled(.dim)],
    ]
    let lines = parts.filter { !$0.isEmpty }.joined(separator: [""])
    try Terminal.print(Array(lines))
  }

  private func fetch() throws -> JSON {
    let connection = try Connection()
    var timeout = Self.fetchTimeout
    if let newPlace {
      try connection.perform(.setWeatherPlace(newPlace))
    } else if refreshes {
      try connection.perform(.refreshWeather)
    } else {
      timeout = Self.glanceTimeout
    }
    let busy: [Weather.Status] = [.loading]
    return try connection.value(at: "/weather", onceNoLonger: busy, timeout: timeout)
  }

  private static func reasonForNoReading(_ weather: Weather) -> String {
    if let error = weather.error {
      return weather.willTryAgain ? "\(error) The place is kept, and Vigil keeps trying." : error
    }
    if weather.status == .loading {
      return "The weather is still being fetched. Try again in a moment."
    }
    return "No place is set. Set one, as in \"ctl weather Berlin\"."
  }
}
