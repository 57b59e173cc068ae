import Core

/// Where a table of fasts keeps what.
struct Columns {
  enum Meaning: CaseIterable {
    case date, start, startDate, startTime, end, endDate, endTime, seconds, hours
    case goal, goalHours, goalMinutes, goalSeconds, note, timer, paused

    /// The titles that it goes by, as `looseName` leaves them.
    fileprivate var titles: String {
      switch self {
      case .date: "date day"
      case .start: "start started begin from startedat startedon startdatetime faststart"
      case .startDate: "startdate"
      case .startTime: "starttime"
      case .end: "end ended stop finish finished to endedat endedon enddatetime fastend"
      case .endDate: "enddate"
      case .endTime: "endtime"
      case .seconds: "seconds durations durationseconds"
      case .hours: "hours durationh durationhours"
      case .goal: "goal target"
      case .goalHours: "goalh goalhours targethours"
      case .goalMinutes: "goalmin goalminutes"
      case .goalSeconds: "goalseconds"
      case .note: "note notes comment comments"
      case .timer: "timer"
      case .paused: "pausedseconds"
      }
    }
  }

  private static let meanings: [String: Meaning] = Dictionary(
    Meaning.allCases.flatMap { meaning in meaning.titles.words.map { ($0, meaning) } }
  ) { $1 }

  private var positions: [Meaning: Int] = [:]
  let width: Int

  init?(header: [String]) {
    width = header.count
    for (position, title) in header.enumerated().reversed() {
      if let meaning = Self.meanings[title.looseName] { positions[meaning] = position }
    }
    guard has(.start, .startDate, .startTime), has(.end, .endDate, .endTime, .seconds, .hours)
    else { return nil }
  }

  var format: String {
    if has(.date), has(.hours), has(.start) { return "zero-csv" }
    return has(.seconds) && !has(.timer) || has(.hours) && has(.startDate) ? "fasttrack" : "csv"
  }

  func has(_ meanings: Meaning...) -> Bool { meanings.contains { positions[$0] != nil } }

  /// A cell as it was written.
  func text(_ cells: [String], _ meaning: Meaning) -> String? {
    positions[meaning].flatMap { $0 < cells.count ? cells[$0].nonEmpty : nil }
  }

  /// A cell that holds a figure, with any fullwidth digits made plain.
  func figure(_ cells: [String], _ meaning: Meaning) -> String? {
    text(cells, meaning).map { cell in
      cell.utf8.contains(0xEF)
        ? cell.escaping {
          (0xFF01...0xFF5E).contains($0.value)
            ? String(Unicode.Scalar(UInt8($0.value - 0xFEE0))) : nil
        } : cell
    }
  }

  func start(_ cells: [String]) -> String? {
    let own = time(cells, .startDate, .start, .startTime)
    return own.flatMap(Self.timeOfDay) == nil ? own : time(cells, .date, .start, .startTime)
  }

  func end(_ cells: [String]) -> String? { time(cells, .endDate, .end, .endTime) }

  static func timeOfDay(_ text: String) -> Int? {
    var scanner = Scanner(text)
    return scanner.timeOfDay().flatMap { scanner.isAtEnd ? $0 : nil }
  }

  /// The cells that make up a time, joined by spaces.
  private func time(_ cells: [String], _ meanings: Meaning...) -> String? {
    meanings.compactMap { figure(cells, $0) }.map { Self.spelled(serial: $0) ?? $0 }.joined(
      separator: " "
    ).nonEmpty
  }

  /// A spreadsheet's count of days since 1899-12-30, or its fraction of a day.
  private static func spelled(serial text: String) -> String? {
    guard text.utf8.allSatisfy({ $0.isDigit || $0 == .ascii(".") || $0 == .ascii(",") }),
      let days = Double(text.replacing(",", with: ".")),
      days < 1 || (30_000..<80_000).contains(days)
    else { return nil }
    let local = LocalTime(
      Instant(seconds: Int(((days - 25_569) * Double(Day.length)).rounded())), offset: 0)
    return days < 1
      ? local.hoursAndMinutes
      : Int(text) != nil ? local.day.description : local.text(separator: " ")
  }
}

extension String {
  /// A column's or a member's name without its letter case, spaces and punctuation.
  var looseName: String {
    String(decoding: utf8.prefix(60).filter(\.isLetter).map { $0 | 32 }, as: UTF8.self)
  }
}
