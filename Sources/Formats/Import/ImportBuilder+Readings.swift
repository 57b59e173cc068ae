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
    let reading = try Reading(
      id: id ?? Self.id(of: kind, at: time), kind: kind, at: time.instant,
      offset: offset(of: time), amount: amount, note: note)
    // A file with no seconds cannot tell two readings of one minute apart, so each gets one.
    if id == nil, reading.local.second == 0, isTaken(time, byOtherThan: reading),
      let later = laterSecond(for: reading, after: time)
    {
      guess("Several readings at one time with no seconds are all kept, a second apart.")
      return try addReading(amount, of: kind, at: later, note: note)
    }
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

  private static func id(of kind: String, at time: RowTime) -> String {
    guard time.zonelessClock != nil else { return Reading.id(of: kind, at: time.instant) }
    return Identifier.derived(from: "\(kind.lowercased()) at \(time.identity)")
  }

  /// Two equal weights are one reading, but two equal glasses of water are two.
  private func isTaken(_ time: RowTime, byOtherThan reading: Reading) -> Bool {
    guard let earlier = added(Reading.self, id: Self.id(of: reading.kind, at: time)) else {
      return false
    }
    let addsUp = reading.quantity?.addsUpByDay ?? false
    return addsUp || !earlier.agrees(with: reading)
  }

  private func laterSecond(for reading: Reading, after time: RowTime) -> RowTime? {
    (1..<Length.minute).lazy.map(time.adding).first { !isTaken($0, byOtherThan: reading) }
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
