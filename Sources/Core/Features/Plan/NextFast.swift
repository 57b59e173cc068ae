/// The next fast that the plan has.
package struct NextFast: Fielded {
  package static let blank = NextFast(day: Day(number: 0), goal: 0)
  package static let fields: [Field<NextFast>] = [
    Field("day", \.day), Field("goal", \.goal), Field("start", \.start),
  ]

  package var day: Day
  package var goal: Int
  /// It may have passed, while its day has not.
  package var start: Instant?

  /// As in "today 20:00", or "tomorrow" if it has no time.
  private func when(_ wording: Wording) -> String {
    // After midnight, the plan's day goes on for some hours.
    start.map(wording.time) ?? (day < wording.today ? "tonight" : wording.day(day))
  }

  /// As in "planned for today 20:00", or "was planned for" once that has passed.
  package func phrase(_ wording: Wording) -> String {
    let verb = hasPassed(at: wording.now) ? "was planned" : "planned"
    return "\(verb) for \(when(wording))"
  }

  /// Whether its time to start has come. One without a time never passes.
  package func hasPassed(at now: Instant) -> Bool {
    start.map { $0 <= now } ?? false
  }
}

extension State {
  /// The first planned day from today on that no fast has taken.
  func nextFast(at stamp: Stamp) -> NextFast? {
    let plan = plan
    guard !plan.isEmpty else { return nil }
    let afterRunning = plan.days(ofRunning: fast, at: stamp).map { $0.upperBound + 1 }
    let afterLast = lastFast.map { plan.firstFreeDay(after: $0, in: stamp.zone) }
    let first = [afterRunning, afterLast].compactMap(\.self).reduce(plan.today(at: stamp), max)
    for day in plan.daysToSearch(from: first) {
      guard let goal = plan[day]?.goal else { continue }
      return NextFast(day: day, goal: goal, start: plan.plannedStart(on: day, in: stamp.zone))
    }
    return nil
  }

  /// When the eating window after the last fast ends, unless a fast is running.
  ///
  /// That is the next planned start. If that has no time, the window has its usual length, or after a
  /// rest or a long fast runs to the hour at which the last fast began.
  func windowEnd(in zone: Zone) -> Instant? {
    guard !fast.isActive, let last = lastFast else { return nil }
    let plan = plan
    let usualEnd = usualWindowEnd(after: last)
    guard !plan.isEmpty else { return usualEnd }

    let freeDays = plan.daysToSearch(from: plan.firstFreeDay(after: last, in: zone))
    guard let day = freeDays.first(where: { !plan.isRest($0) }) else { return nil }
    if let start = plan.plannedStart(on: day, in: zone) { return start }
    if let usualEnd, !plan.isRest(plan.day(of: zone.local(usualEnd))) { return usualEnd }
    guard plan[day] != nil else { return nil }

    let end = zone.instant(at: plan.time(TimeOfDay(seconds: last.localStart.time), on: day))
    return end > last.end ? end : nil
  }

  private func usualWindowEnd(after last: Fast) -> Instant? {
    let restOfTheDay = Day.length - (last.goal ?? fast.goal)
    let length = preferences.timers.window ?? restOfTheDay
    return length > 0 ? last.end + length : nil
  }
}

extension Plan {
  fileprivate func plannedStart(on day: Day, in zone: Zone) -> Instant? {
    self[day]?.start.map { zone.instant(at: time($0, on: day)) }
  }

  /// The first day that is left for another fast: one whose planned start is after this one's end.
  ///
  /// A fast that was broken off before its own day's start leaves that very day.
  fileprivate func firstFreeDay(after fast: Fast, in zone: Zone) -> Day {
    func isStartAhead(on day: Day) -> Bool? {
      plannedStart(on: day, in: zone).map { $0 > fast.end }
    }
    let last = days(of: fast).upperBound
    if isStartAhead(on: last) == true, !isMet(by: fast) { return last }
    return (last + 1...last + 3).eachDay.first { isStartAhead(on: $0) != false } ?? last + 1
  }
}
