import Core

/// AccuWeather's requests and replies.
package enum AccuWeather {
  package static func searchPath(_ place: Place) -> String {
    guard place.latitude != nil else {
      return "/locations/v1/cities/search?q=\(place.name.percentEncoded())"
    }
    return
      "/locations/v1/cities/geoposition/search?q=\(place.latitude.json),\(place.longitude.json)"
  }

  package static func currentPath(_ key: String) -> String {
    "/currentconditions/v1/\(key.percentEncoded())?details=true"
  }

  package static func forecastPath(_ key: String, _ units: Units) -> String {
    "/forecasts/v1/daily/5day/\(key.percentEncoded())?details=true&metric=\(units == .metric)"
  }

  /// A search by name gives a list, and one by position a single place.
  package static func places(_ reply: JSON) -> [Place] {
    (reply.array ?? [reply]).prefix(10).compactMap { item in
      guard let key = item["Key"].label, let name = item["LocalizedName"].label else { return nil }
      return Place(
        name: name, region: item["AdministrativeArea"]["LocalizedName"].label,
        country: item["Country"]["LocalizedName"].label,
        countryCode: item["Country"]["ID"].label, latitude: item["GeoPosition"]["Latitude"].measure,
        longitude: item["GeoPosition"]["Longitude"].measure, locationKey: key)
    }
  }

  package static func current(_ reply: JSON, _ units: Units) throws -> Conditions {
    let (now, system) = (reply.array?.first ?? reply, units == .metric ? "Metric" : "Imperial")
    guard now["Temperature"].object != nil || now["WeatherText"].string != nil else {
      throw Refusal.invalid("The reply holds no current conditions.")
    }
    let icon = now["WeatherIcon"].measure.map { Int($0) }
    return Conditions(
      temperature: now["Temperature"][system]["Value"].measure,
      feelsLike: now["RealFeelTemperature"][system]["Value"].measure,
      windSpeed: now["Wind"]["Speed"][system]["Value"].measure,
      windDirection: now["Wind"]["Direction"]["English"].label,
      phrase: now["WeatherText"].label, icon: icon, symbol: symbol(icon))
  }

  package static func days(_ reply: JSON) throws -> [ForecastDay] {
    guard let days = reply["DailyForecasts"].array, !days.isEmpty else {
      throw Refusal.invalid("The reply holds no days.")
    }
    return try days.prefix(5).map { day in
      let (range, feel) = (day["Temperature"], day["RealFeelTemperature"])
      return ForecastDay(
        date: try Day(String(String(json: day["Date"]).prefix(10))),
        epoch: try Int?(json: day["EpochDate"]),
        minimum: range["Minimum"]["Value"].measure, maximum: range["Maximum"]["Value"].measure,
        feelsLikeMinimum: feel["Minimum"]["Value"].measure,
        feelsLikeMaximum: feel["Maximum"]["Value"].measure,
        day: half(day["Day"], range["Maximum"], feel["Maximum"]),
        night: half(day["Night"], range["Minimum"], feel["Minimum"]))
    }
  }

  private static func half(_ half: JSON, _ temperature: JSON, _ feel: JSON) -> Conditions {
    let icon = half["Icon"].measure.map { Int($0) }
    return Conditions(
      temperature: temperature["Value"].measure, feelsLike: feel["Value"].measure,
      windSpeed: half["Wind"]["Speed"]["Value"].measure,
      windDirection: half["Wind"]["Direction"]["English"].label,
      rainChance: half["PrecipitationProbability"].measure,
      phrase: half["LongPhrase"].label ?? half["IconPhrase"].label, icon: icon, symbol: symbol(icon)
    )
  }

  private static func symbol(_ icon: Int?) -> String? {
    switch icon ?? 0 {
    case 1, 2, 30: "🌞"
    case 3, 4, 35, 36: "⛅"
    case 5, 11, 37: "🌁"
    case 6...8, 38: "☁️"
    case 12...14, 18, 26, 39, 40: "☔"
    case 15...17, 41, 42: "⚡"
    case 19...25, 29, 31, 43, 44: "⛄"
    case 32: "💨"
    case 33, 34: "🌙"
    default: nil
    }
  }
}
