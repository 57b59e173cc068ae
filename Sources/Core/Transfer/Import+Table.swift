/// Where a table of fasts keeps what.
private struct Columns {
  enum Meaning {
    case date, start, startDate, startTime, end, endDate, endTime, seconds, hours, goal, goalHours, goalSeconds, note,
      timer, paused
  }

  private static let names: [String: Meaning] = [
    "date": .date, "day": .date, "start": .start, "started": .start, "begin": .start, "from": .start,
    "startedat": .start,
    "startdatetime": .start, "faststart": .start, "startdate": .startDate, "starttime": .startTime, "end": .end,
    "ended": .end, "stop": .end,
    "finish": .end, "finished": .end, "to": .end, "endedat": .end, "enddatetime": .end, "fastend": .end,
    "enddate": .endDate, "endtime": .endTime,
    "durations": .seconds, "durationseconds": .seconds, "seconds": .seconds, "hours": .hours, "durationhours": .hours,
    "goal": .goal, "target": .goal, "goalhours": .goalHours, "goalh": .goalHours, "targethours": .goalHours,
    "goalseconds": .goalSeconds,
    "note": .note, "notes": .note, "comment": .note, "comments": .note, "timer": .timer, "pausedseconds": .paused,
  ]

  private var positions: [Meaning: Int] = [:]
  let width: Int

  init?(header: [String]) {
    width = header.count
    for (position, title) in header.enumerated().reversed() {
      if let meaning = Self.names[title.looseName] { positions[meaning] = position }
    }
    guard has(.start, .startDate, .startTime), has(.end, .endDate, .endTime, .seconds, .hours) else { return nil }
  }

  func has(_ meanings: Meaning...) -> Bool { meanings.contains { positions[$0] != nil } }

  /// The cells with these meanings, joined by spaces.
  func text(_ cells: [String], _ meanings: Meaning...) -> String? {
    meanings.compactMap { positions[$0] }.compactMap { $0 < cells.count ? cells[$0].nonEmpty : nil }.joined(
      separator: " "
    ).nonEmpty
  }

  func start(_ cells: [String]) -> String? {
    let own = text(cells, .startDate, .start, .startTime)
    return own.flatMap(Self.timeOfDay) == nil ? own : text(cells, .date, .start, .startTime)
  }

  func end(_ cells: [String]) -> String? { text(cells, .endDate, .end, .endTime) }

  static func timeOfDay(_ text: String) -> Int? {
    var scanner = Scanner(text)
    return scanner.timeOfDay().flatMap { scanner.isAtEnd ? $0 : nil }
  }

  var format: String {
    if has(.date), has(.hours), has(.start) { return "zero-csv" }
    return has(.seconds) && !has(.timer) || has(.hours) && has(.startDate) ? "fasttrack" : "csv"
  }
}

extension String {
  /// A column's or a member's name without its letter case, spaces and punctuation.
  var looseName: String { String(decoding: utf8.prefix(60).filter(\.isLetter).map { $0 | 32 }, as: UTF8.self) }
}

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
        if line > headerLine, cells[0].utf8.first?.isDigit == true || Columns(header: cells) == nil {
          table.append((line, cells))
        }
        return true
      }
      format = columns.format
      let dates = table.flatMap { [columns.start($0.cells), columns.end($0.cells)].compactMap { $0 } }
      // Zero writes 6/9/25. Any other spelling has been through a spreadsheet, which may have turned it round.
      let isAsZeroWrites =
        format == "zero-csv"
        && dates.allSatisfy {
          !$0.contains("/") && !$0.contains(".") && !$0.contains("-")
            || !$0.hasPrefix("0") && $0.words[0].split(separator: "/").last?.count == 2
        }
      let order = try DateOrder.settle(dates, told: options.dateOrder, usual: isAsZeroWrites ? .monthFirst : nil)
      for (line, cells) in table { row("line \(line)") { try $0.readFast(cells, columns, order) } }
      sortFasts()
      return true
    }
    return false
  }

  private mutating func readFast(_ cells: [String], _ columns: Columns, _ order: DateOrder) throws {
    guard cells.dropFirst(columns.width).allSatisfy(\.isEmpty) else {
      throw Refusal.invalid("It has more cells than the header. Is a separator in a note not in quotes?")
    }
    let start = try moment(written(columns.start(cells) ?! Refusal.invalid("It has no start."), order))
    let hours = try columns.text(cells, .hours).map(Self.number)
    var end: Moment?
    if let seconds = try columns.text(cells, .seconds).map(Self.number), format != "csv" || columns.end(cells) == nil {
      end = options.zone.moment(start.instant + Int(seconds))
    } else if let text = columns.end(cells) {
      end =
        try Columns.timeOfDay(text).map { try self.end(at: $0, after: start, hours: hours) }
        ?? moment(written(text, order))
    } else if let hours, format != "zero-csv" {
      end = options.zone.moment(start.instant + Int((hours * 3600).rounded()))
    }
    try addFast(
      start, end, goal: goal(cells, columns), note: columns.text(cells, .note).map(CSV.unguarded),
      timer: columns.text(cells, .timer).map(CSV.unguarded) ?? GoalTimer.fast,
      paused: Int(columns.text(cells, .paused).map(Self.number) ?? 0))
  }

  private func written(_ text: String, _ order: DateOrder) throws -> WrittenTime {
    let written = try WrittenTime(text, order) ?! Refusal.invalid("\(text.quoted) is not a date and time.")
    guard written.time != nil else { throw Refusal.invalid("\(text.quoted) has no time of day.") }
    return written
  }

  /// An end without a date falls on the day that comes nearest to the hours, or else at the next such time.
  private mutating func end(at time: Int, after start: Moment, hours: Double?) throws -> Moment {
    let from = LocalTime(start.instant, offset: start.offset ?? options.zone.offset(start.instant))
    let days =
      hours.map { Int(((($0 + 0.5) * 3600 + Double(from.time - time)) / Double(Day.length)).rounded()) }
      ?? (time > from.time ? 0 : 1)
    return try moment(WrittenTime(day: from.day + days, time: time))
  }

  /// A bare goal is hours, unless it is too large for that.
  private func goal(_ cells: [String], _ columns: Columns) throws -> Int? {
    guard let text = columns.text(cells, .goal) ?? columns.text(cells, .goalHours) ?? columns.text(cells, .goalSeconds)
    else { return nil }
    return try Refusal.naming("goal") {
      guard let number = try? Self.number(text) else { return try Length.goal(text) }
      let isSeconds = columns.has(.goalSeconds) || columns.has(.goal) && number >= 1000
      return number == 0 ? nil : try Length.checked(isSeconds ? number : number * 3600)
    }
  }

  /// Takes a decimal comma, and separators between thousands.
  private static func number(_ text: String) throws -> Double {
    var digits = text.words.joined()
    let groups = digits.split { $0 == "," || $0 == "." }
    if groups.count > 1, groups[0] != "0", groups[1].count == 3, digits.contains(",") {
      digits = digits.replacing(",", with: "")
    }
    guard let value = Double(digits.replacing(",", with: ".")), value >= 0, value < 1e9 else {
      throw Refusal.invalid("\(text.quoted) is not a number.")
    }
    return value
  }
}

extension WrittenTime {
  init(day: Day, time: Int?) {
    self.day = day
    self.time = time
  }
}
