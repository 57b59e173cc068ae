/// Where the weather is for.
package struct Place: Fielded, Hashable {
  package static let blank: Place = Place(name: "")
  package static let fields: [Field<Place>] = [
    Field("name", \.name), Field("region", \.region), Field("country", \.country),
    Field("countryCode", \.countryCode),
    Field("latitude", \.latitude), Field("longitude", \.longitude),
    Field("locationKey", \.locationKey, sparse: true),
  ]

  package var name: String
  package var region: String?
  package var country: String?
  package var countryCode: String?
  package var latitude: Double?
  package var longitude: Double?
  /// AccuWeather's name for it.
  package var locationKey: String?

  package init(
    name: String, region: String? = nil, country: String? = nil, countryCode: String? = nil,
    latitude: Double? = nil, longitude: Double? = nil, locationKey: String? = nil
  ) {
    self.name = name
    self.region = region
    self.country = country
    self.countryCode = countryCode
    self.latitude = latitude
    self.longitude = longitude
    self.locationKey = locationKey
  }

  package var title: String {
    [name, region == name ? nil : region, country].compactMap { $0 }.joined(separator: ", ")
      .sanitized
  }

  package var flag: String? {
    guard let code = countryCode?.uppercased(), code.utf8.count == 2,
      code.utf8.allSatisfy(\.isLetter)
    else {
      return nil
    }
    return String(
      String.UnicodeScalarView(code.utf8.compactMap { Unicode.Scalar(0x1F1E6 + UInt32($0 - 65)) }))
  }
}

/// The weather now, or over half a day. Any value may be missing.
package struct Conditions: Fielded {
  package static let blank: Conditions = Conditions()
  package static let fields: [Field<Conditions>] = [
    Field("temperature", \.temperature), Field("feelsLike", \.feelsLike),
    Field("windSpeed", \.windSpeed),
    Field("windDirection", \.windDirection), Field("rainChance", \.rainChance),
    Field("phrase", \.phrase),
    Field("icon", \.icon), Field("symbol", \.symbol),
  ]

  package var temperature: Double?
  package var feelsLike: Double?
  package var windSpeed: Double?
  /// A compass point, such as `SSE`.
  package var windDirection: String?
  package var rainChance: Double?
  package var phrase: String?
  /// The provider's code: WMO's, or AccuWeather's icon number.
  package var icon: Int?
  package var symbol: String?

  package init(
    temperature: Double? = nil, feelsLike: Double? = nil, windSpeed: Double? = nil,
    windDirection: String? = nil, rainChance: Double? = nil, phrase: String? = nil,
    icon: Int? = nil, symbol: String? = nil
  ) {
    self.temperature = temperature
    self.feelsLike = feelsLike
    self.windSpeed = windSpeed
    self.windDirection = windDirection
    self.rainChance = rainChance
    self.phrase = phrase
    self.icon = icon
    self.symbol = symbol
  }
}

package struct ForecastDay: Fielded {
  package static let blank: ForecastDay = ForecastDay(date: Day(number: 0))
  package static let fields: [Field<ForecastDay>] = [
    Field("date", \.date), Field("epoch", \.epoch), Field("minimum", \.minimum),
    Field("maximum", \.maximum),
    Field("feelsLikeMinimum", \.feelsLikeMinimum), Field("feelsLikeMaximum", \.feelsLikeMaximum),
    Field("day", \.day),
    Field("night", \.night),
  ]

  package var date: Day
  /// The provider's own time for the day, in seconds since 1970.
  package var epoch: Int?
  package var minimum: Double?
  package var maximum: Double?
  package var feelsLikeMinimum: Double?
  package var feelsLikeMaximum: Double?
  package var day: Conditions = Conditions()
  package var night: Conditions = Conditions()

  package init(
    date: Day, epoch: Int? = nil, minimum: Double? = nil, maximum: Double? = nil,
    feelsLikeMinimum: Double? = nil, feelsLikeMaximum: Double? = nil,
    day: Conditions = Conditions(), night: Conditions = Conditions()
  ) {
    self.date = date
    self.epoch = epoch
    self.minimum = minimum
    self.maximum = maximum
    self.feelsLikeMinimum = feelsLikeMinimum
    self.feelsLikeMaximum = feelsLikeMaximum
    self.day = day
    self.night = night
  }
}

package enum Units: String, Coded, CaseIterable {
  case metric
  case imperial

  package var degrees: String { self == .metric ? "°C" : "°F" }
  package var speed: String { self == .metric ? "km/h" : "mi/h" }
}

package enum Provider: String, Coded, CaseIterable {
  case openMeteo = "open-meteo"
  case accuWeather = "accuweather"

  package var attribution: String {
    self == .openMeteo
      ? "Weather data by Open-Meteo.com, https://open-meteo.com/ (places by GeoNames)"
      : "Weather data by AccuWeather, https://www.accuweather.com/"
  }

  /// Seconds between refreshes: 48 requests a day with either provider, far below their limits.
  var interval: Int { self == .openMeteo ? 1800 : 3600 }
}
