import Core

/// A query with the type of its answer, as ``Call`` is for an action.
///
/// Both ``Client`` and `ctl` ask through these, so a query's name and arguments are spelled once.
package struct TypedQuery<Value: Sendable>: Sendable {
  package private(set) var request: JSON
  /// Decodes the `value` of the reply.
  package let read: @Sendable (JSON) throws -> Value

  package init(
    _ name: String, _ arguments: KeyValuePairs<String, JSON?> = [:],
    read: @escaping @Sendable (JSON) throws -> Value
  ) {
    request = Requests.query(name, arguments)
    self.read = read
  }
}

extension TypedQuery<Client.Status> {
  package static func status(of timer: String) -> TypedQuery {
    TypedQuery("status", ["timer": timer.json]) { try Client.Status(json: $0) }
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
    return TypedQuery("history", arguments) { try Client.History(json: $0) }
  }
}

extension TypedQuery<Client.Statistics> {
  package static func statistics(from: Day?, to: Day?, now: Moment?) -> TypedQuery {
    let arguments: KeyValuePairs<String, JSON?> = [
      "from": from?.json,
      "to": to?.json,
      "now": now?.json,
    ]
    return TypedQuery("stats", arguments) { try Client.Statistics(json: $0) }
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
    return TypedQuery("timer.totals", arguments) { try Client.TimerTotals(json: $0) }
  }
}

extension TypedQuery<PomodoroStatus?> {
  package static var pomodoro: TypedQuery {
    TypedQuery("pomodoro") { try PomodoroStatus?(json: $0) }
  }
}

extension TypedQuery<[Item]> {
  package static func todos(
    filter: Filter?, waiting: Waiting? = nil, _ conditions: TodoConditions = TodoConditions(),
    limit: Int? = nil, completedLimit: Int? = nil
  ) -> TypedQuery {
    let arguments: KeyValuePairs<String, JSON?> = [
      "filter": filter?.json,
      "waiting": waiting?.json,
      "limit": limit?.json,
      "completedLimit": completedLimit?.json,
    ]
    return TypedQuery("todos", arguments) { try [Item](json: $0) }.narrowed(by: conditions)
  }
}

extension TypedQuery<Client.TodoCounts> {
  package static func todoCounts(_ conditions: TodoConditions = TodoConditions()) -> TypedQuery {
    TypedQuery("todo.counts") { try Client.TodoCounts(json: $0) }.narrowed(by: conditions)
  }
}

extension TypedQuery {
  fileprivate func narrowed(by conditions: TodoConditions) -> TypedQuery {
    var query = self
    for (name, value) in conditions.arguments {
      query.request = query.request.with(name, value)
    }
    return query
  }
}

extension TypedQuery<[Entry]> {
  package static func entries(
    from: Day?, to: Day?, tags: [String], search: String?, limit: Int?
  ) -> TypedQuery {
    let arguments: KeyValuePairs<String, JSON?> = [
      "from": from?.json,
      "to": to?.json,
      "tags": tags.json,
      "search": search?.json,
      "limit": limit?.json,
    ]
    return TypedQuery("entries", arguments) { try [Entry](json: $0) }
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
    return TypedQuery("measurements", arguments) { try [Reading](json: $0) }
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
    return TypedQuery("measurement.trend", arguments) { try Trend(json: $0) }
  }
}

extension TypedQuery where Value: Record {
  /// `id` is also a number or `last`, which `group` narrows.
  package static func record(_ id: String, of group: String? = nil) -> TypedQuery {
    TypedQuery("record", ["kind": Value.kind.json, "id": id.json, "of": group?.json]) {
      try Value(json: $0)
    }
  }
}
