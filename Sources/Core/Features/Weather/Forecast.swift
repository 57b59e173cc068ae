/// The weather now, or over half a day. Any value may be missing.
package struct Conditions: Fielded {
  package static let blank: Conditions = Conditions()
  package static let fields: [Field<Conditions>] = [
    Field("temperature", \.temperature),
    Field("feelsLike", \.feelsLike),
    Field("windSpeed", \.windSpeed),
    Field("windDirection", \.windDirection),
    Field("rainChance", \.rainChance),
    Field("phrase", \.phrase),
    Field("icon", \.icon),
    Field("symbol", \.symbol),
  ]

  package var temperature: Double?
  package var feelsLike: Double?
  package var windSpeed: Double?
  /// A compass point, such as `SSE`.
  package var windDirection: String?
  /// In percent.
  package var rainChance: Double?
  package var phrase: String?
  /// The provider's code: WMO's, or AccuWeather's icon number.
  package var icon: Int?
  /// An emoji for it.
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

/// The forecast for one day and the night after it.
package struct ForecastDay: Fielded {
  package static let blank: ForecastDay = ForecastDay(date: Day(number: 0))
  package static let fields: [Field<ForecastDay>] = [
    Field("date", \.date, required: true),
    Field("epoch", \.epoch),
    Field("minimum", \.minimum),
    Field("maximum", \.maximum),
    Field("feelsLikeMinimum", \.feelsLikeMinimum),
    Field("feelsLikeMaximum", \.feelsLikeMaximum),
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
  package var day: Conditions
  package var night: Conditions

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
