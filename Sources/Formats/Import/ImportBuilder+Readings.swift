import Core

/// What the formats with readings have in common.
extension ImportBuilder {
  /// How many outliers are named one by one.
  private static let namedOutlierLimit: Int = 10

  /// Adds a reading, which is known by its kind and its time unless it comes with an `id`.
  ///
  /// `formerInstant` is the time that release 2 read, if that was another.
  mutating func addReading(
    _ amount: Amount, of kind: String, at time: RowTime, note: String? = nil, id: String? = nil,
    formerInstant: Instant? = nil
  ) throws {
    try refuseIfInTheFuture(time, saying: "It is")
    let clockID = time.zonelessClock.map { _ in
      Identifier.derived(from: "\(kind.lowercased()) at \(time.identity)")
    }
    let reading = try Reading(
      id: id ?? clockID ?? Reading.id(of: kind, at: time.instant), kind: kind, at: time.instant,
      offset: offset(of: time), amount: amount, note: note)
    if let earlier = added(Reading.self, id: reading.id), !earlier.agrees(with: reading) {
      throw Refusal.invalid(
        """
        It has \(reading.amount.text) at \(time.shown), where an earlier row has \
        \(earlier.amount.text). Readings of one second count once.
        """)
    }
    let formerID = id ?? Reading.id(of: kind, at: formerInstant ?? time.instant)
    let needsNote = time.zonelessClock != nil || formerID != reading.id
    add(reading, zoneless: needsNote ? ZonelessRow(formerID: formerID) : nil)
  }

  /// Sorts the readings, and names the weights that are far from their neighbours.
  mutating func finishReadings() {
    sort(Reading.self) { $0.at }
    let outliers = Outliers.among(records(Reading.self).filter { $0.quantity == .weight })
    guard !outliers.isEmpty else { return }
    let names = outliers.listed(atMost: Self.namedOutlierLimit) {
      "\($0.amount.text) on \($0.local.day)"
    }
    remark("Far from the weights around them, and imported but left out of the trend: \(names).")
  }
}
