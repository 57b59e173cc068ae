import Core

/// Where a table of fasts keeps what, going by the titles in its header.
///
/// A header counts as one only if it has a start, and an end or a length.
struct Columns {
  enum Meaning: CaseIterable {
    /// The day of a start that has only a time.
    case date
    case start
    case startDate
    case startTime
    case end
    case endDate
    case endTime
    /// The length, in seconds.
    case seconds
    /// The length, in hours.
    case hours
    /// The goal, in a unit that the title does not name.
    case goal
    case goalHours
    case goalMinutes
    case goalSeconds
    case note
    case timer
    case paused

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

  private static let meaningsByTitle: [String: Meaning] = Dictionary(
    uniqueKeysWithValues: Meaning.allCases.flatMap { meaning in
      meaning.titles.words.map { title in (title, meaning) }
    })

  /// The number of cells in the header.
  let count: Int
  private var positions: [Meaning: Int] = [:]

  /// Of two titles with one meaning, the first counts.
  init?(header: [String]) {
    count = header.count
    for (position, title) in header.enumerated() {
      if let meaning = Self.meaningsByTitle[title.looseName], !has(meaning) {
        positions[meaning] = position
      }
    }
    let hasStart = has(.start) || has(.startDate) || has(.startTime)
    let hasEnd = has(.end) || has(.endDate) || has(.endTime)
    let hasLength = has(.seconds) || has(.hours)
    guard hasStart, hasEnd || hasLength else { return nil }
  }

  /// The app that writes this header, if any does.
  var format: Import.Format {
    if has(.date), has(.start), has(.hours) { return .zeroCSV }
    // Vigil's own table has seconds too, and is the one with a timer.
    if has(.seconds), !has(.timer) { return .fastTrack }
    if has(.startDate), has(.hours) { return .fastTrack }
    return .csv
  }

  /// A cell as it was written, or `nil` if it is missing or empty.
  func text(_ meaning: Meaning, in cells: [String]) -> String? {
    guard let position = positions[meaning], position < cells.count else { return nil }
    return cells[position].nonEmpty
  }

  /// A cell that holds a number or a time, with any fullwidth digits made plain.
  func figure(_ meaning: Meaning, in cells: [String]) -> String? {
    text(meaning, in: cells).map(Spreadsheet.withoutFullwidthForms)
  }

  /// The start as one text, however many cells it is spread over.
  func start(in cells: [String]) -> String? {
    guard let start = joined([.startDate, .start, .startTime], in: cells) else { return nil }
    let lacksDate = LocalTime.time(reading: start) != nil
    return lacksDate ? joined([.date, .start, .startTime], in: cells) : start
  }

  /// The end as one text, which may be only a time of day.
  func end(in cells: [String]) -> String? {
    joined([.endDate, .end, .endTime], in: cells)
  }

  private func has(_ meaning: Meaning) -> Bool {
    positions[meaning] != nil
  }

  private func joined(_ meanings: [Meaning], in cells: [String]) -> String? {
    let figures = meanings.compactMap { figure($0, in: cells) }
    let parts = figures.map { figure in Spreadsheet.time(fromSerial: figure) ?? figure }
    return parts.joined(separator: " ").nonEmpty
  }
}
