import Core

/// The weather in words, at the wording's time. `ctl weather` and the bars share it.
struct WeatherView {
  /// Stands for whatever the provider did not report.
  static let missing: String = "–"

  private static let shownAlternatives: Int = 5

  let weather: Weather
  let wording: Wording

  /// The seconds since the reading was fetched.
  var age: Int {
    guard let updated = weather.updated else { return 0 }
    return max(0, wording.now - updated)
  }

  /// As in "3h ago", for a reading that should no longer pass for the weather now.
  var ageIfOld: String? {
    guard let staleAt = weather.staleAt, wording.now >= staleAt else { return nil }
    return Length.ago(age - age % Length.hour)
  }

  var attribution: String { weather.provider?.attribution ?? "" }

  // MARK: Single values

  func temperature(_ value: Double?) -> String {
    guard let value else { return Self.missing }
    return Self.whole(value) + (weather.units?.degrees ?? "°")
  }

  func range(from low: Double?, to high: Double?) -> String {
    guard low != nil || high != nil else { return Self.missing }
    let lowText = low.map(Self.whole) ?? Self.missing
    return "\(lowText) to \(temperature(high))"
  }

  func wind(_ conditions: Conditions) -> String {
    let speed = conditions.windSpeed.map { speed in
      let toOneDecimal = (speed * 10).rounded() / 10
      // JSON writes 12 where Swift would write 12.0.
      return "\(toOneDecimal.json) \(weather.units?.speed ?? "")"
    }
    return Self.joined(conditions.windDirection, speed) ?? Self.missing
  }

  func sky(_ conditions: Conditions) -> String {
    Self.joined(conditions.symbol, conditions.phrase) ?? Self.missing
  }

  // MARK: Parts of the page

  /// The place, the time of the reading, and the weather now.
  func heading(showsAge: Bool) -> [String] {
    var lines = [Self.joined(weather.place?.flag, weather.place?.title) ?? ""]
    if let updated = weather.updated {
      let remark = showsAge ? " (\(Length.ago(age)))" : ""
      lines.append("Updated \(wording.time(updated))\(remark)")
    }
    if let error = weather.error {
      lines.append("The last refresh failed: \(error)")
    }
    if let asked = weather.asked, weather.status == .loading {
      lines.append("Looking up \(asked.name.quoted)…")
    }
    let now = weather.current ?? .blank
    lines.append(
      """
      Now: \(sky(now)), \(temperature(now.temperature)), \
      feels like \(temperature(now.feelsLike)), wind \(wind(now))
      """)
    return lines.map(\.sanitized)
  }

  /// A table with two rows for each day.
  var forecast: [String] {
    var table = Table([
      .left("Day"), .left(""), .left("Range"), .left("Feels like"), .left("Wind"), .right("Rain"),
      .left("Sky"),
    ])
    for day in weather.days {
      let name = "\(day.date.weekdayName) \(day.date.parts.day)"
      let measured = range(from: day.minimum, to: day.maximum)
      let felt = range(from: day.feelsLikeMinimum, to: day.feelsLikeMaximum)
      table.add([name, "day", measured, felt] + cells(for: day.day))
      table.add(["", "night", "", ""] + cells(for: day.night), style: .dim)
    }
    return table.lines
  }

  /// How to pick one of the other places with the name that was asked for.
  var alternatives: [String] {
    guard !weather.alternatives.isEmpty else { return [] }
    var lines = ["\(weather.place?.title ?? "") was chosen. To pick another:"]
    for place in weather.alternatives.prefix(Self.shownAlternatives) {
      let coordinates = "latitude=\(place.latitude.json) longitude=\(place.longitude.json)"
      lines.append("\(place.title): ctl send weather.place \(coordinates)".indented)
    }
    return lines
  }

  private func cells(for conditions: Conditions) -> [String] {
    let rain = conditions.rainChance.map { Self.whole($0) + "%" } ?? Self.missing
    return [wind(conditions), rain, sky(conditions)]
  }

  private static func whole(_ value: Double) -> String {
    String(Int(value.rounded()))
  }

  /// The parts that are there, with spaces between them, or `nil` if that is nothing.
  private static func joined(_ parts: String?...) -> String? {
    parts.compactMap { $0 }.joined(separator: " ").nonEmpty
  }
}
