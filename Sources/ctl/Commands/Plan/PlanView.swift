import Core

/// `ctl plan`: the week, each change that is to come, the rest dates and the next fast.
struct PlanView {
  let plan: PlanOverview
  /// Whether the first week is the one in force today, and not on a day that was asked for.
  let isOfToday: Bool
  let wording: Wording

  var lines: [String] {
    let weeks = plan.weeks.enumerated().map { position, week in
      position == 0 && isOfToday ? current(week) : dated(week)
    }
    let width = Terminal.width ?? .max
    let outlook = outlook.flatMap { $0.wrapped(to: width) }
    return Array((weeks + [outlook]).filter { !$0.isEmpty }.joined(separator: [""]))
  }

  private func current(_ week: PlanOverview.Week) -> [String] {
    guard week.days.isEmpty else { return table(of: week, marking: week.from.dayOfWeek).lines }
    guard plan.weeks.count == 1 else { return ["There is no plan for today."] }
    return ["There is no plan. \"ctl plan mon-thu 16h 20:00\" begins one."]
  }

  private func dated(_ week: PlanOverview.Week) -> [String] {
    let opening = "From \(week.from.fullDate)"
    guard !week.days.isEmpty else { return ["\(opening) there is no plan."] }
    return ["\(opening):"] + table(of: week, marking: nil).lines
  }

  private func table(of week: PlanOverview.Week, marking today: Day.Weekday?) -> Table {
    var table = Table([.left("Day"), .left("Goal"), .left("Start"), .left("")])
    for weekday in Day.Weekday.allCases {
      let day = week.days.first { $0.weekday == weekday }
      let goal = day.map { $0.plan.goal.map(Length.text) ?? "rest" } ?? "as usual"
      let cover = day?.coveredBy.map { "within \($0.name.sentenceCased)'s fast" }
      let remarks = [weekday == today ? "today" : nil, cover].compactMap(\.self)
      let start = day?.plan.start.map(wording.clock) ?? ""
      table.add([weekday.shortName, goal, start, remarks.joined(separator: ", ")])
    }
    return table
  }

  private var outlook: [String] {
    var lines = plan.rest.map { "Rest: \($0.days.phrase)." }
    if isOfToday, let next = plan.next {
      lines.append("Next fast: \(Length.text(next.goal)), \(next.phrase(wording)).")
    }
    return lines
  }
}
