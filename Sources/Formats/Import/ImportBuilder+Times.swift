import Core

/// Placing a file's dates and times.
extension ImportBuilder {
  /// Places a written time. Without an offset it is in the zone that stands after it, or else in
  /// the one that its row names, or else in the user's.
  mutating func time(_ written: WrittenTime, inZoneNamed rowZone: String? = nil) throws -> RowTime {
    let local = written.local
    let zoneName = written.zoneName ?? rowZone
    if let offset = written.offset {
      guard let moment = Moment(local, offset: offset.seconds) else {
        throw Refusal.invalid("The time is out of range.")
      }
      // A time in UTC is exact, and a zone only adds what the writer's clock showed.
      guard moment.offset == nil, let zoneName, let zone = try zone(named: zoneName, at: local)
      else { return RowTime(moment: moment) }
      return RowTime(moment: zone.moment(moment.instant))
    }

    guard let zoneName else {
      guess("Times without a zone are read in yours. If that is wrong, undo the import and set TZ.")
      return RowTime(moment: moment(of: written, in: options.zone), zonelessClock: local)
    }
    guard let zone = try zone(named: zoneName, at: local) else {
      throw Refusal.invalid(
        "\(zoneName.quoted) is not a time zone, such as Europe/Berlin or +01:00.")
    }
    let dependsOnOwnZone = ZoneAbbreviation.isAmbiguous(zoneName)
    return RowTime(
      moment: moment(of: written, in: zone), zonelessClock: dependsOnOwnZone ? local : nil)
  }

  /// The seconds east of UTC where a time was written, or else where the user is.
  func offset(of time: RowTime) -> Int {
    time.moment.offset ?? options.zone.offset(time.instant)
  }

  /// The zone with this name, abbreviation or offset, if there is one.
  mutating func zone(named name: String, at local: LocalTime) throws -> Zone? {
    var scanner = Scanner(name)
    if let offset = scanner.offset(), scanner.isAtEnd {
      let seconds = offset.seconds ?? 0
      return Zone { _ in seconds }
    }
    let ownOffset = options.zone.offset(Instant(seconds: local.seconds))
    if let offset = ZoneAbbreviation.offset(of: name, preferring: ownOffset) {
      guess("\(name.uppercased()) is read as UTC\(Zone.text(offset: offset)).")
      return Zone { _ in offset }
    }
    return try systemZone(named: name)
  }

  /// The zone with this name in the system's database, if there is one.
  mutating func systemZone(named name: String) throws -> Zone? {
    if let known = zones[name.lowercased()] { return known }
    let zone = try options.namedZone(name)
    zones[name.lowercased()] = .some(zone)
    return zone
  }

  /// The order in which to read all the dates of the file, with a note if that is a guess.
  mutating func dateOrder(of dates: [String], usual: DateOrder? = nil) throws -> DateOrder {
    if let chosen = options.dateOrder { return chosen }
    let (order, doubtful) = try DateOrder.determine(for: dates, usual: usual)
    if let doubtful {
      let first = order == .dayFirst ? "day" : "month"
      guess(
        """
        Dates such as \(doubtful.quoted) are read with the \(first) first. \
        If that is wrong, undo the import and add --dates \(order.opposite.rawValue).
        """)
    }
    return order
  }

  /// Makes a remark where a clock change leaves the time in doubt.
  mutating func moment(of written: WrittenTime, in zone: Zone) -> Moment {
    let local = written.local
    let matches = zone.instants(at: local)
    let moment = zone.moment(matches.first ?? zone.instant(at: local))
    if written.time != nil, matches.count != 1 {
      let doubt =
        matches.isEmpty
        ? "was skipped by a clock change" : "happened twice, as the clocks went back"
      remark("\(local.dayAndMinute) \(doubt); it is read as \(moment.typed).")
    }
    return moment
  }
}
