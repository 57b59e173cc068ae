import Core

/// What the formats with fasts have in common.
extension ImportBuilder {
  /// What people and apps write in a cell that has nothing to say.
  static let wordsForNothing: Set<String> = [
    "", "-", "--", "–", "—", "n/a", "#n/a", "na", "nan", "none", "null",
  ]

  private static let longestUsualFast: Int = 14 * Day.length

  /// Adds a fast, or refuses one that has no end yet or cannot be right.
  ///
  /// `formerTimes` are those that release 1 read, if they may be others.
  mutating func addFast(
    start: RowTime, end: RowTime?, goal: Int?, note: String?, timer: String = GoalTimer.fast,
    paused: Int = 0, tags: [String] = [], formerTimes: (start: Instant, end: Instant)? = nil
  ) throws {
    let goal = goal ?? options.goal
    guard let end else {
      throw Self.stillRunning(since: Moment(start.instant, offset: offset(of: start)), goal: goal)
    }
    var fast = Fast(
      id: "", timer: timer, start: start.instant, end: end.instant, goal: goal,
      note: note?.trimmed.nonEmpty, startOffset: offset(of: start), endOffset: offset(of: end),
      paused: paused)
    fast.tags = try Tag.names(tags)
    fast.id = Identifier.derived(from: "\(timer) \(start.identity) \(end.identity)")
    try fast.validate()

    try refuseIfInTheFuture(end, saying: "It ends")
    guard fast.end - fast.start <= Length.goals.upperBound else {
      throw Refusal.invalid(
        "It would be longer than 366 days, from \(start.shown). Is a year mistyped?")
    }
    if let earlier = added(Fast.self, id: fast.id), earlier != fast {
      throw Refusal.invalid("An earlier row has the same times, from \(start.shown), and is taken.")
    }
    add(fast, zoneless: Self.zonelessRow(of: fast, formerTimes: formerTimes))
    if fast.isFast, fast.length > Self.longestUsualFast {
      remark("The fast from \(start.shown) lasts \(Length.span(fast.length)). Is a date mistyped?")
    }
  }

  func refuseIfInTheFuture(_ time: RowTime, saying subject: String) throws {
    // A day's grace allows for a file that was written in another zone.
    guard time.instant > options.now + Day.length else { return }
    throw Refusal.invalid("\(subject) in the future, at \(time.shown).")
  }

  /// Reads a fast's goal with `read`. A goal that cannot be read costs a remark, and not the fast.
  mutating func goal(
    _ written: String, ofFastFrom start: RowTime, read: (String) throws -> Int?
  ) -> Int? {
    let text = written.trimmed
    if Self.wordsForNothing.contains(text.lowercased()) { return nil }
    do {
      return try read(text)
    } catch {
      remark("The fast from \(start.shown) is taken without its goal: \(error)")
      return nil
    }
  }

  mutating func noteIfFastsAreShort() {
    guard OtherSubject.areShort(records(Fast.self).filter(\.isFast)) else { return }
    guess("The rows are read as fasts, although most are under ten hours.")
  }

  mutating func sortFasts() {
    sort(Fast.self) { $0.start }
  }

  /// There is none if earlier releases gave the fast the same id.
  private static func zonelessRow(
    of fast: Fast, formerTimes: (start: Instant, end: Instant)?
  ) -> ZonelessRow? {
    let (start, end) = formerTimes ?? (fast.start, fast.end)
    let former = Fast(id: "", timer: fast.timer, start: start, end: end)
    var row = ZonelessRow(formerID: Identifier.derived(from: former.fingerprint))
    if end - start != fast.end - fast.start { row.formerLength = end - start }
    return row.formerID == fast.id ? nil : row
  }

  private static func stillRunning(since start: Moment, goal: Int?) -> Refusal {
    var command = "ctl start --at \(start.typed.shellQuoted)"
    if let goal {
      command += " --goal \(Length.text(goal))"
    }
    return .invalid("It is still running. To go on with it: \(command)")
  }
}

extension Refusal {
  /// Why a fast without a start is skipped.
  static var noStart: Refusal { .invalid("It has no start.") }
}
