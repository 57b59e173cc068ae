import Core

extension Import {
  /// Reads a table of fasts, if one of the first rows is its header.
  mutating func readTable(_ text: String) throws -> Bool {
    let bytes = Array(text.utf8)
    for separator in CSV.separators {
      var (header, seen): ((line: Int, columns: Columns)?, Int) = (nil, 0)
      // An open quote here only means that this is not the separator, or not a table.
      try? CSV.read(bytes.prefix(1 << 16), separator: separator) { line, cells in
        header = Columns(header: cells).map { (line, $0) }
        seen += 1
        return header == nil && seen < 10
      }
      guard let (headerLine, columns) = header else { continue }
      var table: [(line: Int, cells: [String])] = []
      try CSV.read(bytes[...], separator: separator) { line, cells in
        if line > headerLine, cells[0].utf8.first?.isDigit == true || Columns(header: cells) == nil
        {
          table.append((line, cells))
        }
        return true
      }
      format = columns.format
      let dates = table.flatMap {
        [columns.start($0.cells), columns.end($0.cells)].compactMap { $0 }
      }
      // Zero writes 6/9/25. Any other spelling has been through a spreadsheet, which may have turned it round.
      let isAsZeroWrites =
        format == "zero-csv"
        && dates.allSatisfy {
          !$0.contains("/") && !$0.contains(".") && !$0.contains("-")
            || !$0.hasPrefix("0") && $0.words[0].split(separator: "/").last?.count == 2
        }
      let order = try DateOrder.settle(
        dates, told: options.dateOrder, usual: isAsZeroWrites ? .monthFirst : nil)
      for (line, cells) in table { row("line \(line)") { try $0.readFast(cells, columns, order) } }
      sortFasts()
      return true
    }
    return false
  }

  private mutating func readFast(_ cells: [String], _ columns: Columns, _ order: DateOrder) throws {
    guard cells.dropFirst(columns.width).allSatisfy(\.isEmpty) else {
      throw Refusal.invalid(
        "It has more cells than the header. Is a separator in a note not in quotes?")
    }
    let start = try moment(
      written(columns.start(cells) ?! Refusal.invalid("It has no start."), order))
    let end = try end(cells, columns, after: start, order)
    let (unit, cell) =
      [(nil, .goal), (3600, .goalHours), (60, .goalMinutes), (1, .goalSeconds)].lazy
      .map { (unit: Double?, meaning: Columns.Meaning) in (unit, columns.figure(cells, meaning)) }
      .first { $1 != nil }
      ?? (nil, nil)
    try addFast(
      start, end, goal: goal(of: start, written: cell) { try Self.goal($0, unit: unit) },
      note: columns.text(cells, .note).map(CSV.unguarded),
      timer: columns.text(cells, .timer).map(CSV.unguarded) ?? GoalTimer.fast,
      paused: Int(columns.figure(cells, .paused).map { try Self.seconds($0, unit: 1) } ?? 0))
  }

  private mutating func end(
    _ cells: [String], _ columns: Columns, after start: Moment, _ order: DateOrder
  ) throws
    -> Moment?
  {
    let seconds = try columns.figure(cells, .seconds).map { try Self.seconds($0, unit: 1) }
    let hours = try columns.figure(cells, .hours).map { try Self.seconds($0, unit: 3600) }
    let counted = (seconds ?? hours).map { options.zone.moment(start.instant + Int($0.rounded())) }
    // Zero leaves the end empty while a fast runs.
    guard let text = columns.end(cells) else { return format == "zero-csv" ? nil : counted }
    let end =
      try Columns.timeOfDay(text).map {
        try self.end(at: $0, after: start, hours: (hours ?? seconds).map { $0 / 3600 })
      } ?? moment(written(text, order))
    // FastTrack's seconds are right across a clock change or a journey, which its local times are not.
    guard format == "fasttrack", seconds != nil, let counted else { return end }
    if abs(counted.instant - end.instant) > 3660 {
      remarks.append(
        "The fast from \(start) is taken to last \(Length.text(counted.instant - start.instant)), as its seconds say, although its end is \(end)."
      )
    }
    return counted
  }

  private func written(_ text: String, _ order: DateOrder) throws -> WrittenTime {
    let written =
      try WrittenTime(text, order) ?! Refusal.invalid("\(text.quoted) is not a date and time.")
    guard written.time != nil else { throw Refusal.invalid("\(text.quoted) has no time of day.") }
    return written
  }

  /// An end without a date falls on the day that comes nearest to the hours, or else at the next such time.
  private mutating func end(at time: Int, after start: Moment, hours: Double?) throws -> Moment {
    let from = LocalTime(start.instant, offset: start.offset ?? options.zone.offset(start.instant))
    let days =
      hours.map {
        Int(((($0 + 0.5) * 3600 + Double(from.time - time)) / Double(Day.length)).rounded())
      }
      ?? (time > from.time ? 0 : 1)
    return try moment(WrittenTime(day: from.day + days, time: time))
  }

  /// Where the title has no unit, a bare goal is hours, or minutes or seconds if it is too large for that.
  private static func goal(_ text: String, unit: Double?) throws -> Int? {
    if let number = number(text, isWhole: unit == 1) {
      return number == 0
        ? nil
        : try Length.checked(number * (unit ?? (number < 240 ? 3600 : number < 3600 ? 60 : 1)))
    }
    // A spreadsheet writes 16 hours as 16:00 or 16:00:00, and turns the ratio 16:8 into 16:08.
    let parts = text.split(separator: ":").compactMap { UInt8($0).map(Int.init) }
    guard parts.count > 1, parts[1] < 60 else { return try Length.goal(text) }
    return try Length.checked(
      Double(parts[0] * 3600 + (parts[0] + parts[1] == 24 ? 0 : parts[1] * 60)))
  }

  /// A number of `unit` seconds, or a length with units of its own.
  private static func seconds(_ text: String, unit: Double) throws -> Double {
    try number(text, isWhole: unit == 1).map { $0 * unit } ?? Length.seconds(text)
      ?! Refusal.invalid("\(text.quoted) is not a number.")
  }

  /// Takes a decimal comma. In what `isWhole`, three digits after a point or a comma are thousands.
  private static func number(_ text: String, isWhole: Bool) -> Double? {
    var digits = text.words.joined().filter { $0 != "'" }
    if isWhole, let separator = digits.first(where: { $0 == "," || $0 == "." }),
      case let groups = digits.split(separator: separator),
      groups.count > 1, groups[0].count <= 3, groups[1].prefix(while: \.isNumber).count == 3
    {
      digits = groups.joined()
    }
    return Double(digits.replacing(",", with: ".")).flatMap { $0 >= 0 && $0 < 1e9 ? $0 : nil }
  }
}

extension WrittenTime {
  init(day: Day, time: Int?) {
    self.day = day
    self.time = time
  }
}
