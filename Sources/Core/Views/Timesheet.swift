/// The time that was tracked on some days, with the pomodoros. ``TimeSpent`` says which minutes count.
package struct Timesheet: Fielded {
  /// What the rows of a day are.
  package enum Grouping: String, Coded, CaseIterable {
    /// One row, with no label.
    case day
    case label
    /// Time counts for each of its tags and for their parents, so these rows do not add up.
    case tag
  }

  package struct Row: Fielded {
    package static let blank = Row(day: Day(number: 0), seconds: 0)
    package static let fields: [Field<Row>] = [
      Field("day", \.day), Field("label", \.label), Field("seconds", \.seconds),
    ]

    package var day: Day
    /// A label or a tag. It is `nil` for the time that has none.
    package var label: String?
    package var seconds: Int
  }

  package struct Total: Fielded {
    package static let blank = Total(seconds: 0)
    package static let fields: [Field<Total>] = [
      Field("label", \.label), Field("seconds", \.seconds),
    ]

    package var label: String?
    package var seconds: Int
  }

  package static let blank = Timesheet(from: Day(number: 0), to: Day(number: 0))
  package static let fields: [Field<Timesheet>] = [
    Field("from", \.from), Field("to", \.to), Field("count", \.runCount),
    Field("totalSeconds", \.totalSeconds), Field("rows", \.rows), Field("days", \.dayTotals),
    Field("labels", \.labels),
  ]

  var from: Day
  var to: Day
  /// How many runs and rounds have time on these days.
  package var runCount = 0
  package var totalSeconds = 0
  /// Oldest first, and within a day in the order of `labels`.
  package var rows: [Row] = []
  /// One for each day that has time.
  package var dayTotals: [Row] = []
  /// Labels come with the most time first, and tags by name, so that each follows its parent.
  package var labels: [Total] = []

  package var days: ClosedRange<Day> { from...max(from, to) }
}

/// The `timesheet` query.
struct TimesheetQuestion: StateQuestion {
  private static let by = Parameter<Timesheet.Grouping>(
    "by", .choice(Timesheet.Grouping.allCases.map(\.rawValue)),
    help:
      "What a row's `label` is; the run's label unless given. A run counts for each of its tags.")

  static let query = Query(
    "timesheet",
    summary: """
      The time of the stopwatch and of pomodoros in this week, or on these days: `rows` by day and \
      label, and the totals of the `days` and the `labels`. No minute counts twice.
      """,
    parameters: [DayRange.from, DayRange.to, by] + Search.parameters + Viewpoint.parameters
  ) { arguments in
    try TimesheetQuestion(
      range: DayRange(arguments), grouping: arguments[by] ?? .label, search: Search(arguments),
      viewpoint: Viewpoint(arguments))
  }

  let range: DayRange
  var grouping = Timesheet.Grouping.label
  var search = Search()
  var viewpoint = Viewpoint()

  func answer(from state: State, at stamp: Stamp) throws -> Timesheet {
    let days = range.daysOrWeek(today: stamp.today)
    guard days.dayCount <= Limit.calendarDays else {
      throw Refusal(.tooLarge, "A timesheet may have \(Limit.calendarDays) days.")
    }
    let shares = state.timeShares(on: days, at: stamp).filter { share in
      search.matches(share.activity)
    }

    var sheet = Timesheet(from: days.lowerBound, to: days.upperBound)
    sheet.runCount = Set(shares.map(\.run)).count
    sheet.totalSeconds = shares.totalSeconds
    sheet.labels = totals(of: shares)
    let keys = sheet.labels.map { total in key(for: total.label) }
    let places = Dictionary(zip(keys, keys.indices), uniquingKeysWith: min)
    for (day, ofDay) in shares.sortedGroups(by: \.day) {
      sheet.dayTotals.append(Timesheet.Row(day: day, seconds: ofDay.totalSeconds))
      let placed = totals(of: ofDay).map { total in
        (places[key(for: total.label)] ?? 0, total.seconds)
      }
      sheet.rows += placed.sorted(by: <).map { place, seconds in
        Timesheet.Row(day: day, label: sheet.labels[place].label, seconds: seconds)
      }
    }
    return sheet
  }

  /// The spellings of a tag are one row.
  private func key(for label: String?) -> String? {
    grouping == .tag ? label?.lowercased() : label
  }

  private func totals(of shares: [TimeShare]) -> [Timesheet.Total] {
    switch grouping {
    case .day: shares.isEmpty ? [] : [Timesheet.Total(seconds: shares.totalSeconds)]
    case .label: Self.labelTotals(of: shares)
    case .tag: Self.tagTotals(of: shares)
    }
  }

  private static func labelTotals(of shares: [TimeShare]) -> [Timesheet.Total] {
    let totals = Dictionary(grouping: shares, by: \.activity.label).map { label, shares in
      Timesheet.Total(label: label, seconds: shares.totalSeconds)
    }
    return totals.sorted { first, second in
      (second.seconds, first.label ?? "") < (first.seconds, second.label ?? "")
    }
  }

  private static func tagTotals(of shares: [TimeShare]) -> [Timesheet.Total] {
    var totals = TagTotals()
    for share in shares {
      totals.add(share.seconds, to: share.activity.tags)
    }
    let names = totals.names.sorted { first, second in first.lowercased() < second.lowercased() }
    let tagged = names.map { name in Timesheet.Total(label: name, seconds: totals[name]) }
    let untagged = shares.filter(\.activity.tags.isEmpty).totalSeconds
    return untagged == 0 ? tagged : tagged + [Timesheet.Total(seconds: untagged)]
  }
}

/// The seconds that one piece of a run has on one day.
private struct TimeShare {
  let day: Day
  let run: String
  let activity: Activity
  let seconds: Int
}

extension [TimeShare] {
  fileprivate var totalSeconds: Int { map(\.seconds).reduce(0, +) }
}

extension State {
  func secondsTracked(on day: Day, at stamp: Stamp) -> Int {
    timeShares(on: day...day, at: stamp).totalSeconds
  }

  fileprivate func timeShares(on days: ClosedRange<Day>, at stamp: Stamp) -> [TimeShare] {
    let seconds = DayRange(days).instants
    let window = TimeSpan(
      start: Instant(seconds: seconds.lowerBound), end: Instant(seconds: seconds.upperBound))
    return TimeSpent(within: window, in: self, at: stamp.now).pieces.flatMap { piece in
      piece.secondsByDay(among: days, near: stamp.zone).map { day, seconds in
        TimeShare(day: day, run: piece.run, activity: piece.activity, seconds: seconds)
      }
    }
  }
}
