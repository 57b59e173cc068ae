/// Where the weather is for.
package struct Place: Fielded, Hashable {
  package static let blank: Place = Place(name: "")
  package static let fields: [Field<Place>] = [
    Field("name", \.name),
    Field("region", \.region),
    Field("country", \.country),
    Field("countryCode", \.countryCode),
    Field("latitude", \.latitude),
    Field("longitude", \.longitude),
    Field("locationKey", \.locationKey, sparse: true),
  ]

  package var name: String
  package var region: String?
  package var country: String?
  /// Two letters, such as `PT`.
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

  /// As in "Funchal, Madeira, Portugal", ready to be shown.
  package var title: String {
    var parts = [name]
    if let region, region != name { parts.append(region) }
    if let country { parts.append(country) }
    return parts.joined(separator: ", ").sanitized
  }

  /// The country's flag, which Unicode spells with a regional indicator for each of its letters.
  package var flag: String? {
    guard let letters = countryCode?.uppercased().utf8, letters.count == 2,
      letters.allSatisfy(\.isLetter)
    else { return nil }
    let indicatorA: Unicode.Scalar = "\u{1F1E6}"
    let indicators = letters.compactMap { letter in
      Unicode.Scalar(indicatorA.value + UInt32(letter - .ascii("A")))
    }
    return String(String.UnicodeScalarView(indicators))
  }
}
