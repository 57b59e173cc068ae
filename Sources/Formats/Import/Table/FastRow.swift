import Core

/// One row of a table, to be read as a fast.
///
/// The end may be a date and a time, a bare time of day, or missing beside a length.
struct FastRow {
  /// The columns that may hold the goal. The first that has a cell counts.
  private static let goalColumns: [(meaning: FastColumns.Meaning, unit: TimeUnit?)] = [
    (.goal, nil), (.goalHours, .hours), (.goalMinutes, .minutes), (.goalSeconds, .seconds),
  ]
  /// An end and a length in seconds may disagree by a clock change and a rounded minute.
  private static let exactTolerance: Int = Length.hour + Length.minute
  /// Any other length may also have been rounded to the hour.
  private static let roughTolerance: Int = 2 * Length.hour
  private static let runningStatuses: Set<String> = ["active", "running", "ongoing", "inprogress"]

  let row: Table.Row
  let table: FastTable
  let order: DateOrder

  func read(into builder: inout ImportBuilder) throws {
    try table.table.refuseIfUnfit(row)
    try table.labels?.refuseIfOther(row)
    guard let startText = table.start(in: row) else { throw Refusal.noStart }
    let writtenStart = try writtenTime(startText, in: FastColumns.starts)
    let zoneName = writtenStart.zoneName ?? text(in: .zone)
    let start = try builder.time(writtenStart, inZoneNamed: zoneName)

    let status = row.text(at: table.table.discardMarks.status)
    let isRunning = status.map { Self.runningStatuses.contains($0.looseName) } ?? false
    let end = isRunning ? nil : try end(after: start, zoneName: zoneName, builder: &builder)
    try builder.addFast(
      start: start, end: end, goal: goal(ofFastFrom: start, builder: &builder),
      note: text(in: .note), timer: text(in: .timer) ?? GoalTimer.fast,
      paused: Int(length(in: .paused, unit: .seconds) ?? 0),
      tags: Refusal.naming("run_tags") { try CSV.texts(inList: text(in: .tags) ?? "") },
      formerTimes: timesOfRelease1(from: writtenStart, options: builder.options))
  }

  /// Release 1 knew no column of zones, and no lengths but `.seconds` and `.hours`. This is what it
  /// made of a row with those, and so what its id went by.
  private func timesOfRelease1(
    from start: WrittenTime, options: Import.Options
  ) throws -> (start: Instant, end: Instant)? {
    guard table.columns.has(anyOf: [.zone, .length]) else { return nil }
    var unheard = ImportBuilder(options, reading: Fast.self)
    let start = try unheard.time(start)
    let end = try end(after: start, zoneName: nil, knowsAnyLength: false, builder: &unheard)
    return end.map { (start.instant, $0.instant) }
  }

  // MARK: The end

  /// Returns `nil` for a fast that is still running.
  private func end(
    after start: RowTime, zoneName: String?, knowsAnyLength: Bool = true,
    builder: inout ImportBuilder
  ) throws -> RowTime? {
    let exactLength = try length(in: .seconds, unit: .seconds)
    let otherLength = knowsAnyLength ? figure(in: .length).flatMap(table.lengthUnit.length) : nil
    var roughLength = try length(in: .hours, unit: .hours)
    // Hours and minutes may have a column each.
    if let hours = roughLength, let minutes = otherLength, table.lengthUnit == .minutes,
      minutes < Double(Length.hour)
    {
      roughLength = hours + minutes
    }
    let length = exactLength ?? roughLength ?? otherLength

    guard let text = table.end(in: row) else {
      // While a fast runs, Zero writes its hours so far and leaves the end empty.
      guard table.format != .zeroCSV else { return nil }
      if length == nil, knowsAnyLength { _ = try self.length(in: .length, unit: table.lengthUnit) }
      return try length.map { try endByLength($0, from: start, zoneName, &builder) }
    }

    let end: RowTime
    let isBareTime = WrittenTime(clock: text) != nil
    if isBareTime {
      let localStart = start.moment.local(in: builder.options.zone)
      let written = try bareEnd(text, after: localStart, length: roughLength ?? length)
      end = try builder.time(written, inZoneNamed: zoneName)
    } else {
      end = try builder.time(writtenTime(text, in: FastColumns.ends), inZoneNamed: zoneName)
    }

    // FastTrack's seconds are right across a clock change or a journey. Its local times are not.
    if table.format == .fastTrack, let exactLength {
      if abs(Int(exactLength) - (end.instant - start.instant)) > Self.exactTolerance {
        builder.remark(
          """
          The fast from \(start.shown) is taken to last \(Length.text(Int(exactLength))), as its \
          seconds say, although its end is \(end.shown).
          """)
      }
      return try endByLength(exactLength, from: start, zoneName, &builder)
    }
    remarkOnDoubts(start: start, end: end, isBareTime: isBareTime, length: length, &builder)
    return end
  }

