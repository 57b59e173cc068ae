import Core

/// Open-Meteo's requests and replies.
///
/// A search gives a place's position, and one request with that gives the current conditions, the
/// hours and the days. It has no day and night halves, so those are worked out from the hours.
package enum OpenMeteo {
  // MARK: Requests

  private static let currentVariables: [String] = [
    "temperature_2m", "apparent_temperature", "is_day", "weather_code", "wind_speed_10m",
    "wind_direction_10m",
  ]
  private static let hourlyVariables: [String] = currentVariables + ["precipitation_probability"]
  private static let dailyVariables: [String] = [
    "weather_code", "temperature_2m_max", "temperature_2m_min", "apparent_temperature_max",
    "apparent_temperature_min", "precipitation_probability_max", "wind_speed_10m_max",
    "wind_direction_10m_dominant",
  ]

  package static func searchPath(_ name: String) -> String {
    "/v1/search?name=\(name.percentEncoded())&count=\(WeatherLimit.places)&language=en"
  }

  package static func forecastPath(_ place: Place, _ units: Units) -> String {
    var query = [
      "latitude=\(place.latitude.json)",
      "longitude=\(place.longitude.json)",
      "timezone=auto",
      "timeformat=unixtime",
      // The last night ends on the day after.
      "forecast_days=\(WeatherLimit.days + 1)",
      "current=" + currentVariables.joined(separator: ","),
      "hourly=" + hourlyVariables.joined(separator: ","),
      "daily=" + dailyVariables.joined(separator: ","),
    ]
    if units == .imperial {
      query += ["temperature_unit=fahrenheit", "wind_speed_unit=mph"]
    }
    return "/v1/forecast?" + query.joined(separator: "&")
  }

  // MARK: Replies

  package static func places(_ reply: JSON) throws -> [Place] {
    guard reply.object != nil else { throw reply.isNot("a list of places") }
    let matches = reply["results"].array ?? []
    return matches.prefix(WeatherLimit.places).compactMap(place)
  }

  package static func forecast(_ reply: JSON) throws -> (current: Conditions, days: [ForecastDay]) {
    let offset = offset(of: reply)
    let hours = Period.all(in: reply["hourly"], offset: offset)
    let days = Period.all(in: reply["daily"], offset: offset)
    guard !days.isEmpty else { throw Refusal.invalid("The reply holds no days.") }

    let forecastDays = days.prefix(WeatherLimit.days).map { day in
      forecastDay(day, hours: hours, offset: offset)
    }
    return (current(reply["current"]), forecastDays)
  }

  private static func place(_ match: JSON) -> Place? {
    guard let name = match["name"].label else { return nil }
    return Place(
      name: name,
      region: match["admin1"].label,
      country: match["country"].label,
      countryCode: match["country_code"].label,
      // A coordinate of exactly zero is left out of the reply.
      latitude: match["latitude"].measure ?? 0,
      longitude: match["longitude"].measure ?? 0)
  }

  /// One offset covers the whole reply, even across a clock change.
  private static func offset(of reply: JSON) -> Int {
    guard let offset = reply["utc_offset_seconds"].int, Zone.offsets.contains(offset) else {
      return 0
    }
    return offset
  }

  private static func current(_ now: JSON) -> Conditions {
    var conditions = Conditions(
      temperature: now["temperature_2m"].measure,
      feelsLike: now["apparent_temperature"].measure,
      windSpeed: now["wind_speed_10m"].measure,
      windDirection: compassPoint(now["wind_direction_10m"]))
    let isNight = now["is_day"].int == 0
    conditions.describe(wmoCode: now["weather_code"].weatherCode, isDay: !isNight)
    return conditions
  }

  private static func forecastDay(_ day: Period, hours: [Period], offset: Int) -> ForecastDay {
    let date = day.start.day
    let values = day.values

    // A day's night is the dark hours from its noon to the next one.
    let noon = LocalTime(day: date, time: LocalTime.noon).seconds
    let untilNextNoon = noon..<noon + Day.length
    let lightHours = hours.filter { hour in hour.start.day == date && hour.isDay }
    let darkHours = hours.filter { hour in untilNextNoon.contains(hour.start.seconds) && !hour.isDay
    }

    // What the hours do not say comes from the figures for the whole day.
    var daytime = summary(of: lightHours, isDay: true)
    daytime.rainChance = daytime.rainChance ?? values["precipitation_probability_max"].measure
    daytime.windSpeed = daytime.windSpeed ?? values["wind_speed_10m_max"].measure
    daytime.windDirection =
      daytime.windDirection ?? compassPoint(values["wind_direction_10m_dominant"])
    if daytime.icon == nil {
      daytime.describe(wmoCode: values["weather_code"].weatherCode, isDay: true)
    }

    return ForecastDay(
      date: date,
      epoch: day.start.seconds - offset,
      minimum: values["temperature_2m_min"].measure,
      maximum: values["temperature_2m_max"].measure,
      feelsLikeMinimum: values["apparent_temperature_min"].measure,
      feelsLikeMaximum: values["apparent_temperature_max"].measure,
      day: daytime,
      night: summary(of: darkHours, isDay: false))
  }

  /// A half has its warmest (by night, coldest) hour, its strongest wind and its worst weather.
  private static func summary(of hours: [Period], isDay: Bool) -> Conditions {
    func all(_ variable: String) -> [Double] {
      hours.compactMap { $0.values[variable].measure }
    }
    func extreme(_ variable: String) -> Double? {
      isDay ? all(variable).max() : all(variable).min()
    }
    /// An hour without a speed ranks below a calm one.
    func windRank(_ hour: Period) -> Double {
      hour.values["wind_speed_10m"].measure ?? -1
    }

    let windiest = hours.max { left, right in windRank(left) < windRank(right) }
    var conditions = Conditions(
      temperature: extreme("temperature_2m"),
      feelsLike: extreme("apparent_temperature"),
      windSpeed: all("wind_speed_10m").max(),
      windDirection: compassPoint(windiest?.values["wind_direction_10m"]),
      rainChance: all("precipitation_probability").max())
    // The higher a code is, the worse is the weather.
    let codes = hours.compactMap { $0.values["weather_code"].weatherCode }
    conditions.describe(wmoCode: codes.max(), isDay: isDay)
    return conditions
  }

  private static func compassPoint(_ direction: JSON?) -> String? {
    guard let degrees = direction?.measure else { return nil }
    let points = "N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW".words
    let degreesPerPoint = 360 / Double(points.count)
    let nearest = Int((degrees / degreesPerPoint).rounded())
    return points[nearest.flooredRemainder(by: points.count)]
  }
}
