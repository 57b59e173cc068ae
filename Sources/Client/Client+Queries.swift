import Core

extension Client {
  /// A timer with its progress, the eating window, and the other timers that are under way.
  public func status(of timer: String = GoalTimer.fast) async throws -> Reply<Status> {
    try await ask(.status(of: timer))
  }

  /// A timer's records, each with the journal entries that were written during it.
  ///
  /// - Parameters:
  ///   - timer: Whose records.
  ///   - from: The first day. A record belongs to the local day on which it ended.
  ///   - to: The last day.
  ///   - limit: Only this many of the latest.
  ///   - includingRunning: Also the run in progress, if today is among the days.
  /// - Returns: The records, oldest first.
  /// - Throws: A `Refusal` if `from` is after `to`, and otherwise as any call does.
  public func history(
    of timer: String = GoalTimer.fast, from: Day? = nil, to: Day? = nil, limit: Int? = nil,
    includingRunning: Bool = false
  ) async throws -> Reply<History> {
    try await ask(
      .history(of: timer, from: from, to: to, limit: limit, includingRunning: includingRunning))
  }

  /// Totals and streaks over the fasts that ended on these days, or on any day.
  ///
  /// The current streak is counted up to `now`, which is the daemon's time unless given.
  public func statistics(
    from: Day? = nil, to: Day? = nil, now: Instant? = nil
  ) async throws -> Reply<Statistics> {
    let moment = now.map { Moment($0, offset: nil) }
    return try await ask(.statistics(from: from, to: to, now: moment))
  }

  /// A timer's rounds and time by day and by label, over these days or over all.
  public func totals(
    of timer: String, from: Day? = nil, to: Day? = nil
  ) async throws -> Reply<TimerTotals> {
    try await ask(.totals(of: timer, from: from, to: to))
  }

  /// The pomodoro cycle with its timer, or `nil` if none is going on.
  public func pomodoro() async throws -> Reply<PomodoroStatus?> {
    try await ask(.pomodoro)
  }

  /// Lists to-dos, except those that wait for a later day or for another to-do.
  ///
  /// - Parameters:
  ///   - filter: Which to list; the stored filter unless given.
  ///   - tags: Only those with all of these tags.
  ///   - search: Only those that hold all of these words, in any letter case.
  ///   - limit: At most this many.
  ///   - completedLimit: At most this many completed ones.
  /// - Returns: The open ones by due date and priority, then the completed ones, latest first.
  /// - Throws: A `Refusal` if a limit is negative, and otherwise as any call does.
  public func todos(
    filter: Filter? = nil, tags: [String] = [], search: String? = nil, limit: Int? = nil,
    completedLimit: Int? = nil
  ) async throws -> Reply<[Item]> {
    let conditions = TodoConditions(tags: tags, search: search)
    return try await ask(
      .todos(filter: filter, conditions, limit: limit, completedLimit: completedLimit))
  }

  /// The open to-dos that are due on `day` or before, the most urgent first.
  public func todos(dueBy day: Day, limit: Int? = nil) async throws -> Reply<[Item]> {
    try await ask(.todos(filter: .active, TodoConditions(dueBy: day), limit: limit))
  }

  /// The to-dos that are hidden until a later day, the most urgent first.
  public func waitingTodos(limit: Int? = nil) async throws -> Reply<[Item]> {
    try await ask(.todos(filter: .active, waiting: .only, limit: limit))
  }

  /// The to-dos that come after one which is still to be done, the most urgent first.
  public func blockedTodos(limit: Int? = nil) async throws -> Reply<[Item]> {
    try await ask(.todos(filter: .active, blocked: .only, limit: limit))
  }

  /// How many to-dos are open, waiting, blocked and completed, and the stored filter.
  public func todoCounts() async throws -> Reply<TodoCounts> {
    try await ask(.todoCounts())
  }

  /// The latest `limit` readings of one kind, or of all, on these local days. Oldest first.
  public func measurements(
    of kind: String? = nil, from: Day? = nil, to: Day? = nil, limit: Int? = nil
  ) async throws -> Reply<[Reading]> {
    try await ask(.measurements(of: kind, from: from, to: to, limit: limit))
  }

  /// A kind's readings by day, smoothed. They are in `unit`, or else in the one it is shown in.
  public func trend(
    of kind: String, unit: String? = nil, from: Day? = nil, to: Day? = nil
  ) async throws -> Reply<Trend> {
    try await ask(.trend(of: kind, unit: unit, from: from, to: to))
  }

  /// Any query, such as `today`, `calendar` or `parse`, with its answer as JSON.
  public func query(_ name: String, _ arguments: KeyValuePairs<String, JSON?> = [:]) async throws
    -> Reply<JSON>
  {
    try await ask(TypedQuery(name, arguments))
  }

  package func ask<Value>(_ query: TypedQuery<Value>) async throws -> Reply<Value> {
    try await request(query.request) { reply in try Value(json: reply["value"]) }
  }
}
