import Core

// Core declares each result once, for the daemon that writes it and the client that reads it.
extension Client {
  /// A timer and the day around it, at the time when the daemon answered.
  public typealias Status = StatusReport
  /// A timer's runs, with the journal entries that were written during each.
  public typealias History = Core.History
  /// Totals and streaks over finished fasts.
  public typealias Statistics = Core.Statistics
  /// How often and how long a timer ran.
  public typealias TimerTotals = Core.TimerTotals
  /// How many to-dos there are, whatever the filter.
  public typealias TodoCounts = Core.TodoCounts
}
