import Core

/// Open-Meteo's requests and replies.
package enum OpenMeteo {
  package static func searchPath(_ name: String) -> String {
    "/v1/search?name=\(name.percentEncoded())&count=10&language=en"
  }

  /// Asks for six days, because the fifth night ends on the sixth.
  package static func forecastPath(_ place: Place, _ units: Units) -> String {
    let both =
      "temperature_2m,apparent_temperature,is_day,weather_code,wind_speed_10m,wind_direction_10m"
    return "/v1/forecast?latitude=\(place.latitude.json)&longitude=\(place.longitude.json)"
      + "&timezone=auto&timeformat=unixtime&forecast_days=6&current=\(both)&hourly=\(both),precipitation_probability"
      + "&daily=weather_code,temperature_2m_max,temperature_2m_min,apparent_temperature_max,apparent_temperature_min,"
      + "precipitation_probability_max,wind_speed_10m_max,wind_direction_10m_dominant"
      + (units == .imperial ? "&temperature_unit=fahrenheit&wind_speed_unit=mph" : "")
  }

  /// A coordinate of exactly zero is left out of the reply.
  package static func places(_ reply: JSON) throws -> [Place] {
    guard reply.object != nil else { throw reply.isNot("a list of places") }
    return (reply["results"].array ?? []).prefix(10).compactMap { item in
      item["name"].label.map {
        Place(
          name: $0, region: item["admin1"].label, country: item["country"].label,
          countryCode: item["country_code"].label,
          latitude: item["latitude"].measure ?? 0, longitude: item["longitude"].measure ?? 0)
      }
    }
  }

  package static func forecast(_ reply: JSON) throws -> (current: Conditions, days: [ForecastDay]) {
    let offset =
      reply["utc_offset_seconds"].int.flatMap { Zone.offsets.contains($0) ? $0 : nil } ?? 0
    let (hours, days) = (rows(reply["hourly"], offset), rows(reply["daily"], offset))
    guard !days.isEmpty else { throw Refusal.invalid("The reply holds no days.") }
    let now = reply["current"]
    var current = Conditions(
      temperature: now["temperature_2m"].measure, feelsLike: now["apparent_temperature"].measure,
      windSpeed: now["wind_speed_10m"].measure,
      windDirection: compass(now["wind_direction_10m"].measure))
    describe(&current, code: now["weather_code"].measure, isDay: now["is_day"].int != 0)
    return (current, days.prefix(5).map { day($0.time, $0.values, hours: hours, offset: offset) })
  }

  private typealias Row = (time: LocalTime, values: JSON)

  /// Turns parallel arrays into rows. One offset covers the whole reply, even across a clock change.
  private static func rows(_ section: JSON, _ offset: Int) -> [Row] {
    let columns = (section.object ?? JSONObject()).prefix(32).map { ($0.key, $0.value.array ?? []) }
    return (section["time"].array ?? []).prefix(24 * 16).enumerated().compactMap { index, time in
      var scanner = Scanner(time.string ?? "")
      let written = scanner.isoDay().map {
        LocalTime(day: $0, time: scanner.take("t") ? scanner.timeOfDay() ?? 0 : 0)
      }
      guard let local = time.int.map({ LocalTime(Instant(seconds: $0), offset: offset) }) ?? written
      else { return nil }
      return (
        local, .object(JSONObject(columns.map { ($0, index < $1.count ? $1[index] : .null) }))
      )
    }
  }

  private static func day(_ time: LocalTime, _ values: JSON, hours: [Row], offset: Int)
    -> ForecastDay
  {
    func isDay(_ row: Row) -> Bool {
      row.values["is_day"].int.map { $0 != 0 } ?? (6..<18).contains(row.time.time / 3600)
    }
    let noon = LocalTime(day: time.day, time: Day.length / 2).seconds
    var day = half(hours.filter { $0.time.day == time.day && isDay($0) }.map(\.values), isDay: true)
    day.rainChance = day.rainChance ?? values["precipitation_probability_max"].measure
    day.windSpeed = day.windSpeed ?? values["wind_speed_10m_max"].measure
    day.windDirection = day.windDirection ?? compass(values["wind_direction_10m_dominant"].measure)
    if day.icon == nil { describe(&day, code: values["weather_code"].measure, isDay: true) }
    return ForecastDay(
      date: time.day, epoch: time.seconds - offset, minimum: values["temperature_2m_min"].measure,
      maximum: values["temperature_2m_max"].measure,
      feelsLikeMinimum: values["apparent_temperature_min"].measure,
      feelsLikeMaximum: values["apparent_temperature_max"].measure, day: day,
      night: half(
        hours.filter { (noon..<noon + Day.length).contains($0.time.seconds) && !isDay($0) }.map(
          \.values), isDay: false)
    )
  }

  /// A half has its warmest (by night, coldest) hour, its strongest wind and its worst weather.
  private static func half(_ hours: [JSON], isDay: Bool) -> Conditions {
    func all(_ name: String) -> [Double] { hours.compactMap { $0[name].measure } }
    func extreme(_ name: String) -> Double? { isDay ? all(name).max() : all(name).min() }
    let windiest = hours.max {
      $0["wind_speed_10m"].measure ?? -1 < $1["wind_speed_10m"].measure ?? -1
    }
    var half = Conditions(
      temperature: extreme("temperature_2m"), feelsLike: extreme("apparent_temperature"),
      windSpeed: all("wind_speed_10m").max(),
      windDirection: compass(windiest?["wind_direction_10m"].measure),
      rainChance: all("precipitation_probability").max())
    describe(&half, code: all("weather_code").max(), isDay: isDay)
    return half
  }

  private static func compass(_ degrees: Double?) -> String? {
    let points = "N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW".words
    return degrees.map { points[(Int(($0 / 22.5).rounded()) % 16 + 16) % 16] }
  }

  private static func describe(_ conditions: inout Conditions, code: Double?, isDay: Bool) {
    guard let code = code.map({ Int($0) }) else { return }
    conditions.icon = code
    conditions.phrase = phrases[code] ?? "Weather code \(code)"
    conditions.symbol =
      switch code {
      case 0, 1: isDay ? "🌞" : "🌙"
      case 2: "⛅"
      case 3: "☁️"
      case 45, 48: "🌁"
      case 51...67, 80...82: "☔"
      case 71...77, 85, 86: "⛄"
      case 95...99: "⚡"
      default: nil
      }
  }

  private static let phrases: [Int: String] = [
    0: "Clear", 1: "Mainly clear", 2: "Partly cloudy", 3: "Overcast", 45: "Fog", 48: "Rime fog",
    51: "Light drizzle",
    53: "Drizzle", 55: "Dense drizzle", 56: "Light freezing drizzle", 57: "Freezing drizzle",
    61: "Light rain",
    63: "Rain",
    65: "Heavy rain", 66: "Light freezing rain", 67: "Freezing rain", 71: "Light snow", 73: "Snow",
    75: "Heavy snow",
    77: "Snow grains", 80: "Light showers", 81: "Showers", 82: "Violent showers",
    85: "Light snow showers",
    86: "Snow showers", 95: "Thunderstorm", 96: "Thunderstorm with hail",
    99: "Thunderstorm with heavy hail",
  ]
}
