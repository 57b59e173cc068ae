/// One day of the calendar, in few bytes, since a phone has thousands.
struct ViewDay: Fielded {
  /// A finished fast. The phone knows it by its start, and not by its id.
  struct ShortFast: Fielded {
    static let blank = ShortFast()
    static let fields: [Field<ShortFast>] = [
      Field("offset", \.offset, sparse: true), Field("endShift", \.endShift, sparse: true),
      Field("goal", \.goal, sparse: true), Field("isMissed", \.isMissed, sparse: true),
      Field("start", \.start), Field("seconds", \.seconds), Field("note", \.note, sparse: true),
      Field("lacksNote", \.lacksNote, sparse: true),
    ]

    /// Seconds east of UTC at its start, and how many more at its end.
    var offset = 0
    var endShift = 0
    var goal: Int?
    /// Whether it did not meet a goal.
    var isMissed = false
    /// In seconds from this day's midnight in UTC.
    var start = 0
    var seconds = 0
    var note: String?
    /// Whether it has a note for which the view had no room.
    var lacksNote = false
  }

  static let blank = ViewDay()
  static let fields: [Field<ViewDay>] = [
    Field("plan", \.plan, sparse: true), Field("outcome", \.outcome, sparse: true),
    Field("shade", \.shade), Field("fasts", \.fasts, sparse: true),
    Field("bar", \.bar, sparse: true),
  ]

  var plan: DayPlan?
  var outcome: CalendarDay.Outcome?
  var shade: CalendarDay.Shade?
  var fasts: [ShortFast] = []
  /// It is there only if the day has several fasts.
  var bar: Trends.Bar?
}

/// The totals of a week, a month, a year or all time.
struct ViewPeriod: Fielded {
  static let blank = ViewPeriod(figures: .blank)
  static let fields: [Field<ViewPeriod>] =
    Field.inlining(\.figures) + [Field("goal", \.goal, sparse: true)]

  var figures: Trends.Figures
  /// The one that its bar is drawn against.
  var goal: Int?
}

extension AppView.Tables {
  /// The plan is shown this far ahead, for a phone that hears nothing for weeks.
  private static let daysAhead = 35
  /// Only an import that has gone wrong puts more on one day. The totals count them all.
  private static let mostFastsInDay = 4

  mutating func addFasts(from state: State, at stamp: Stamp) throws {
    let today = stamp.today
    let recorded = min(state.firstRecordedDay(of: nil) ?? today, today)
    let first = max(recorded, today + -Limit.viewDays)
    summary.firstDay = first

    // The periods are whole, so the calendar has whole years, and the weeks at their ends.
    let firstYear = CalendarUnit.year.days(around: first)
    let lastYear = CalendarUnit.year.days(around: today)
    let range = (firstYear.lowerBound + -Day.daysPerWeek)...(lastYear.upperBound + Self.daysAhead)
    let calendar = try CalendarQuestion(days: range).answer(from: state, at: stamp)

    let latestNotes = calendar.flatMap(\.fasts).reversed().compactMap(\.note)
    let notes = Set(latestNotes.fitting(into: Limit.viewTextBytes).map(ExactText.init))
    for entry in calendar where entry.day <= today + Self.daysAhead && entry.hasContent {
      days.rows.append((entry.day.description, Self.row(for: entry, withNotes: notes)))
    }

    let past = calendar.filter { entry in (first...today).contains(entry.day) }
    periods.rows.append(("all", ViewPeriod(of: past, in: state)))
    for unit in [CalendarUnit.week, .month, .year] {
      let groups = calendar.sortedGroups { entry in unit.days(around: entry.day).lowerBound }
      for (start, days) in groups where unit.days(around: start).overlaps(first...today) {
        periods.rows.append(("\(unit.rawValue) \(start)", ViewPeriod(of: days, in: state)))
      }
    }
  }

  private static func row(for entry: CalendarDay, withNotes notes: Set<ExactText>) -> ViewDay {
    let fasts = entry.fasts.suffix(mostFastsInDay).map { fast in
      let note = fast.note.flatMap { note in notes.contains(ExactText(note)) ? note : nil }
      return ViewDay.ShortFast(
        offset: fast.startOffset, endShift: fast.endOffset - fast.startOffset, goal: fast.goal,
        isMissed: !fast.meetsGoal, start: fast.start.seconds - entry.day.number * Day.length,
        seconds: fast.end - fast.start, note: note, lacksNote: note != fast.note)
    }
    let bar = entry.fasts.count > 1 ? Trends.Bar(of: [entry]) : nil
    return ViewDay(
      plan: entry.plan, outcome: entry.outcome, shade: entry.shade, fasts: fasts, bar: bar)
  }
}

extension ViewPeriod {
  fileprivate init(of days: [CalendarDay], in state: State) {
    self.init(figures: Trends.Figures(of: days, in: state), goal: Trends.Bar(of: days)?.goal)
  }
}

extension CalendarDay {
  fileprivate var hasContent: Bool { plan != nil || shade != nil || !fasts.isEmpty }
}