  private func endByLength(
    _ length: Double, from start: RowTime, _ zoneName: String?, _ builder: inout ImportBuilder
  ) throws -> RowTime {
    let local = start.moment.local(in: builder.options.zone)
    let named = try zoneName.flatMap { try builder.zone(named: $0, at: local) }
    let end = start.adding(seconds: Int(length.rounded()))
    let moment = (named ?? builder.options.zone).moment(end.instant)
    return RowTime(moment: moment, zonelessClock: end.zonelessClock)
  }

  /// An end that has only a time. It is on the day that comes nearest to the length, or without a
  /// length on the first on which that time is after the start.
  private func bareEnd(_ text: String, after start: LocalTime, length: Double?) throws
    -> WrittenTime
  {
    guard let clock = WrittenTime(clock: text), let time = clock.time else {
      throw Refusal.invalid("\(text.quoted) is not a time.")
    }
    var days = time > start.time ? 0 : 1
    if let length, length <= Double(Length.goals.upperBound) {
      // Apps round the hours down, so the true length is half an hour more on average.
      let likelyLength = length + Double(Length.hour / 2)
      let nearest = (likelyLength + Double(start.time - time)) / Double(Day.length)
      days = max(Int(nearest.rounded()), time >= start.time ? 0 : 1)
    }
    return clock.moved(to: start.day + days).under(table.titleWithZone(among: FastColumns.ends))
  }

  private func remarkOnDoubts(
    start: RowTime, end: RowTime, isBareTime: Bool, length: Double?, _ builder: inout ImportBuilder
  ) {
    let actual = end.instant - start.instant
    let paused = figure(in: .paused).flatMap(TimeUnit.seconds.length) ?? 0
    if actual < 0 { return }
    if let length, abs(Int(length + paused) - actual) <= Self.roughTolerance { return }
    guard isBareTime || length != nil else { return }
    guard table.columns.has(anyOf: FastColumns.lengths) else {
      return builder.guess(
        """
        The day of an end that has no date is a guess: the first after the start. For fasts of \
        more than 24 hours, name a column of lengths with --length-column.
        """)
    }

    let said = length.map { "its length says \(Length.text(Int($0)))" } ?? "it has no length"
    let subject = "The fast from \(start.shown) is taken to last \(Length.text(actual))"
    builder.remark(
      isBareTime
        ? "\(subject). Its end's day is a guess, since \(said)."
        : "\(subject), as its times say, although \(said).")
  }

  // MARK: Cells

  private func goal(ofFastFrom start: RowTime, builder: inout ImportBuilder) -> Int? {
    for column in Self.goalColumns {
      guard let cell = figure(in: column.meaning) else { continue }
      let goal = builder.goal(cell, ofFastFrom: start) { text in
        try TimeUnit.goal(in: text, unit: column.unit)
      }
      if column.unit == nil, goal != nil, let number = Double(cell),
        TimeUnit(guessedForGoal: number) != .hours
      {
        let unit = TimeUnit(guessedForGoal: number).rawValue
        builder.guess("A goal with no unit that is too large for hours is read as \(unit).")
      }
      return goal
    }
    return nil
  }

  private func text(in meaning: FastColumns.Meaning) -> String? {
    row.text(at: table.columns.positions[meaning]).map(CSV.unguarded)
  }

  private func figure(in meaning: FastColumns.Meaning) -> String? {
    row.figure(at: table.columns.positions[meaning])
  }

  private func length(in meaning: FastColumns.Meaning, unit: TimeUnit) throws -> Double? {
    guard let text = figure(in: meaning), !ImportBuilder.wordsForNothing.contains(text.lowercased())
    else { return nil }
    guard let seconds = unit.length(in: text) else {
      throw Refusal.invalid("\(text.quoted) is not a length.")
    }
    return seconds
  }

  private func writtenTime(_ text: String, in columns: [FastColumns.Meaning]) throws -> WrittenTime
  {
    guard let written = WrittenTime(text, order) else {
      throw Refusal.invalid("\(text.quoted) is not a date and time.")
    }
    guard written.time != nil else {
      throw Refusal.invalid("\(text.quoted) has no time of day.")
    }
    return written.under(table.titleWithZone(among: columns))
  }
}
