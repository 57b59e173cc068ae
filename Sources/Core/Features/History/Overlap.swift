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
      "That would overlap the running fast, which started \(started), \(extent)."
    ).suggesting(.action("adjust", "corrects its start"))
  }

  /// Refuses a span that overlaps a finished fast which its `old` span did not.
  func refuseOverlapWithHistory(
    _ span: TimeSpan, movedFrom old: TimeSpan? = nil, except ownID: String? = nil
  ) throws {
    let other = firstFast(overlapping: span) { other in
      let overlappedBefore = old?.overlaps(other.span) ?? false
      return other.id != ownID && !overlappedBefore
    }
    guard let other else { return }
    throw Refusal(
      .overlap,
      "That would overlap fast \(other.numberAndTimes), \(span.extentOfOverlap(with: other.span))."
    ).suggesting(.action("history.update", "corrects that one", ["id": other.number.json]))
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
    guard let other = firstFast(overlapping: span, where: { $0.id != ownID }) else { return nil }
    return "\(other.numberAndTimes), \(span.extentOfOverlap(with: other.span))"
  }

  private var runningFastSpan: TimeSpan? {
    let fast = fast
    guard fast.isActive, let start = fast.start else { return nil }
    return .onwards(from: start)
  }

  /// Of the finished fasts that overlap a span and meet a condition, the one that ends first.
  func firstFast(overlapping span: TimeSpan, where isWanted: (Fast) -> Bool) -> Fast? {
    guard let shortest = history.first(by: Fast.fastsByLengthClass),
      let longest = history.last(by: Fast.fastsByLengthClass)
    else { return nil }

    let classes = LengthClass(of: shortest).bits...LengthClass(of: longest).bits
    let firstOfEachClass = classes.compactMap { bits in
      let ranks = LengthClass(bits: bits).ranks(ofThoseThatMayOverlap: span)
      let candidates = history.ordered(by: Fast.fastsByLengthClass, in: ranks)
      return candidates.first { fast in fast.span.overlaps(span) && isWanted(fast) }
    }
    return firstOfEachClass.min { first, second in (first.end, first.id) < (second.end, second.id) }
  }
}

extension Fast {
  /// By their ``LengthClass``, and within each by their end.
  static let fastsByLengthClass: Index<Fast> = Index { run in
    run.isFast ? LengthClass(of: run).rank(ofEnd: run.end) : nil
  }
}

/// The fasts whose length in seconds has the same number of bits, such as from 9h06m to 18h12m.
///
/// A fast that overlaps a span ends after the span starts, and at most its own length after the
/// span ends. So among fasts of about one length only a few need a look. If all were searched
/// together, one that lasts for years would make every later fast a candidate.
private struct LengthClass {
  /// More than the seconds between any two instants, so that the ranks of two classes never mix.
  private static let rankSpacing: Int = 1 << 40

  let bits: Int

  init(bits: Int) {
    self.bits = bits
  }

  init(of fast: Fast) {
    bits = Int.bitWidth - max(0, fast.end - fast.start).leadingZeroBitCount
  }

  func rank(ofEnd end: Instant) -> Int {
    bits * Self.rankSpacing + end.seconds
  }

  func ranks(ofThoseThatMayOverlap span: TimeSpan) -> ClosedRange<Int> {
    let longestLength = 1 << bits
    let latestEnd = max(span.start, span.end + longestLength)
    return rank(ofEnd: span.start)...rank(ofEnd: latestEnd)
  }
}

extension Refusal.Code {
  /// Two fasts would overlap.
  public static let overlap: Refusal.Code = Refusal.Code(rawValue: "overlap")
}
