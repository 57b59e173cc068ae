import Core
import Host

/// The parts of the day that stand under the fast, in `ctl today` and in `ctl live`.
///
/// A part with nothing to say has no lines.
struct TodaySections {
  /// More would not leave the day on one screen.
  static let mostTodos = 8
  private static let timerBarWidth: Int = 10

  let today: Today
  let wording: Wording

  var all: [[StyledLine]] {
    [timers + nextRound + tracked, todos + blocked, weight + water, weather, problems].filter {
      !$0.isEmpty
    }
  }

  private var timers: [StyledLine] {
    let nameWidth = today.status.others.map(\.name.sanitized.width).max() ?? 0
    return today.status.others.map { timer in
      let view = TimerView(status: TimerStatus(timer: timer), wording: wording)
      let bar = view.status.bar(width: Self.timerBarWidth, at: wording.now)
      let progress = "\(view.elapsed(withSeconds: view.isShort)) of \(view.goal)"
      var remark = view.mood == .running ? "" : ", \(view.standing)"
      if let cycle = today.status.pomodoro, cycle.isTimed(by: timer) {
        remark += Self.place(in: cycle)
      }
      return StyledLine("\(view.title.padded(to: nameWidth)) \(bar) \(progress)\(remark)")
    }
  }

  private var nextRound: [StyledLine] {
    guard let cycle = today.status.pomodoro, cycle.phase == .ready else { return [] }
    return [StyledLine("\"ctl pomodoro\" starts \(cycle.roundText).")]
  }

  private var tracked: [StyledLine] {
    let total =
      today.secondsTracked > 0 ? "Tracked today: \(Length.clock(today.secondsTracked))" : nil
    let lines = [today.status.stopwatch?.trackingSentence(wording), total]
    return lines.compactMap(\.self).map { StyledLine($0) }
  }

  private static func place(in cycle: Pomodoro) -> String {
    guard cycle.phase == .work else { return ", after \(cycle.roundText)" }
    return ", \(cycle.roundText)" + (cycle.label.map { ": \($0)" } ?? "")
  }

  private var todos: [StyledLine] {
    let due = today.due
    let others = today.openCount - due.count
    guard !due.isEmpty else {
      guard others > 0 else { return [] }
      let opening = today.blockedCount == 0 ? "Nothing is due today. " : ""
      return [StyledLine("\(opening)\(others.counted("to-do is", "to-dos are")) open.")]
    }
    var lines = [StyledLine("Due", .bold)] + due.map(line)
    if others > 0 { lines.append(StyledLine("and \(others) more open", .dim)) }
    return lines
  }

  private var blocked: [StyledLine] {
    guard today.blockedCount > 0 else { return [] }
    let count = today.blockedCount.counted("blocked to-do is", "blocked to-dos are")
    return [StyledLine("\(count) due: ctl todo blocked", .yellow)]
  }

  /// The time comes first, so that it is the text which a narrow terminal cuts.
  private func line(for item: Item) -> StyledLine {
    let when = item.dueText(wording) ?? ""
    guard item.isOverdue(wording) else {
      return StyledLine("#\(item.number) \(when): \(item.text)")
    }
    return StyledLine("#\(item.number) overdue since \(when): \(item.text)", .red)
  }

  private var weight: [StyledLine] {
    guard let reading = today.weight, let amount = today.weightText else { return [] }
    let lines = [
      "Weight: \(amount), \(wording.day(reading.local.day))",
      today.weightTrendText.map { trend in "Trend: \(trend)" },
    ]
    return lines.compactMap(\.self).map { StyledLine($0) }
  }

  private var water: [StyledLine] {
    guard let amount = today.waterText else { return [] }
    return [StyledLine("Water: \(amount) today")]
  }

  private var problems: [StyledLine] {
    today.problems.map { StyledLine($0.message.followed(by: $0.hints), .yellow) }
  }

  private var weather: [StyledLine] {
    let reading = today.weather
    guard let now = reading.current else { return [] }
    let view = WeatherView(weather: reading, wording: wording)
    var parts = [view.sky(now), view.temperature(now.temperature)]
    if let forecast = reading.days.first(where: { $0.date == today.day }) {
      parts.append("today " + view.range(from: forecast.minimum, to: forecast.maximum))
    }
    var text = parts.joined(separator: ", ")
    if let place = reading.place { text = "\(place.name): \(text)" }
    if let age = view.ageIfOld { text += " (\(age))" }
    let credit = reading.provider.map { StyledLine($0.credit, .dim) }
    return [StyledLine(text), credit].compactMap { $0 }
  }
}
