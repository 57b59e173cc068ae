import Core
import Host

/// A query with the type of its answer, as ``Call`` is for an action.
///
/// Both ``Client`` and `ctl` ask through these, so a query's name and arguments are spelled once.
package struct TypedQuery<Value: Coded>: Sendable {
  package private(set) var request: JSON

  package init(_ name: String, _ arguments: KeyValuePairs<String, JSON?> = [:]) {
    request = Requests.query(name, arguments)
  }

  /// A query that `parse` has made.
  package init(request: JSON) {
    self.request = request
  }

  /// The same query, asked from this process's time zone.
  package func askedHere() -> TypedQuery {
    var query = self
    query.request = request.with("at", Zone.system.moment(.now).json)
    return query
  }
}

extension TypedQuery<Client.Status> {
  package static func status(of timer: String) -> TypedQuery {
    TypedQuery("status", ["timer": timer.json])
  }
}

extension TypedQuery<Client.History> {
  package static func history(
    of timer: String = GoalTimer.fast, from: Day?, to: Day?, limit: Int? = nil,
    includingRunning: Bool = false
  ) -> TypedQuery {
    let arguments: KeyValuePairs<String, JSON?> = [
      "timer": timer.json,
      "from": from?.json,
      "to": to?.json,
      "limit": limit?.json,
      "running": includingRunning.json,
    ]
    return TypedQuery("history", arguments)
  }
}

extension TypedQuery<Client.Statistics> {
  package static func statistics(from: Day?, to: Day?, now: Moment?) -> TypedQuery {
    let arguments: KeyValuePairs<String, JSON?> = [
      "from": from?.json,
      "to": to?.json,
      "now": now?.json,
    ]
    return TypedQuery("stats", arguments)
  }
}

extension TypedQuery<Client.TimerTotals> {
  package static func totals(
    of timer: String, from: Day?, to: Day?, dayLimit: Int? = nil
  ) -> TypedQuery {
    let arguments: KeyValuePairs<String, JSON?> = [
      "timer": timer.json,
      "from": from?.json,
      "to": to?.json,
      "limit": dayLimit?.json,
    ]
    return TypedQuery("timer.totals", arguments)
  }
}

extension TypedQuery<PomodoroStatus?> {
  package static var pomodoro: TypedQuery {
    TypedQuery("pomodoro")
  }
}

extension TypedQuery<TodoDetails> {
  package static func todo(_ id: String) -> TypedQuery {
    TypedQuery("todo", ["id": id.json])
  }
}

extension TypedQuery<[Item]> {
  /// The same query, with what blocks each to-do.
  package var listed: TypedQuery<[ListedTodo]> { TypedQuery<[ListedTodo]>(request: request) }

  package static func todos(
    filter: Filter?, waiting: Visibility? = nil, blocked: Visibility? = nil,
    _ conditions: TodoConditions = TodoConditions(),
    limit: Int? = nil, completedLimit: Int? = nil
  ) -> TypedQuery {
    let arguments: KeyValuePairs<String, JSON?> = [
      "filter": filter?.json,
      "waiting": waiting?.json,
      "blocked": blocked?.json,
      "limit": limit?.json,
      "completedLimit": completedLimit?.json,
    ]
    return TypedQuery("todos", arguments).narrowed(by: conditions)
  }
}

extension TypedQuery<Client.TodoCounts> {
  package static func todoCounts(_ conditions: TodoConditions = TodoConditions()) -> TypedQuery {
    TypedQuery("todo.counts").narrowed(by: conditions)
  }
}

extension TypedQuery {
  package func narrowed(by words: SearchWords) -> TypedQuery {
    TypedQuery(request: request.merging(words.arguments))
  }

  fileprivate func narrowed(by conditions: TodoConditions) -> TypedQuery {
    var query = self
    query.request = request.merging(conditions.json)
    return query
  }
}

extension TypedQuery<[SearchHit]> {
  package static func search(from: Day?, to: Day?, limit: Int?) -> TypedQuery {
    TypedQuery("search", ["from": from?.json, "to": to?.json, "limit": limit?.json]).askedHere()
  }
}

