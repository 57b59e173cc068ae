import Core
import Formats

extension VigilFeedback {
  /// One attempt each time. The time of the next is in the state, so it survives a restart.
  static let weather: Self = Self(.weather) { state in
    state.weatherJob
  } effect: { job, dependencies in
    _ = try await dependencies.sleepUntil(job.at)
    let service = await dependencies.services().weather
    let fetcher = WeatherFetcher(job: job, service: service, fetch: dependencies.fetch)
    do {
      switch job.provider {
      case .openMeteo: return dependencies.stamped(try await fetcher.fromOpenMeteo())
      case .accuWeather: return dependencies.stamped(try await fetcher.fromAccuWeather())
      }
    } catch {
      let failure = try ServiceFailure(logging: error, as: .weather)
      return dependencies.stamped(
        WeatherAnswer.failed(reason: failure.description, isPermanent: failure.isPermanent))
    }
  }
}

/// Makes the requests for one job. The Formats module knows their paths and reads their replies.
private struct WeatherFetcher {
  /// JSON values in one reply, which is far more than any forecast has.
  private static let valueLimit: Int = 100_000

  let job: WeatherJob
  let service: WeatherService
  let fetch: HTTP.Fetch

  func fromOpenMeteo() async throws -> WeatherAnswer {
    var places = [job.place]
    if job.place.latitude == nil {
      let geocoder = service.geocodingURL ?? WeatherService.openMeteoGeocodingURL
      places = try await get(geocoder, OpenMeteo.searchPath(job.place.name), read: OpenMeteo.places)
    }
    let place = try first(of: places)

    let path = OpenMeteo.forecastPath(place, job.units)
    // Only the paid service takes a key, and that has an address of its own.
    let paidKey = service.url == nil ? nil : service.key
    let secret = paidKey.map { Credential.Secret.key(parameter: "apikey", $0) }
    let base = service.url ?? WeatherService.openMeteoURL
    let forecast = try await get(base, path, secret: secret, read: OpenMeteo.forecast)
    return job.succeeded(
      place: place, alternatives: Array(places.dropFirst()), current: forecast.current,
      days: forecast.days)
  }

  func fromAccuWeather() async throws -> WeatherAnswer {
    guard let key = service.key else {
      throw ServiceFailure.permanent("AccuWeather needs a key under [weather] in config.ini.")
    }
    var base = WeatherService.accuWeatherURL
    // The example file's address is Open-Meteo's, which must not be sent another provider's key.
    if let url = service.url, !url.contains("open-meteo.com") { base = url }

    var places = [job.place]
    if job.place.locationKey == nil {
      let path = AccuWeather.searchPath(job.place)
      places = try await get(base, path, secret: .token(key), read: AccuWeather.places)
    }
    let place = try first(of: places)
    let location = place.locationKey ?? ""

    let current = try await get(base, AccuWeather.currentPath(location), secret: .token(key)) {
      reply in
      try AccuWeather.current(reply, job.units)
    }
    let forecastPath = AccuWeather.forecastPath(location, job.units)
    let days = try await get(base, forecastPath, secret: .token(key), read: AccuWeather.days)
    return job.succeeded(
      place: place, alternatives: Array(places.dropFirst()), current: current, days: days)
  }

  private func first(of places: [Place]) throws -> Place {
    guard let place = places.first else {
      throw ServiceFailure.permanent(
        """
        No place called \(job.place.name.quoted) was found. \
        Try another spelling, or latitude and longitude.
        """)
    }
    return place
  }

  private func get<Value>(
    _ base: String, _ path: String, secret: Credential.Secret? = nil, read: (JSON) throws -> Value
  ) async throws -> Value {
    var request = HTTP.Request(.get, base.withoutTrailingSlash + path)
    request.headers = ["Accept: application/json"]
    request.credential = secret.map { Credential(section: .weather, secret: $0) }
    // The store spaces the weather's tries itself.
    request.retriesRefusedLogin = true
    let response = try await fetch(request)
    // Neither provider refuses with a web page. That is a network's login page, which will pass.
    if response.isWebPage, [.unauthorized, .paymentRequired, .forbidden].contains(response.status) {
      throw ServiceFailure.webPage(from: request)
    }
    try response.check(for: request)

    do {
      return try read(JSON(parsing: response.body[...], valueLimit: Self.valueLimit))
    } catch {
      // What a server sent is not repeated, as it can echo the key.
      let isNotJSON = Refusal(error).code == .badRequest
      let fault = isNotJSON ? "is not valid JSON" : "is not a weather report"
      throw ServiceFailure.passing("The reply from \(request.host) \(fault).")
    }
  }
}
