import Core

/// Placing a calendar's dates and times.
extension ImportBuilder {
  /// The day, or the moment if the property has a time.
  mutating func when(_ property: CalendarProperty?) throws -> When? {
    guard let property, !property.value.isEmpty else { return nil }
    guard let written = WrittenTime(property.value, .dayFirst) else {
      throw Refusal.invalid("\(property.name): \(property.value.quoted) is not a date.")
    }
    guard written.time != nil else { return .on(written.day) }
    guard written.offset == nil, let zone = try zone(of: property) else {
      return .at(try time(written).moment)
    }
    return .at(moment(of: written, in: zone))
  }

  /// A day counts as its first moment.
  mutating func instant(_ property: CalendarProperty?) throws -> Instant? {
    switch try when(property) {
    case .at(let moment): moment.instant
    case .on(let day): options.zone.midnight(of: day)
    case nil: nil
    }
  }

  /// A `TZID` means what the file says. If it says nothing, the name is looked up, also without the
  /// prefix in `/mozilla.org/20050126_1/Europe/Berlin`.
  private mutating func zone(of property: CalendarProperty) throws -> Zone? {
    guard let name = property.zoneName else { return nil }
    if let defined = property.definedZone?.zone { return defined }

    // The longest names have three parts, as `America/Argentina/Salta` does.
    let parts = name.split(separator: "/")
    for count in [3, 2, 1] where count <= parts.count {
      if let zone = try systemZone(named: parts.suffix(count).joined(separator: "/")) {
        return zone
      }
    }
    guard property.definedZone == nil else {
      throw Refusal.invalid("The file's definition of the zone \(name.quoted) cannot be read.")
    }
    if let zone = try zone(named: name, at: options.zone.local(options.now)) { return zone }
    guess(
      """
      The file does not define the zone \(name.quoted), so its times are read in your own. If that \
      is another, undo the import and set TZ.
      """)
    return options.zone
  }
}

extension When {
  /// The day that it is on for the user, wherever it was written.
  func localDay(in zone: Zone) -> Day {
    switch self {
    case .on(let day): day
    case .at(let moment): zone.local(moment.instant).day
    }
  }
}
