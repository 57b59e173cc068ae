import Formats
import Harness
import Testing

@testable import Core

struct WeatherTests {
  @Test func halvesComeFromTheHours() throws {
    let hours = (0..<48).map { $0 * 3600 }
    let reply: JSON = [
      "utc_offset_seconds": 0, "daily": ["time": [0, 86400], "temperature_2m_max": [9, .null]],
      "hourly": [
        "time": hours.json, "is_day": hours.map { (8..<16).contains($0 / 3600 % 24) ? 1 : 0 }.json,
        "precipitation_probability": hours.map { $0 / 3600 }.json,
        "weather_code": hours.map { $0 == 30 * 3600 ? 61 : 0 }.json,
        "wind_speed_10m": hours.map { $0 == 9 * 3600 ? 20 : 1 }.json,
        "wind_direction_10m": hours.map { $0 == 9 * 3600 ? 350 : 90 }.json,
      ],
    ]
    let days = try OpenMeteo.forecast(reply).days
    #expect(
      days[0].day.rainChance == 15 && days[0].day.phrase == "Clear"
        && days[0].day.windDirection == "N")
    #expect(
      days[0].night.rainChance == 31 && days[0].night.phrase == "Light rain"
        && days[1].maximum == nil)
  }

  @Test func failuresBackOffAndAPermanentOneStops() throws {
    let bench = try Bench()
    try bench.send("weather.place", ["name": "Bern"])
    let waits = try (1...3).map { _ in
      try bench.send("weather.failed", ["error": "down"], from: .daemon)
      return try #require(bench.state.weatherJob).at - bench.now
    }
    #expect(zip(waits, [30, 60, 120]).allSatisfy { ($1...$1 * 5 / 4).contains($0) })
    try bench.send("weather.failed", ["error": "bad key", "permanent": true], from: .daemon)
    #expect(bench.state.weatherJob == nil)
  }
}

@Suite(.enabled(if: Project.outside != nil)) struct RecordedWeatherTests {
  @Test func accuWeatherDay() throws {
    let day = try AccuWeather.days([
      "DailyForecasts": [Project.outsideJSON("accuweather/2017_Weather.json")]
    ])[0]
    #expect(
      day.epoch == 1_508_997_600
        && [day.minimum, day.maximum, day.feelsLikeMinimum, day.feelsLikeMaximum] == [
          71, 76, 71, 78,
        ])
    let halves = [day.day, day.night].map { half in
      ["rainChance", "icon", "phrase", "windDirection", "windSpeed"].map { half.json[$0] }
    }
    #expect(
      halves == [
        [12, 4, "Humid with sun through high clouds", "S", .double(11.5)],
        [1, 34, "Mainly clear and humid", "SSE", .double(9.2)],
      ])
  }

  @Test func accuWeatherNowAndPlaces() throws {
    let reply = try Project.outsideJSON("accuweather/2017_CurrentWeather.json")
    let (metric, imperial) = try (
      AccuWeather.current([reply], .metric), AccuWeather.current([reply], .imperial)
    )
    #expect(
      [
        metric.temperature, metric.feelsLike, metric.windSpeed, imperial.temperature,
        imperial.windSpeed,
      ] == [
        22, 20.4, 9.4, 72, 5.8,
      ])
    let place = try #require(
      AccuWeather.places(Project.outsideJSON("accuweather/2017_Geoposition.json")).first)
    #expect(place.locationKey == "274357" && place.flag == "🇵🇹" && place.region == "Madeira")
    #expect(
      try AccuWeather.places(Project.outsideJSON("accuweather/location_data.json")).count == 1)
    #expect(
      try AccuWeather.current(
        Project.outsideJSON("accuweather/current_condition_data.json"), .metric
      ).temperature
        != nil)
    #expect(
      try AccuWeather.days(Project.outsideJSON("accuweather/daily_forecast_data.json")).compactMap(
        \.night.phrase
      ).count
        == 5)
  }

  @Test func openMeteoPlaces() throws {
    func places(_ name: String) throws -> [Place] {
      try OpenMeteo.places(Project.outsideJSON("open-meteo/\(name).json"))
    }
    #expect(
      try places("geocoding").first?.latitude == 52.21833 && places("geocoding").first?.flag == "🇳🇱"
        && places("geocoding_empty").isEmpty)
    #expect(
      try places("geocoding_missing_fields").count == 3
        && places("geocoding_missing_fields")[0].country == nil)
  }

  @Test func openMeteoForecasts() throws {
    let nulls = try OpenMeteo.forecast(Project.outsideJSON("open-meteo/forecast_nulls.json"))
    #expect(
      nulls.current.temperature == nil && nulls.days.map(\.maximum) == [18.3, nil]
        && nulls.days[0].date.description == "2026-10-17")
    let toronto = try OpenMeteo.forecast(
      Project.outsideJSON("open-meteo/forecast_toronto_dst_imperial.json"))
    #expect(
      toronto.current.temperature == 32.6 && toronto.current.phrase == "Overcast"
        && toronto.current.windDirection == nil)
    #expect(toronto.days.map(\.date.parts.day) == [4, 5, 6, 7, 8])
  }
}
