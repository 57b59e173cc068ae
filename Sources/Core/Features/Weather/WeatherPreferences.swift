package enum Units: String, Coded, CaseIterable {
  case metric
  case imperial

  package var degrees: String { self == .metric ? "°C" : "°F" }
  package var speed: String { self == .metric ? "km/h" : "mi/h" }
}

package enum Provider: String, Coded, CaseIterable {
  case openMeteo = "open-meteo"
  case accuWeather = "accuweather"

  /// The credit that its terms ask for.
  package var attribution: String {
    switch self {
    case .openMeteo: "\(credit), https://open-meteo.com/ (places by GeoNames)"
    case .accuWeather: "\(credit), https://www.accuweather.com/"
    }
  }

  /// The same in few words, for where there is little room.
  package var credit: String {
    switch self {
    case .openMeteo: "Weather data by Open-Meteo.com"
    case .accuWeather: "Weather data by AccuWeather"
    }
  }

  /// Seconds between refreshes. AccuWeather needs two requests for each, so both get 48 a day.
  var refreshInterval: Int {
    switch self {
    case .openMeteo: 30 * Length.minute
    case .accuWeather: Length.hour
    }
  }
}

/// What reducers know of the weather's settings.
struct WeatherPreferences: SettingGroup {
  var provider: Provider = .openMeteo
  var units: Units = .metric
}

/// How to reach the provider.
package struct WeatherService: SettingGroup {
  package static let openMeteoURL: String = "https://api.open-meteo.com"
  package static let openMeteoGeocodingURL: String = "https://geocoding-api.open-meteo.com"
  package static let accuWeatherURL: String = "https://dataservice.accuweather.com"

  package internal(set) var key: String?
  package internal(set) var url: String?
  package internal(set) var geocodingURL: String?

  package init() {}
}

extension Preferences {
  var weather: WeatherPreferences {
    get { groups[WeatherPreferences.self] }
    set { groups[WeatherPreferences.self] = newValue }
  }
}

extension Services {
  package var weather: WeatherService {
    get { groups[WeatherService.self] }
    set { groups[WeatherService.self] = newValue }
  }
}

extension WeatherPreferences {
  static var settings: [Setting] {
    [
      Setting(
        "weather", "provider", example: "open-meteo", help: "open-meteo, or accuweather with a key."
      ) { configuration, text in
        configuration.preferences.weather.provider = try Provider(json: text.lowercased().json)
      },
      Setting(
        "weather", "key", example: "", help: "The provider's API key. AccuWeather's is paid.",
        isSecret: true
      ) { configuration, text in
        configuration.services.weather.key = try Setting.secret(text)
      },
      LoginRules.serverSetting(in: .weather, for: "key"),
      Setting(
        "weather", "units", example: "metric", help: "metric or imperial."
      ) { configuration, text in
        configuration.preferences.weather.units = try Units(json: text.lowercased().json)
      },
      Setting(
        "weather", "url", example: WeatherService.openMeteoURL,
        help: "Another address for the provider.", isSecret: true
      ) { configuration, text in
        configuration.services.weather.url = try Setting.url(text)
      },
      Setting(
        "weather", "geocoding_url", example: WeatherService.openMeteoGeocodingURL,
        help: "Another address for Open-Meteo's place search.", isSecret: true
      ) { configuration, text in
        configuration.services.weather.geocodingURL = try Setting.url(text)
      },
    ]
  }
}
