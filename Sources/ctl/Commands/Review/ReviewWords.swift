import Core

/// A review's sentences and its table of fasts, which the screen and the Markdown page share.
///
/// They only say what happened. A day without its fast is told, and never judged.
struct ReviewWords {
  private static let namedLabels = 3

  let review: Review
  let wording: Wording

  var title: String {
    let days = review.days
    guard CalendarUnit(spanning: days) == .week else { return days.phrase }
    return "\(CalendarUnit.week.name(around: days.lowerBound)), \(days.phrase)"
  }

  // MARK: Fasts

  var fasts: String {
    let tally = review.fasts.tally
    let totals = tally.totals
    // The verb says which days the fasts count for.
    let verb = tally.planned > 0 ? "begun" : "ended"
    let total = totals.count == 0 ? "" : ", \(Length.span(totals.totalSeconds)) in all"
    var sentences = ["\(totals.count == 0 ? "None" : String(totals.count)) \(verb)\(total)."]

    let judged = tally.planned - tally.open
    if judged > 0 {
      let rest = tally.open > 0 ? ", \(tally.open) still open" : ""
      sentences.append("\(tally.kept) of \(judged.counted("planned day")) kept\(rest).")
    } else if tally.open > 0 {
      sentences.append("\(tally.open.counted("planned day")) still open.")
    } else if totals.count > 0 {
      sentences.append("\(totals.goalsMet.counted("goal")) met.")
    }
    if let streak = review.fasts.streak, streak > 0 {
      sentences.append("Streak: \(streak.counted("day")).")
    }
    return sentences.joined(separator: " ")
  }

  /// The titles and the rows, unless nothing was planned or fasted. Brief ones fit 40 columns.
  func fastTable(isBrief: Bool = false) -> (titles: [String], rows: [[String]])? {
    let fasts = review.fasts
    guard fasts.tally.totals.count + fasts.tally.planned + fasts.tally.rest > 0 else { return nil }
    guard fasts.periods.isEmpty else {
      return (["Period", "Fasts", "Goals met", "Total", "Days kept"], fasts.periods.map(row))
    }
    return (["Day", "Plan", "Fasted", "Result"], fasts.days.map { row(for: $0, isBrief: isBrief) })
  }

  private func row(for period: FastsReview.Tally) -> [String] {
    let totals = period.totals
    let judged = period.planned - period.open
    return [
      period.name ?? "", String(totals.count), String(totals.goalsMet),
      totals.count == 0 ? "" : Length.span(totals.totalSeconds),
      judged == 0 ? "" : "\(period.kept) of \(judged)",
    ]
  }

  private func row(for day: CalendarDay, isBrief: Bool) -> [String] {
    var plan = day.outcome == nil ? nil : day.plan
    if isBrief { plan?.start = nil }
    let lengths = day.fasts.map { fast in
      let length = Length.span(fast.length)
      guard !isBrief, let goal = fast.goal, goal != plan?.goal else { return length }
      return "\(length) (\(Length.text(goal)) goal)"
    }
    let result = result(of: day, covered: isBrief ? "covered" : "within a longer fast")
    return [day.day.shortDate, plan?.text(wording) ?? "", lengths.listed(atMost: 3) { $0 }, result]
  }

  private func result(of day: CalendarDay, covered: String) -> String {
    switch day.outcome {
    case .kept: day.fasts.isEmpty ? "✓ " + covered : "✓"
    case .running: "running"
    case .notKept where day.fasts.isEmpty: day.shade == nil ? "none begun" : covered
    case .rest, nil: day.fasts.contains(where: \.meetsGoal) ? "✓" : ""
    case .notKept, .open: ""
    }
  }

  // MARK: The rest. Each is `nil` if there is nothing to say.

  var weight: String? {
    guard let weight = review.weight else { return nil }
    let period = weight.period
    let change = period.changeText.map { " (\($0) from the \(periodName) before)" } ?? ""
    let average = period.count == 1 ? "" : " on average"
    let perWeek = weight.perWeek.map { ", " + Amount($0, unit: period.unit).perWeekText } ?? ""
    return """
      \(period.text(of: period.average))\(average)\(change). \
      Trend: \(period.text(of: period.trend))\(perWeek).
      """
  }

  var time: String? {
    let sheet = review.time
    guard sheet.runCount > 0 else { return nil }
    let labels = sheet.labels.compactMap { total in
      total.label.map { "\($0.quoted) \(Length.text(total.seconds))" }
    }
    let named = labels.isEmpty ? "" : ": " + labels.listed(atMost: Self.namedLabels) { $0 }
    return "\(Length.text(sheet.totalSeconds)) in \(sheet.runCount.counted("run"))\(named)."
  }

  var completed: String? {
    review.completed.isEmpty ? nil : review.completed.count.counted("to-do")
  }

  var written: String? {
    review.entries.isEmpty ? nil : review.entries.count.counted("entry", "entries")
  }

  /// Its days are named by date, since a page may be read weeks later.
  var next: String? {
    let next = review.next
    var sentences: [String] = []
    if let goalAt = next.goalAt {
      let verb = goalAt > wording.now ? "falls" : "fell"
      sentences.append("The running fast's goal \(verb) \(dated(goalAt)).")
    }
    if let fast = next.fast {
      let start = fast.start.map(dated) ?? fast.day.shortDate
      let verb = fast.hasPassed(at: wording.now) ? "was" : "is"
      sentences.append("\(Length.text(fast.goal)) \(verb) planned for \(start).")
    }
    sentences += next.rest.map { "Rest: \($0.days.phrase)." }
    if !next.due.isEmpty {
      sentences.append("\(next.due.count.counted("to-do is", "to-dos are")) due within a week.")
    }
    return sentences.joined(separator: " ").nonEmpty
  }

  /// As in "Tue 3 Mar: Buy salt".
  func line(forCompleted item: Item) -> String {
    "\(item.completionDay(in: wording.zone)?.shortDate ?? ""): \(item.text)"
  }

  func line(forDue item: Item) -> String {
    let due = item.dueAt.map(dated) ?? item.due?.shortDate ?? ""
    return "\(item.isOverdue(wording) ? "Overdue since " : "")\(due): \(item.text)"
  }

  /// As in "Tue 3 Mar 20:00".
  func dated(_ local: LocalTime) -> String {
    "\(local.day.shortDate) \(wording.clock(local))"
  }

  private func dated(_ instant: Instant) -> String {
    dated(wording.zone.local(instant))
  }

  private var periodName: String {
    CalendarUnit(spanning: review.days)?.rawValue ?? review.days.dayCount.counted("day")
  }
}
