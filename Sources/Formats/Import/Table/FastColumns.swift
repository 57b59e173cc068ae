import Core

/// Where a table of fasts keeps what, going by the titles in its header and by the user's word.
///
/// A header counts as one only if it has a start, and an end or a length.
struct FastColumns {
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
    /// The length under any other title.
    case length
    /// The goal, in a unit that the title does not name.
    case goal
    case goalHours
    case goalMinutes
    case goalSeconds
    case note
    case timer
    case paused
    case tags
    case zone

    /// The titles that say so beyond doubt, as `looseName` leaves them.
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
      case .length, .zone: ""
      case .goal: "goal target"
      case .goalHours: "goalh goalhours targethours"
      case .goalMinutes: "goalmin goalminutes"
      case .goalSeconds: "goalseconds"
      case .note: "note notes comment comments"
      case .timer: "timer"
      case .paused: "pausedseconds"
      // In other apps' tables, "tags" says which rows are fasts.
      case .tags: "runtags"
      }
    }
  }

  static let starts: [Meaning] = [.startDate, .start, .startTime]
  static let ends: [Meaning] = [.endDate, .end, .endTime]
  static let lengths: [Meaning] = [.seconds, .hours, .length]
  static let goals: [Meaning] = [.goal, .goalHours, .goalMinutes, .goalSeconds]

  private static let meaningsByTitle: [String: Meaning] = Dictionary(
    uniqueKeysWithValues: Meaning.allCases.flatMap { meaning in
      meaning.titles.words.map { title in (title, meaning) }
    })

  var positions: [Meaning: Int] = [:]

  /// Of two titles with one meaning, the first counts.
  init?(_ table: Table, chosen: [Import.ColumnRole: String]) {
    let chosenPositions = Set(chosen.values.flatMap(table.positions))
    let free = table.titles.enumerated().filter { !chosenPositions.contains($0.offset) }
    for (position, title) in free {
      if let meaning = Self.meaningsByTitle[title.text.looseName], !has(meaning) {
        positions[meaning] = position
      }
    }
    for (position, title) in free where !positions.values.contains(position) {
      if let meaning = TitleMeaning.of(title), hasRoom(for: meaning) {
        positions[meaning] = position
      }
    }
    takeTimesAfterDates(in: table.titles)
    for (role, name) in chosen {
      assign(table.positions(named: name), to: role, in: table.titles)
    }
    guard has(anyOf: Self.starts), has(anyOf: Self.ends + Self.lengths) else { return nil }
  }

  /// The app that writes this header, if any does.
  var format: Import.Format? {
    if has(.date), has(.start), has(.hours) { return .zeroCSV }
    // Vigil's own table has seconds too, and is the one with a timer.
    if has(.seconds), !has(.timer) { return .fastTrack }
    if has(.startDate), has(.hours) { return .fastTrack }
    return nil
  }

  func has(_ meaning: Meaning) -> Bool {
    positions[meaning] != nil
  }

  func has(anyOf meanings: [Meaning]) -> Bool {
    meanings.contains(where: has)
  }

  /// A title that is known only by its words never competes with one that is known exactly.
  private func hasRoom(for meaning: Meaning) -> Bool {
    switch meaning {
    case .start: !has(anyOf: Self.starts)
    case .end: !has(anyOf: Self.ends)
    case .startDate, .startTime: !has(anyOf: [meaning, .start])
    case .endDate, .endTime: !has(anyOf: [meaning, .end])
    case .goal, .goalHours, .goalMinutes, .goalSeconds: !has(anyOf: Self.goals)
    default: !has(meaning)
    }
  }

  /// Reads `Start date, Time, End date, Time`.
  private mutating func takeTimesAfterDates(in titles: [Title]) {
    guard let start = positions[.startDate], let end = positions[.endDate],
      !has(anyOf: [.startTime, .endTime]), max(start, end) + 1 < titles.count,
      titles[start + 1].words == ["time"], titles[end + 1].words == ["time"]
    else { return }
    positions[.startTime] = start + 1
    positions[.endTime] = end + 1
  }

  private mutating func assign(_ named: [Int], to role: Import.ColumnRole, in titles: [Title]) {
    guard let first = named.first else { return }
    let isSplit = named.count > 1
    switch role {
    case .start: replace(Self.starts, by: isSplit ? [.startDate, .startTime] : [.start], at: named)
    case .end: replace(Self.ends, by: isSplit ? [.endDate, .endTime] : [.end], at: named)
    case .length: replace(Self.lengths, by: [.length], at: named)
    case .goal: replace(Self.goals, by: [TitleMeaning.goal(titled: titles[first])], at: named)
    case .date: positions[.date] = first
    case .note: positions[.note] = first
    case .value: break
    }
  }

  private mutating func replace(_ old: [Meaning], by new: [Meaning], at named: [Int]) {
    for meaning in old {
      positions[meaning] = nil
    }
    for (meaning, position) in zip(new, named) {
      positions[meaning] = position
    }
  }
}

/// What a title means by its words, as `Actual start`, `ended_at` and `Hours fasted` do.
///
/// Each word must fit. So `Scheduled start` and `target_end_at` mean nothing here.
private enum TitleMeaning {
  private static let startWords: Set<String> = [
    "start", "started", "starts", "starting", "begin", "began", "begins", "beginning",
  ]
  private static let endWords: Set<String> = [
    "end", "ended", "ends", "ending", "stop", "stopped", "finish", "finished", "until", "broke",
  ]
  private static let fillers: Set<String> = ["fast", "fasting", "actual", "of", "in", "the"]
  private static let timeFillers: Set<String> = fillers.union([
    "at", "on", "date", "day", "time", "dtm", "timestamp", "ts", "local", "iso", "unix",
    "epoch", "ms", "hh", "mm", "ss", "dd", "yyyy",
  ])
  private static let lengthWords: Set<String> = [
    "duration", "length", "fasted", "elapsed", "total", "hours", "hrs", "minutes", "mins",
  ]
  private static let lengthFillers: Set<String> = fillers.union(["time", "hh", "mm", "ss"])
    .union(TimeUnit.allCases.flatMap(\.words))
  private static let goalWords: Set<String> = ["goal", "target"]
  private static let planWords: Set<String> = ["planned", "scheduled"]

  static func of(_ title: Title) -> FastColumns.Meaning? {
    if title.means(startWords, with: timeFillers) {
      return part(of: title, date: .startDate, time: .startTime, both: .start)
    }
    if title.means(endWords, with: timeFillers) {
      return part(of: title, date: .endDate, time: .endTime, both: .end)
    }
    if title.means(lengthWords, with: lengthFillers) { return .length }

    let aboutLength = lengthWords.union(lengthFillers)
    let isPlannedLength = title.means(planWords, with: aboutLength) && title.has(anyOf: lengthWords)
    if isPlannedLength || title.means(goalWords, with: aboutLength) { return goal(titled: title) }
    if title.namesNote { return .note }
    return title.namesZone ? .zone : nil
  }

  static func goal(titled title: Title) -> FastColumns.Meaning {
    switch TimeUnit(in: title) {
    case .hours: .goalHours
    case .minutes: .goalMinutes
    case .seconds: .goalSeconds
    case .days, .milliseconds, nil: .goal
    }
  }

  private static func part(
    of title: Title, date: FastColumns.Meaning, time: FastColumns.Meaning, both: FastColumns.Meaning
  ) -> FastColumns.Meaning {
    let hasDate = title.has(anyOf: ["date", "day"])
    let hasTime = title.has(anyOf: ["time"])
    if hasDate == hasTime { return both }
    return hasDate ? date : time
  }
}
