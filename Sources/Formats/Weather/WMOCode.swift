import Core

extension Conditions {
  /// Sets the icon, the phrase and the symbol from a WMO weather code, if there is one.
  mutating func describe(wmoCode code: Int?, isDay: Bool) {
    guard let code else { return }
    icon = code
    phrase = WMOCode.phrases[code] ?? "Weather code \(code)"
    symbol = WMOCode.sky(code, isDay: isDay)?.symbol
  }
}

/// The World Meteorological Organization's weather codes, as far as Open-Meteo uses them.
private enum WMOCode {
  static let phrases: [Int: String] = [
    0: "Clear",
    1: "Mainly clear",
    2: "Partly cloudy",
    3: "Overcast",
    45: "Fog",
    48: "Rime fog",
    51: "Light drizzle",
    53: "Drizzle",
    55: "Dense drizzle",
    56: "Light freezing drizzle",
    57: "Freezing drizzle",
    61: "Light rain",
    63: "Rain",
    65: "Heavy rain",
    66: "Light freezing rain",
    67: "Freezing rain",
    71: "Light snow",
    73: "Snow",
    75: "Heavy snow",
    77: "Snow grains",
    80: "Light showers",
    81: "Showers",
    82: "Violent showers",
    85: "Light snow showers",
    86: "Snow showers",
    95: "Thunderstorm",
    96: "Thunderstorm with hail",
    99: "Thunderstorm with heavy hail",
  ]

  static func sky(_ code: Int, isDay: Bool) -> Sky? {
    switch code {
    case 0, 1: isDay ? .sun : .moon
    case 2: .partlyCloudy
    case 3: .cloudy
    case 45, 48: .fog
    case 51...67, 80...82: .rain
    case 71...77, 85, 86: .snow
    case 95...99: .thunder
    default: nil
    }
  }
}
