/// The weather at one place, refreshed from a provider.
enum WeatherFeature: StoreFeature {
  static let kinds: [any Record.Type] = [Weather.self]
  static var actions: [Definition] { [setPlace, refresh] }
  static var settings: [Setting] { WeatherPreferences.settings }
  static let phrases: KeyValuePairs<String, String> = [
    "weather.place": "set the weather's place",
    "weather.refresh": "began to fetch the weather",
    "weather.updated": "fetched the weather",
    "weather.failed": "could not fetch the weather",
  ]

  /// Fetches again for other units or another provider, and after a failure that may now be cured.
  static func preferencesDidChange(in transaction: inout Transaction) {
    let weather = transaction.state.weather
    let wanted = transaction.preferences.weather
    let isAsWanted = weather.units == wanted.units && weather.provider == wanted.provider
    let isOutdated = weather.status == .ready && !isAsWanted
    if isOutdated || weather.status == .failed { transaction.fetchWeather() }
  }

  private static let name: Parameter<String> = .name(
    "name", help: "A town or postcode. Add a comma and its country or state to narrow it.")
  private static let latitude: Parameter<Double> = degrees(
    "latitude", upTo: 90, help: "Degrees north, with longitude.")
  private static let longitude: Parameter<Double> = degrees(
    "longitude", upTo: 180, help: "Degrees east, with latitude.")

  private static let setPlace: Definition = Definition(
    "weather.place", summary: "Sets where the weather is for, by name or by coordinates.",
    parameters: [name, latitude, longitude]
  ) { arguments in
    WeatherAction.setPlace(try place(in: arguments))
  } sentence: { reply, _ in
    let name = reply["result"]["asked"]["name"].string ?? ""
    return "Looking up \(name.quoted)."
  }
  .suggesting(.get("/weather", "shows the place that was chosen, and any others"))

  private static let refresh: Definition = Definition(
    "weather.refresh", summary: "Fetches the weather now."
  ) { _ in
    WeatherAction.refresh
  } sentence: { _, _ in
    "Refreshing."
  }
  .suggesting(.get("/weather", "shows the result"))
  .ifUnchanged { _, _ in "Nothing changed: the weather is already being fetched." }

  private static func place(in arguments: Arguments) throws -> Place {
    switch try (arguments[name], arguments[latitude], arguments[longitude]) {
    case (let name?, nil, nil):
      return Place(name: name)
    case (let name, let north?, let east?):
      return Place(name: name ?? "\(north.json), \(east.json)", latitude: north, longitude: east)
    default:
      throw Refusal.invalid("weather.place needs a name, or both latitude and longitude.")
    }
  }

  private static func degrees(_ name: String, upTo limit: Int, help: String) -> Parameter<Double> {
    let schema: JSON = ["type": "number", "minimum": (-limit).json, "maximum": limit.json]
    return Parameter(name, .number, help: help, schema: schema) { json in
      guard let degrees = json.double, abs(degrees) <= Double(limit) else {
        throw json.isNot("degrees from -\(limit) to \(limit)")
      }
      return degrees
    }
  }
}

extension Event.Name {
  static let weatherPlace: Self = Self(rawValue: "weather.place")
  static let weatherRefresh: Self = Self(rawValue: "weather.refresh")
  static let weatherUpdated: Self = Self(rawValue: "weather.updated")
  static let weatherFailed: Self = Self(rawValue: "weather.failed")
}

extension WeatherFeature {
  static let events = [
    EventDefinition(.weatherPlace, when: "the place is set or cleared"),
    EventDefinition(.weatherRefresh, when: "a refresh is asked for"),
    EventDefinition(.weatherUpdated, when: "a forecast has arrived", about: Weather.self),
    EventDefinition(.weatherFailed, when: "a refresh has failed", about: Weather.self),
  ]
}
