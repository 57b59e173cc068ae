import Core

/// AccuWeather's requests and replies.
///
/// A search gives a place's location key. With that, one request gives the current conditions and
/// another the days. A value that a reply lacks is left out.
package enum AccuWeather {
  // MARK: Requests

  /// Searches by position if the place has one, and otherwise by name.
  package static func searchPath(_ place: Place) -> String {
    guard place.latitude != nil else {
      return "/locations/v1/cities/search?q=\(place.name.percentEncoded())"
    }
    let position = "\(place.latitude.json),\(place.longitude.json)"
    return "/locations/v1/cities/geoposition/search?q=\(position)"
  }

  package static func currentPath(_ key: String) -> String {
    "/currentconditions/v1/\(key.percentEncoded())?details=true"
  }

  package static func forecastPath(_ key: String, _ units: Units) -> String {
    "/forecasts/v1/daily/5day/\(key.percentEncoded())?details=true&metric=\(units == .metric)"
  }

  // MARK: Replies

  /// A search by name gives a list, and one by position a single place.
  package static func places(_ reply: JSON) -> [Place] {
    let matches = reply.array ?? [reply]
    return matches.prefix(WeatherLimit.places).compactMap(place)
  }

  /// The reply has every value in both systems of units.
  package static func current(_ reply: JSON, _ units: Units) throws -> Conditions {
    let now = reply.array?.first ?? reply
    guard now["Temperature"].object != nil || now["WeatherText"].string != nil else {
      throw Refusal.invalid("The reply holds no current conditions.")
    }
    let system = units == .metric ? "Metric" : "Imperial"
    let icon = now["WeatherIcon"].weatherCode
    return Conditions(
      temperature: now["Temperature"][system]["Value"].measure,
      feelsLike: now["RealFeelTemperature"][system]["Value"].measure,
      windSpeed: now["Wind"]["Speed"][system]["Value"].measure,
      windDirection: now["Wind"]["Direction"]["English"].label,
      phrase: now["WeatherText"].label,
      icon: icon,
      symbol: icon.flatMap(sky)?.symbol)
  }

  package static func days(_ reply: JSON) throws -> [ForecastDay] {
    guard let days = reply["DailyForecasts"].array, !days.isEmpty else {
      throw Refusal.invalid("The reply holds no days.")
    }
    return try days.prefix(WeatherLimit.days).map(forecastDay)
  }

  private static func place(_ match: JSON) -> Place? {
    guard let key = match["Key"].label, let name = match["LocalizedName"].label else { return nil }
    return Place(
      name: name,
      region: match["AdministrativeArea"]["LocalizedName"].label,
      country: match["Country"]["LocalizedName"].label,
      countryCode: match["Country"]["ID"].label,
      latitude: match["GeoPosition"]["Latitude"].measure,
      longitude: match["GeoPosition"]["Longitude"].measure,
      locationKey: key)
  }

  /// The day gets the highest temperatures, and the night the lowest.
  private static func forecastDay(_ day: JSON) throws -> ForecastDay {
    let date = try String(json: day["Date"]).prefix("yyyy-mm-dd".count)
    let minimum = day["Temperature"]["Minimum"]["Value"].measure
    let maximum = day["Temperature"]["Maximum"]["Value"].measure
    let feelsLikeMinimum = day["RealFeelTemperature"]["Minimum"]["Value"].measure
    let feelsLikeMaximum = day["RealFeelTemperature"]["Maximum"]["Value"].measure
    return ForecastDay(
      date: try Day(String(date)),
      epoch: try Int?(json: day["EpochDate"]),
      minimum: minimum,
      maximum: maximum,
      feelsLikeMinimum: feelsLikeMinimum,
      feelsLikeMaximum: feelsLikeMaximum,
      day: conditions(day["Day"], temperature: maximum, feelsLike: feelsLikeMaximum),
      night: conditions(day["Night"], temperature: minimum, feelsLike: feelsLikeMinimum))
  }

  private static func conditions(
    _ half: JSON, temperature: Double?, feelsLike: Double?
  ) -> Conditions {
    let icon = half["Icon"].weatherCode
    return Conditions(
      temperature: temperature,
      feelsLike: feelsLike,
      windSpeed: half["Wind"]["Speed"]["Value"].measure,
      windDirection: half["Wind"]["Direction"]["English"].label,
      rainChance: half["PrecipitationProbability"].measure,
      phrase: half["LongPhrase"].label ?? half["IconPhrase"].label,
      icon: icon,
      symbol: icon.flatMap(sky)?.symbol)
  }

  /// What each of AccuWeather's numbered icons shows.
  private static func sky(icon: Int) -> Sky? {
    switch icon {
    case 1, 2, 30: .sun
    case 3, 4, 35, 36: .partlyCloudy
    case 5, 11, 37: .fog
    case 6...8, 38: .cloudy
    case 12...14, 18, 26, 39, 40: .rain
    case 15...17, 41, 42: .thunder
    case 19...25, 29, 31, 43, 44: .snow
    case 32: .wind
    case 33, 34: .moon
    default: nil
    }
  }
}
