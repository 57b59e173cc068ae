import Client
import Core

/// What there is to know about one day, for `ctl today` and `ctl live`.
struct Overview: Sendable {
  /// More would not leave the day on one screen.
  static let mostTodos: Int = 8

  /// The day that the to-dos are due by.
  let day: Day
  let fast: TimerStatus
  /// The other timers that are running or paused.
  let timers: [GoalTimer]
  let pomodoro: Pomodoro?
  let dueTodos: [Item]
  let openTodoCount: Int
  let weight: Reading?
  /// The unit to show it in.
  let weightUnit: String?
  let weather: Weather
  let sync: SyncStatus

  init(
    day: Day, status: Client.Status, dueTodos: [Item], counts: Client.TodoCounts, weight: Reading?,
    weather: JSON, sync: JSON, preferences: Preferences
  )
    throws
  {
    self.day = day
    fast = TimerStatus(timer: status.timer, lastEnd: status.lastEnd, windowEnd: status.windowEnd)
    timers = status.others
    pomodoro = status.pomodoro
    self.dueTodos = dueTodos
    openTodoCount = counts.open
    self.weight = weight
    weightUnit = preferences.measurements.unit(of: Quantity.weight.rawValue)
    self.weather = try Weather(json: weather)
    self.sync = try SyncStatus(json: sync)
  }
}
