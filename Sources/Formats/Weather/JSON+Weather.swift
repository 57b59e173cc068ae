import Core

/// Values in a provider's reply. A reply is not trusted, so whatever is kept of it is bounded.
extension JSON {
  private static let measureLimit: Double = 1e6
  private static let labelLength: Int = 200

  /// A number, unless it is beyond anything that weather does.
  var measure: Double? {
    guard let number = double, abs(number) < Self.measureLimit else { return nil }
    return number
  }

  /// A number that stands for a kind of weather.
  var weatherCode: Int? { measure.map { Int($0) } }

  /// A short text that is not empty.
  var label: String? { string?.shortened(to: Self.labelLength).trimmed.nonEmpty }
}

/// How much of a reply is kept, from any provider.
enum WeatherLimit {
  static let places: Int = 10
  static let days: Int = 5
}
