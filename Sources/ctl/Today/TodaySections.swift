import Core

/// The parts of the day that stand under the fast, in `ctl today` and in `ctl live`.
///
/// A part with nothing to say has no lines.
struct OverviewSections {
  private static let timerBarWidth: Int = 10

  let overview: Overview
  let wording: Wording

  var all: [[StyledLine]] {
    [timers + nextRound, todos, weight, weather, sync].filter { !$0.isEmpty }
  }

  private var timers: [StyledLine] {
    let nameWidth = overview.timers.map(\.name.sanitized.width).max() ?? 0
    return overview.timers.map { timer in
      let view = TimerView(status: TimerStatus(timer: timer), wording: wording)
      let bar = view.status.bar(width: Self.timerBarWidth, at: wording.now)
      let progress = "\(view.elapsed(withSeconds: view.isShort)) of \(view.goal)"
      var remark = view.mood == .running ? "" : ", \(view.standing)"
      if let cycle = overview.pomodoro, cycle.isTimed(by: timer) { remark += Self.place(in: cycle) }
      return StyledLine("\(view.title.padded(to: nameWidth)) \(bar) \(progress)\(remark)")
    }
  }

  private var nextRound: [StyledLine] {
    guard let cycle = overview.pomodoro, cycle.phase == .ready else { return [] }
    return [StyledLine("\"ctl pomodoro\" starts \(cycle.roundText).")]
  }

  private static func place(in cycle: Pomodoro) -> String {
    guard cycle.phase == .work else { return ", after \(cycle.roundText)" }
    return ", \(cycle.roundText)" + (cycle.label.map { ": \($0)" } ?? "")
  }

  private var todos: [StyledLine] {
    let due = overview.dueTodos
    let others = overview.openTodoCount - due.count
    guard !due.isEmpty else {
      guard others > 0 else { return [] }
      return [StyledLine("Nothing is due today. \(others.counted("to-do is", "to-dos are")) open.")]
    }
    var lines = [StyledLine("Due", .bold)] + due.map(line)
    if others > 0 { lines.append(StyledLine("and \(others) more open", .dim)) }
    return lines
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
    guard let reading = overview.weight else { return [] }
    let amount = reading.amount.text(in: overview.weightUnit)
    return [StyledLine("Weight: \(amount), \(wording.day(reading.local.day))")]
  }

  /// Sync is mentioned only while it needs the user.
  private var sync: [StyledLine] {
    let failure = overview.sync.failingSince.map { since in
      "Sync has been failing since \(wording.time(since)). \"ctl sync\" says why."
    }
    return [overview.sync.conflictSentence, failure].compactMap(\.self).map {
      StyledLine($0, .yellow)
    }
  }

  private var weather: [StyledLine] {
    let reading = overview.weather
    guard let now = reading.current else { return [] }
    let view = WeatherView(weather: reading, wording: wording)
    var parts = [view.sky(now), view.temperature(now.temperature)]
    if let today = reading.days.first(where: { $0.date == wording.today }) {
      parts.append("today " + view.range(from: today.minimum, to: today.maximum))
    }
    var text = parts.joined(separator: ", ")
    if let place = reading.place { text = "\(place.name): \(text)" }
    if let age = view.ageIfOld { text += " (\(age))" }
    let credit = reading.provider.map { StyledLine($0.credit, .dim) }
    return [StyledLine(text), credit].compactMap { $0 }
  }
}
