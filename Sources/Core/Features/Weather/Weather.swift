/// The last good reading, and what is to be fetched next.
package struct Weather: Record, Fielded {
  package enum Status: String, Coded, CaseIterable {
    case unset
    case loading
    case ready
    case failed
  }

  package static let kind: String = "weather"
  package static let layout: Layout = .single
  package static let blank: Weather = Weather()
  package static let defaults: [Weather] = [blank]
  package static let fields: [Field<Weather>] = [
    Field("status", \.status), Field("error", \.error, sparse: true),
    Field("asked", \.asked, sparse: true),
    Field("place", \.place, sparse: true), Field("alternatives", \.alternatives, sparse: true),
    Field("updated", \.updated, sparse: true), Field("provider", \.provider, sparse: true),
    Field("units", \.units, sparse: true),
    Field("current", \.current, sparse: true), Field("days", \.days, sparse: true),
    Field("nextRefresh", \.nextRefresh, sparse: true), Field("failures", \.failures, sparse: true),
  ]

  package var key: String { "" }
  package var status: Status = .unset
  package var error: String?
  /// A place that the user named and that has no reading yet.
  package var asked: Place?
  package var place: Place?
  /// Other places with the name that was asked for.
  package var alternatives: [Place] = []
  package var updated: Instant?
  package var provider: Provider?
  package var units: Units?
  package var current: Conditions?
  package var days: [ForecastDay] = []
  var nextRefresh: Instant?
  var failures: Int = 0

  /// Undo never winds a reading back, but it does undo a wipe.
  package static func restoring(_ before: Weather?, after: Weather?, current: Weather?) -> Weather?
  {
    current?.status == .unset || before?.status == .unset ? before : current
  }

  package static func merge(
    _ records: [Weather], into state: inout State, report: inout MergeReport
  ) {
    if state.weather.status == .unset, let weather = records.first { state.put(weather) }
  }
}

/// A fetch that the state calls for. Any difference makes it another one, which cancels the first.
package struct WeatherJob: Hashable, Sendable {
  package let place: Place
  package let provider: Provider
  package let units: Units
  /// The time to wait for.
  package let at: Instant
  fileprivate let serial: Int

  package func succeeded(
    place: Place, alternatives: [Place], current: Conditions, days: [ForecastDay]
  ) -> Command {
    let weather = Weather(
      status: .ready, place: place, alternatives: alternatives, provider: provider, units: units,
      current: current,
      days: days)
    return Command("weather.updated", ["weather": weather.json])
  }

  package func failed(_ reason: String, isPermanent: Bool) -> Command {
    Command("weather.failed", ["error": reason.json, "permanent": isPermanent.json])
  }
}

extension State {
  package var weather: Weather { records(Weather.self)[""] ?? .blank }

  package var weatherJob: WeatherJob? {
    let weather = weather
    guard let place = weather.asked ?? weather.place, let at = weather.nextRefresh else {
      return nil
    }
    return WeatherJob(
      place: place, provider: preferences.provider, units: preferences.units,
      at: weather.status == .loading ? Instant(seconds: 0) : at, serial: weather.failures)
  }

  fileprivate mutating func fetchWeather(for asked: Place?) {
    var weather = weather
    guard weather.status != .loading || asked != nil && asked != weather.asked else { return }
    (weather.status, weather.asked, weather.error, weather.nextRefresh, weather.failures) = (
      .loading, asked ?? weather.asked, nil, now, 0
    )
    put(weather)
  }
}

extension Domain {
  private static let placeName: Parameter<String> = .name(
    "name", "A town or postcode. Add a comma and its country or state to narrow it.")
  private static let latitude: Parameter<Double> = degrees(
    "latitude", upTo: 90, "Degrees north, with longitude.")
  private static let longitude: Parameter<Double> = degrees(
    "longitude", upTo: 180, "Degrees east, with latitude.")
  private static let reading: Parameter<Weather> = Parameter("weather")

  static let weather: Domain = Domain(
    types: [Weather.self],
    actions: [
      Definition(
        "weather.place", "Sets where the weather is for, by name or by coordinates.",
        [placeName, latitude, longitude],
        role: .effect
      ) { state, arguments in
        let (name, north, east) = try (
          arguments[placeName], arguments[latitude], arguments[longitude]
        )
        guard (north == nil) == (east == nil), name != nil || north != nil else {
          throw Refusal.invalid("weather.place needs a name, or both latitude and longitude.")
        }
        state.fetchWeather(
          for: Place(name: name ?? "\(north.json), \(east.json)", latitude: north, longitude: east))
        state.raise("weather.place")
        return state.weather.json
      } sentence: { reply, _ in
        "Looking up \((reply["result"]["asked"]["name"].string ?? "").quoted). \"ctl weather\" shows the place that was chosen, and any others."
      },
      Definition("weather.refresh", "Fetches the weather now.", role: .effect) { state, _ in
        guard state.weather.asked ?? state.weather.place != nil else {
          throw Refusal(.notConfigured, "No place is set. Use weather.place with a name first.")
        }
        state.fetchWeather(for: nil)
        state.raise("weather.refresh")
        return state.weather.json
      } sentence: { _, _ in
        "Refreshing. \"ctl weather\" shows the result."
      },
      .own("weather.updated", [reading]) { state, arguments in
        var weather = try arguments.require(reading)
        if state.weather.asked == nil { weather.alternatives = state.weather.alternatives }
        let wait = state.stamp.jittered(state.preferences.provider.interval)
        (weather.updated, weather.nextRefresh) = (state.now, state.now + wait)
        state.put(weather)
        state.raise("weather.updated")
      },
      .own("weather.failed", [Parameter.error, permanent]) { state, arguments in
        var weather = state.weather
        (weather.status, weather.error, weather.failures) = (
          .failed, try arguments.require(.error), weather.failures + 1
        )
        let wait = state.stamp.jittered(min(30 << min(max(weather.failures - 1, 0), 7), 3600))
        weather.nextRefresh = state.now + wait
        if try arguments[permanent] == true {
          // A name that finds nothing must not end the refreshes of the place before it.
          let fallsBack = weather.asked != nil && weather.place != nil
          weather.nextRefresh = fallsBack ? state.now + state.preferences.provider.interval : nil
          if fallsBack { weather.asked = nil }
        }
        state.put(weather)
        state.raise("weather.failed")
      },
    ],
    events: ["weather.updated", "weather.failed"],
    configure: { state in
      let (weather, wanted) = (state.weather, state.preferences)
      let isOutdated =
        weather.status == .ready
        && (weather.units != wanted.units || weather.provider != wanted.provider)
      if isOutdated || weather.status == .failed { state.fetchWeather(for: nil) }
    })

  private static func degrees(_ name: String, upTo limit: Int, _ help: String) -> Parameter<Double>
  {
    Parameter(
      name, .number, help,
      schema: ["type": "number", "minimum": (-limit).json, "maximum": limit.json]
    ) {
      json in
      try json.double.flatMap { abs($0) <= Double(limit) ? $0 : nil }
        ?! json.isNot("degrees from -\(limit) to \(limit)")
    }
  }
}
