/// A stretch of time.
struct TimeSpan: Equatable {
  let start: Instant
  let end: Instant

  /// The span of a run that has not ended.
  static func onwards(from start: Instant) -> TimeSpan {
    TimeSpan(start: start, end: Instant(seconds: .max))
  }

  /// Whether they share time. Touching ends do not.
  func overlaps(_ other: TimeSpan) -> Bool {
    start < other.end && end > other.start
  }

  /// How much time they share, as in "by 2h30m".
  fileprivate func extentOfOverlap(with other: TimeSpan) -> String {
    "by " + Length.span(min(end, other.end) - max(start, other.start))
  }
}

extension Fast {
  var span: TimeSpan { TimeSpan(start: start, end: end) }
}

// One person cannot be on two fasts at once. An import may bring overlaps all the same, so an
// action is refused only for an overlap that it would add.
extension State {
  /// Refuses a new or corrected fast that would newly overlap another, or the running one.
  func refuseOverlap(of record: Fast, movedFrom old: TimeSpan? = nil) throws {
    try refuseOverlapWithHistory(record.span, movedFrom: old, except: record.id)
    guard let running = runningFastSpan, record.span.overlaps(running) else { return }
    if let old, old.overlaps(running) { return }
    let started = LocalTime(running.start, offset: fast.startOffset).dayAndMinute
    let extent = record.span.extentOfOverlap(with: running)
    throw Refusal(
      .overlap,
      """
      That would overlap the running fast, which started \(started), \(extent). \
      "ctl adjust" corrects its start.
      """)
  }

  /// Refuses a span that overlaps a finished fast which its `old` span did not.
  func refuseOverlapWithHistory(
    _ span: TimeSpan, movedFrom old: TimeSpan? = nil, except ownID: String? = nil
  ) throws {
    for other in fasts(overlapping: span) where other.id != ownID {
      if let old, old.overlaps(other.span) { continue }
      throw Refusal(
        .overlap,
        """
        That would overlap fast \(other.numberAndTimes), \(span.extentOfOverlap(with: other.span)). \
        "ctl history edit \(other.number)" corrects that one.
        """)
    }
  }

  /// Names a fast that a stored record overlaps, and by how much, if there is one.
  func whatOverlaps(_ record: Fast) -> String? {
    if let running = runningFastSpan, record.span.overlaps(running) {
      return "the running fast \(record.span.extentOfOverlap(with: running))"
    }
    return finishedFast(overlapping: record.span, except: record.id)
  }

  /// Names a finished fast that the running one overlaps, if there is one.
  func whatOverlapsRunningFast() -> String? {
    guard let running = runningFastSpan else { return nil }
    return finishedFast(overlapping: running, except: nil)
  }

  private func finishedFast(overlapping span: TimeSpan, except ownID: String?) -> String? {
    guard let other = fasts(overlapping: span).first(where: { $0.id != ownID }) else { return nil }
    return "\(other.numberAndTimes), \(span.extentOfOverlap(with: other.span))"
  }

  private var runningFastSpan: TimeSpan? {
    let fast = fast
    guard fast.isActive, let start = fast.start else { return nil }
    return .onwards(from: start)
  }

  /// Fasts are indexed by their end. One that overlaps ends after the span starts, and at most
  /// the length of the longest fast after the span ends.
  func fasts(overlapping span: TimeSpan) -> some Sequence<Fast> {
    let longest = history.last(by: Fast.fastsByLength).map { $0.end - $0.start } ?? 0
    let earliestEnd = span.start.seconds
    let latestEnd = max(earliestEnd, span.end.seconds + longest)
    let candidates = history.ordered(by: Fast.fastsByEnd, in: earliestEnd...latestEnd)
    return candidates.lazy.filter { $0.span.overlaps(span) }
  }
}
