import Core

extension Fast {
  /// The goal as a table shows it, with a tick if it was met.
  var goalText: String {
    guard let goal else { return "-" }
    return Length.text(goal) + tick
  }

  /// What to put after a figure to show that the goal was met.
  var tick: String { meetsGoal ? " ✓" : "" }
}

extension History.Finished {
  /// The day that the calendar has it on.
  var calendarDay: Day { plannedDay ?? fast.localEnd.day }
}
