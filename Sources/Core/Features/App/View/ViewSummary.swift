/// The answers that a phone has as they are. Each member is a row of its table.
struct ViewSummary: Fielded {
  static let blank = ViewSummary()
  static let fields: [Field<ViewSummary>] = [
    Field("firstDay", \.firstDay), Field("glance", \.glance), Field("plan", \.plan),
    Field("kinds", \.kinds), Field("absentTodos", \.absentTodos),
    Field("thisWeek", \.thisWeek), Field("lastWeek", \.lastWeek),
  ]

  /// Where the history begins.
  var firstDay = Day(number: 0)
  var glance = Glance.blank
  var plan = PlanOverview.blank
  var kinds: [ViewKind] = []
  var absentTodos = AbsentTodos.blank
  /// Their days, to-dos and entries are in the tables.
  var thisWeek = Review.blank
  var lastWeek = Review.blank
}

extension ViewSummary {
  /// How many to-dos the table has no room for.
  struct AbsentTodos: Fielded {
    static let blank = AbsentTodos(open: 0, completed: 0)
    static let fields: [Field<AbsentTodos>] = [
      Field("open", \.open), Field("completed", \.completed),
    ]

    var open: Int
    var completed: Int
  }

  /// What the tiles of one day show.
  struct Glance: Fielded {
    static let blank = Glance(day: Day(number: 0))
    static let fields: [Field<Glance>] = [
      Field("day", \.day), Field("streak", \.streak),
      Field("weightTrendText", \.weightTrendText), Field("waterText", \.waterText),
      Field("problems", \.problems),
    ]

    var day: Day
    var streak: Int?
    var weightTrendText: String?
    var waterText: String?
    var problems: [Problem] = []
  }
}

/// A to-do with its place in the list.
struct ViewTodo: Fielded {
  static let blank = ViewTodo(todo: .blank, urgency: 0)
  static let fields: [Field<ViewTodo>] = [
    Field("todo", \.todo), Field("urgency", \.urgency),
    Field("blockedBy", \.blockedBy, sparse: true),
  ]

  var todo: Item
  /// The lowest comes first, and among equals the lowest number.
  var urgency: Int
  /// The numbers of the open to-dos that it waits for.
  var blockedBy: [Int] = []
}

extension AppView.Tables {
  /// A phone has at least so many completed to-dos and entries, and all since last week began.
  private static let latestCount = 30
  private static let mostOpenTodos = 300
  private static let daysOfPastRests = 366

  mutating func addRecentRecords(from state: State, at stamp: Stamp) throws {
    let today = TodayQuestion(limit: 0, viewpoint: Viewpoint()).answer(from: state, at: stamp)
    summary.glance = ViewSummary.Glance(
      day: today.day, streak: today.streak,
      weightTrendText: today.weightTrendText, waterText: today.waterText, problems: today.problems)
    summary.plan = PlanQuestion(first: nil, viewpoint: Viewpoint()).answer(from: state, at: stamp)
    summary.plan.rest = state.rests(from: today.day + -Self.daysOfPastRests)

    let reviews = try [today.day, today.day + -Day.daysPerWeek].map { day in
      let week = DayRange(CalendarUnit.week.days(around: day))
      return try ReviewQuestion(range: week, viewpoint: Viewpoint()).answer(from: state, at: stamp)
    }
    summary.thisWeek = reviews[0].forPhone
    summary.lastWeek = reviews[1].forPhone

    let open = state.todos.ordered(by: Item.openByUrgency).prefix(Self.mostOpenTodos)
    let completed = state.todos.ordered(by: Item.completedByTime, reversed: true)
      .prefix(max(Self.latestCount, reviews.flatMap(\.completed).count))
    let items = (Array(open) + completed).fitting(into: Limit.viewTextBytes)
    let blockers = Blockers(in: state)
    todos.rows = items.map { item in
      let blockedBy = blockers.numbers(blocking: item)
      return (item.id, ViewTodo(todo: item, urgency: Urgency.of(item), blockedBy: blockedBy))
    }
    let listedCompleted = items.count(where: \.completed)
    summary.absentTodos = ViewSummary.AbsentTodos(
      open: state.todos.count(in: Item.openByUrgency) - (items.count - listedCompleted),
      completed: state.todos.count(in: Item.completedByTime) - listedCompleted)

    let written = state.entries.ordered(by: Entry.byTime, reversed: true)
      .prefix(max(Self.latestCount, reviews.flatMap(\.entries).count))
    entries = Keyed(written.fitting(into: Limit.viewTextBytes).map { entry in (entry.id, entry) })
  }
}

extension Review {
  fileprivate var forPhone: Review {
    var review = self
    review.fasts.days = []
    // Tracked time grows by the second, so each view would differ from the last and cost a message.
    review.time = .blank
    review.completed = []
    review.entries = []
    review.next.due = []
    review.next.overdue = []
    return review
  }
}
