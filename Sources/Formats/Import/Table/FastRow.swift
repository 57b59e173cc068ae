import Core

/// One row of a table, to be read as a fast.
///
/// The end may be a date and a time, a bare time of day, or missing beside a length.
struct FastRow {
  /// The seconds in what a column counts.
  private enum Unit: Double {
    case seconds = 1
    case minutes = 60
    case hours = 3600

    /// The unit of a goal that names none: hours, unless the number is too large for that.
    init(guessedFor number: Double) {
      let hoursInTenDays: Double = 240
      if number < hoursInTenDays {
        self = .hours
      } else if number < Unit.hours.rawValue {
        self = .minutes
      } else {
        self = .seconds
      }
    }
  }

  /// The columns that may hold the goal. The first that has a cell counts.
  private static let goalColumns: [(meaning: Columns.Meaning, unit: Unit?)] = [
    (.goal, nil), (.goalHours, .hours), (.goalMinutes, .minutes), (.goalSeconds, .seconds),
  ]
  /// An end and a length may disagree by a clock change and a rounded minute without a remark.
  private static let tolerance: Int = Length.hour + Length.minute

  let cells: [String]
  let columns: Columns
  let order: DateOrder

  func read(into builder: inout ImportBuilder) throws {
    guard cells.dropFirst(columns.count).allSatisfy(\.isEmpty) else {
      throw Refusal.invalid(
        "It has more cells than the header. Is a separator in a note not in quotes?")
    }
    guard let startText = columns.start(in: cells) else { throw Refusal.noStart }
    let start = try builder.moment(writtenTime(startText))
    let end = try end(after: start, builder: &builder)
    let goal = goal(ofFastFrom: start, builder: &builder)
    let paused = try length(in: .paused, unit: .seconds) ?? 0
    try builder.addFast(
      start: start, end: end, goal: goal, note: text(in: .note),
      timer: text(in: .timer) ?? GoalTimer.fast, paused: Int(paused))
  }

  // MARK: The end

  /// Returns `nil` for a fast that is still running.
  private func end(after start: Moment, builder: inout ImportBuilder) throws -> Moment? {
    let zone = builder.options.zone
    let exactLength = try length(in: .seconds, unit: .seconds)
    let roughLength = try length(in: .hours, unit: .hours)
    let endByLength = (exactLength ?? roughLength).map { length in
      zone.moment(start.instant + Int(length.rounded()))
    }

    guard let text = columns.end(in: cells) else {
      // While a fast runs, Zero writes its hours so far and leaves the end empty.
      return columns.format == .zeroCSV ? nil : endByLength
    }
    let written: WrittenTime
    if let time = LocalTime.time(reading: text) {
      let day = dayOfEnd(at: time, after: start.local(in: zone), length: roughLength ?? exactLength)
      written = WrittenTime(day: day, time: time)
    } else {
      written = try writtenTime(text)
    }
    let end = try builder.moment(written)

    // FastTrack's seconds are right across a clock change or a journey. Its local times are not.
    guard columns.format == .fastTrack, exactLength != nil, let endByLength else { return end }
    if abs(endByLength.instant - end.instant) > Self.tolerance {
      let length = Length.text(endByLength.instant - start.instant)
      builder.remark(
        """
        The fast from \(start.shown) is taken to last \(length), as its seconds say, \
        although its end is \(end.shown).
        """)
    }
    return endByLength
  }

  /// The day of an end that has only a time: the one that comes nearest to the length, or without
  /// a length the first on which that time is after the start.
  private func dayOfEnd(at time: Int, after start: LocalTime, length: Double?) -> Day {
    guard let length else {
      return time > start.time ? start.day : start.day + 1
    }
    // Apps round the hours down, so the true length is half an hour more on average.
    let likelyLength = length + Unit.hours.rawValue / 2
    let days = (likelyLength + Double(start.time - time)) / Double(Day.length)
    return start.day + Int(days.rounded())
  }

  // MARK: The goal

  private func goal(ofFastFrom start: Moment, builder: inout ImportBuilder) -> Int? {
    for column in Self.goalColumns {
      guard let cell = columns.figure(column.meaning, in: cells) else { continue }
      return builder.goal(cell, ofFastFrom: start) { text in
        try Self.goal(text, unit: column.unit)
      }
    }
    return nil
  }

  private static func goal(_ text: String, unit: Unit?) throws -> Int? {
    if let number = Spreadsheet.number(text, isWhole: unit == .seconds) {
      if number == 0 { return nil }
      let unit = unit ?? Unit(guessedFor: number)
      return try Length.checked(number * unit.rawValue)
    }

    // A spreadsheet writes 16 hours as 16:00 or 16:00:00, and turns the ratio 16:8 into 16:08.
    let parts = text.split(separator: ":").compactMap { UInt8($0) }.map { Int($0) }
    guard parts.count > 1, parts[1] * Length.minute < Length.hour else {
      return try Length.goal(text)
    }
    let isRatio = (parts[0] + parts[1]) * Length.hour == Day.length
    let hours = parts[0]
    let minutes = isRatio ? 0 : parts[1]
    return try Length.checked(Double(hours * Length.hour + minutes * Length.minute))
  }

  // MARK: Cells

  private func text(in meaning: Columns.Meaning) -> String? {
    columns.text(meaning, in: cells).map(CSV.unguarded)
  }

  /// The seconds in a cell that has a number of `unit`, or a length with units of its own.
  private func length(in meaning: Columns.Meaning, unit: Unit) throws -> Double? {
    guard let text = columns.figure(meaning, in: cells) else { return nil }
    if let number = Spreadsheet.number(text, isWhole: unit == .seconds) {
      return number * unit.rawValue
    }
    guard let seconds = Length.seconds(text) else {
      throw Refusal.invalid("\(text.quoted) is not a number.")
    }
    return seconds
  }

  private func writtenTime(_ text: String) throws -> WrittenTime {
    guard let written = WrittenTime(text, order) else {
      throw Refusal.invalid("\(text.quoted) is not a date and time.")
    }
    guard written.time != nil else {
      throw Refusal.invalid("\(text.quoted) has no time of day.")
    }
    return written
  }
}
