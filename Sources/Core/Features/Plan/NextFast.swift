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
  package func when(_ wording: Wording) -> String {
    start.map(wording.time) ?? wording.day(day)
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
  /// That is the next planned start. Without one it has its usual length, but ends on no rest day.
  func windowEnd(in zone: Zone) -> Instant? {
    guard !fast.isActive, let last = lastFast else { return nil }
    let plan = plan
    let usualEnd = usualWindowEnd(after: last)
    guard !plan.isEmpty else { return usualEnd }

    let freeDays = plan.daysToSearch(from: plan.firstFreeDay(after: last, in: zone))
    guard let day = freeDays.first(where: { !plan.isRest($0) }) else { return nil }
    if let start = plan.plannedStart(on: day, in: zone), start > last.end { return start }
    if let usualEnd, !plan.isRest(plan.day(of: zone.local(usualEnd))) { return usualEnd }
    guard usualEnd != nil || plan[day] != nil else { return nil }

    let usualTime = TimeOfDay(seconds: (usualEnd.map(zone.local) ?? last.localStart).time)
    let end = zone.instant(at: plan.time(usualTime, on: day))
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

  /// The first day that is left for another fast. One that was broken off before its day's planned
  /// start leaves that very day.
  fileprivate func firstFreeDay(after fast: Fast, in zone: Zone) -> Day {
    let last = days(of: fast).upperBound
    let isStartAhead = plannedStart(on: last, in: zone).map { $0 > fast.end } ?? false
    return isStartAhead && !isMet(by: fast) ? last : last + 1
  }
}