extension TypedQuery<[ListedEntry]> {
  package static func entries(from: Day?, to: Day?, onThisDay: Day?, limit: Int?) -> TypedQuery {
    let arguments: KeyValuePairs<String, JSON?> = [
      "from": from?.json,
      "to": to?.json,
      "onThisDay": onThisDay?.json,
      "limit": limit?.json,
    ]
    return TypedQuery("entries", arguments)
  }
}

extension TypedQuery<[Reading]> {
  package static func measurements(
    of kind: String?, from: Day? = nil, to: Day? = nil, limit: Int? = nil
  ) -> TypedQuery {
    let arguments: KeyValuePairs<String, JSON?> = [
      "kind": kind?.json,
      "from": from?.json,
      "to": to?.json,
      "limit": limit?.json,
    ]
    return TypedQuery("measurements", arguments)
  }
}

extension TypedQuery<Trend> {
  package static func trend(of kind: String, unit: String?, from: Day?, to: Day?) -> TypedQuery {
    let arguments: KeyValuePairs<String, JSON?> = [
      "kind": kind.json,
      "unit": unit?.json,
      "from": from?.json,
      "to": to?.json,
    ]
    return TypedQuery("measurement.trend", arguments)
  }
}

extension TypedQuery where Value: Record {
  /// `id` is also a number or `last`, which `group` narrows.
  package static func record(_ id: String, of group: String? = nil) -> TypedQuery {
    TypedQuery("record", ["kind": Value.kind.json, "id": id.json, "of": group?.json])
  }
}

extension TypedQuery<[Period]> {
  package static func periods(
    by grouping: Grouping, of timer: String = GoalTimer.fast, from: Day?, to: Day?,
    limit: Int? = nil
  ) -> TypedQuery {
    let arguments: KeyValuePairs<String, JSON?> = [
      "by": grouping.json,
      "timer": timer.json,
      "from": from?.json,
      "to": to?.json,
      "limit": limit?.json,
    ]
    return TypedQuery("periods", arguments)
  }
}

extension TypedQuery<Today> {
  package static func today(limit: Int?) -> TypedQuery {
    TypedQuery("today", ["limit": limit?.json]).askedHere()
  }
}

extension TypedQuery<Display> {
  package static var display: TypedQuery { TypedQuery("display") }
}

extension TypedQuery<[CalendarDay]> {
  package static func calendar(_ days: ClosedRange<Day>) -> TypedQuery {
    TypedQuery("calendar", ["from": days.lowerBound.json, "to": days.upperBound.json]).askedHere()
  }
}

extension TypedQuery<Report> {
  package static func report(of days: ClosedRange<Day>?) -> TypedQuery {
    TypedQuery("report", ["from": days?.lowerBound.json, "to": days?.upperBound.json]).askedHere()
  }
}

extension TypedQuery<PlanOverview> {
  package static func plan(from: Day?) -> TypedQuery {
    TypedQuery("plan", ["from": from?.json]).askedHere()
  }
}

extension TypedQuery<[MeasuredPeriod]> {
  package static func periods(
    ofKind kind: String, by unit: CalendarUnit, from: Day?, to: Day?, limit: Int?
  ) -> TypedQuery {
    let arguments: KeyValuePairs<String, JSON?> = [
      "kind": kind.json,
      "by": unit.json,
      "from": from?.json,
      "to": to?.json,
      "limit": limit?.json,
    ]
    return TypedQuery("measurement.periods", arguments)
  }
}

extension TypedQuery<Review> {
  package static func review(from: Day?, to: Day?) -> TypedQuery {
    TypedQuery("review", ["from": from?.json, "to": to?.json]).askedHere()
  }
}

extension TypedQuery<Tracking> {
  package static var tracking: TypedQuery { TypedQuery("track").askedHere() }
}

extension TypedQuery<Timesheet> {
  package static func timesheet(from: Day?, to: Day?, by grouping: Timesheet.Grouping?)
    -> TypedQuery
  {
    TypedQuery("timesheet", ["from": from?.json, "to": to?.json, "by": grouping?.json]).askedHere()
  }
}
