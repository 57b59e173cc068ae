import Core
import Formats
import Harness
import Testing

struct OpenMeteoHalvesTests {
  private let days: [ForecastDay]

  /// Two days that are light from 8:00 to 16:00, with one windy hour and one rainy hour. The
  /// chance of rain is the number of the hour.
  init() throws {
    let hours = Array(0..<48)
    let windyHour = 9
    let rainyHour = 30
    let hourly: JSON = [
      "time": hours.map { $0 * Length.hour }.json,
      "is_day": hours.map { (8..<16).contains($0 % 24) ? 1 : 0 }.json,
      "precipitation_probability": hours.json,
      "weather_code": hours.map { $0 == rainyHour ? 61 : 0 }.json,
      "wind_speed_10m": hours.map { $0 == windyHour ? 20 : 1 }.json,
      "wind_direction_10m": hours.map { $0 == windyHour ? 350 : 90 }.json,
    ]
    let daily: JSON = ["time": [0, 86400], "temperature_2m_max": [9, .null]]
    days = try OpenMeteo.forecast(["utc_offset_seconds": 0, "daily": daily, "hourly": hourly]).days
  }

  @Test func theDayComesFromItsLightHours() {
    #expect(days[0].day.rainChance == 15)
    #expect(days[0].day.phrase == "Clear")
    #expect(days[0].day.windDirection == "N")
  }

  @Test func theNightLastsIntoTheNextMorning() {
    #expect(days[0].night.rainChance == 31)
    #expect(days[0].night.phrase == "Light rain")
  }

  @Test func aNullIsNoValue() {
    #expect(days[1].maximum == nil)
  }
}

@Suite(.enabled(if: Project.outside != nil))
struct OutsideOpenMeteoTests {
  @Test func readsAPlace() throws {
    let place = try #require(OpenMeteo.places(reply("geocoding")).first)
    #expect(place.latitude == 52.21833)
    #expect(place.flag == "🇳🇱")
  }

  @Test func readsASearchThatFoundNothing() throws {
    #expect(try OpenMeteo.places(reply("geocoding_empty")).isEmpty)
  }

  @Test func keepsPlacesThatLackFields() throws {
    let places = try OpenMeteo.places(reply("geocoding_missing_fields"))
    try #require(places.count == 3)
    #expect(places[0].country == nil)
  }

  @Test func readsAForecastWithNulls() throws {
    let forecast = try OpenMeteo.forecast(reply("forecast_nulls"))
    #expect(forecast.current.temperature == nil)
    #expect(forecast.days.map(\.maximum) == [18.3, nil])
    #expect(forecast.days[0].date.description == "2026-10-17")
  }

  @Test func readsCurrentConditions() throws {
    let current = try OpenMeteo.forecast(reply("forecast_toronto_dst_imperial")).current
    #expect(current.temperature == 32.6)
    #expect(current.phrase == "Overcast")
    #expect(current.windDirection == nil)
  }

  @Test func readsDaysAcrossAClockChange() throws {
    let days = try OpenMeteo.forecast(reply("forecast_toronto_dst_imperial")).days
    #expect(days.map(\.date.parts.day) == [4, 5, 6, 7, 8])
  }

  private func reply(_ name: String) throws -> JSON {
    try Project.outsideJSON("open-meteo/\(name).json")
  }
}

@Suite(.enabled(if: Project.outside != nil))
struct OutsideAccuWeatherTests {
  @Test func readsADay() throws {
    let day = try recordedDay()
    #expect(day.epoch == 1_508_997_600)
    #expect(day.minimum == 71)
    #expect(day.maximum == 76)
    #expect(day.feelsLikeMinimum == 71)
    #expect(day.feelsLikeMaximum == 78)
  }

  @Test func readsTheDaytime() throws {
    let daytime = try recordedDay().day.json
    #expect(daytime["rainChance"] == 12)
    #expect(daytime["icon"] == 4)
    #expect(daytime["phrase"] == "Humid with sun through high clouds")
    #expect(daytime["windDirection"] == "S")
    #expect(daytime["windSpeed"] == .double(11.5))
  }

  @Test func readsTheNight() throws {
    let night = try recordedDay().night.json
    #expect(night["rainChance"] == 1)
    #expect(night["icon"] == 34)
    #expect(night["phrase"] == "Mainly clear and humid")
    #expect(night["windDirection"] == "SSE")
    #expect(night["windSpeed"] == .double(9.2))
  }

  @Test func readsFiveDays() throws {
    let days = try AccuWeather.days(reply("daily_forecast_data"))
    #expect(days.compactMap(\.night.phrase).count == 5)
  }

  @Test func readsCurrentConditionsInMetricUnits() throws {
    let current = try AccuWeather.current([reply("2017_CurrentWeather")], .metric)
    #expect(current.temperature == 22)
    #expect(current.feelsLike == 20.4)
    #expect(current.windSpeed == 9.4)
  }

  @Test func readsCurrentConditionsInImperialUnits() throws {
    let current = try AccuWeather.current([reply("2017_CurrentWeather")], .imperial)
    #expect(current.temperature == 72)
    #expect(current.windSpeed == 5.8)
  }

  @Test func readsNewerCurrentConditions() throws {
    #expect(try AccuWeather.current(reply("current_condition_data"), .metric).temperature != nil)
  }

  @Test func readsAPlace() throws {
    let place = try #require(AccuWeather.places(reply("2017_Geoposition")).first)
    #expect(place.locationKey == "274357")
    #expect(place.flag == "🇵🇹")
    #expect(place.region == "Madeira")
  }

  @Test func readsANewerPlace() throws {
    #expect(try AccuWeather.places(reply("location_data")).count == 1)
  }

  private func reply(_ name: String) throws -> JSON {
    try Project.outsideJSON("accuweather/\(name).json")
  }

  private func recordedDay() throws -> ForecastDay {
    try AccuWeather.days(["DailyForecasts": [reply("2017_Weather")]])[0]
  }
}
