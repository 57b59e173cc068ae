import Core
import Formats

extension VigilFeedback {
  /// One attempt each time: the state holds the time of the next, so backing off survives a restart.
  static let weather: Self = Self("weather") {
    $0.weatherJob.map { [$0] } ?? []
  } effect: { job, dependencies in
    _ = try await dependencies.sleepUntil(job.at)
    do {
      let service = WeatherService(
        job: job, services: await dependencies.services(), dependencies: dependencies)
      return dependencies.own(
        try await job.provider == .openMeteo ? service.openMeteo() : service.accuWeather())
    } catch {
      let failure = try ServiceFailure(error, in: "weather")
      return dependencies.own(job.failed(failure.description, isPermanent: failure.isPermanent))
    }
  }
}

private struct WeatherService {
  let job: WeatherJob
  let services: Services
  let dependencies: Dependencies

  func openMeteo() async throws -> Command {
    let key = services.weatherKey.map { "&apikey=" + $0.percentEncoded() } ?? ""
    var places = [job.place]
    if job.place.latitude == nil {
      let base = services.geocodingURL ?? "https://geocoding-api.open-meteo.com"
      places = try await get(base, OpenMeteo.searchPath(job.place.name), read: OpenMeteo.places)
    }
    let place = try chosen(places)
    let path = OpenMeteo.forecastPath(place, job.units) + (services.weatherURL == nil ? "" : key)
    let forecast = try await get(
      services.weatherURL ?? "https://api.open-meteo.com", path, read: OpenMeteo.forecast)
    return job.succeeded(
      place: place, alternatives: Array(places.dropFirst()), current: forecast.current,
      days: forecast.days)
  }

  func accuWeather() async throws -> Command {
    let key =
      try services.weatherKey
      ?! ServiceFailure("AccuWeather needs a key under [weather] in config.ini.", isPermanent: true)
    // The example file's address is Open-Meteo's, and must not be sent another provider's key.
    let base =
      services.weatherURL.flatMap { $0.contains("open-meteo.com") ? nil : $0 }
      ?? "https://dataservice.accuweather.com"
    let places =
      job.place.locationKey != nil
      ? [job.place]
      : try await get(base, AccuWeather.searchPath(job.place), key: key, read: AccuWeather.places)
    let place = try chosen(places)
    let location = place.locationKey ?? ""
    let current = try await get(base, AccuWeather.currentPath(location), key: key) {
      try AccuWeather.current($0, job.units)
    }
    let days = try await get(
      base, AccuWeather.forecastPath(location, job.units), key: key, read: AccuWeather.days)
    return job.succeeded(
      place: place, alternatives: Array(places.dropFirst()), current: current, days: days)
  }

  private func chosen(_ places: [Place]) throws -> Place {
    try places.first
      ?! ServiceFailure(
        "No place called \(job.place.name.quoted) was found. Try another spelling, or latitude and longitude.",
        isPermanent: true)
  }

  private func get<Value>(
    _ base: String, _ path: String, key: String? = nil, read: (JSON) throws -> Value
  ) async throws
    -> Value
  {
    let request = HTTP.Request(
      url: base.withoutTrailingSlash + path, headers: ["Accept: application/json"], bearer: key)
    var response = try await dependencies.fetch(request)
    // Neither provider refuses with a web page, so that is a network's login page, which will pass.
    if response.isWebPage, (401...403).contains(response.status) { response.status = 200 }
    let body = try response.checked(request).body
    do {
      return try read(JSON(parsing: body[...], valueLimit: 100_000))
    } catch {
      // What a server sent is not repeated, as it can echo the key.
      let reason =
        Refusal(error).code == .badRequest ? "is not valid JSON" : "is not a weather report"
      throw ServiceFailure("The reply from \(request.host) \(reason).", isPermanent: false)
    }
  }
}
