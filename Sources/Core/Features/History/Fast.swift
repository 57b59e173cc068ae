/// One finished run in the history: a fast, or a run of another timer.
public struct Fast: Sendable, Identifiable {
  /// Its UUID.
  public package(set) var id: String
  /// Its number, for people to type.
  public internal(set) var number: Int = 0
  /// The timer that it was a run of.
  public internal(set) var timer: String = GoalTimer.fast
  /// When it started.
  public internal(set) var start: Instant
  /// When it ended.
  public internal(set) var end: Instant
  /// Its goal in seconds, if it had one.
  public internal(set) var goal: Int?
  /// The user's note.
  public internal(set) var note: String?
  /// Seconds east of UTC where it started.
  public internal(set) var startOffset: Int = 0
  /// Seconds east of UTC where it ended.
  public internal(set) var endOffset: Int = 0
  /// The seconds for which it was paused.
  package internal(set) var paused: Int = 0

  package init(
    id: String, number: Int = 0, timer: String = GoalTimer.fast, start: Instant, end: Instant,
    goal: Int? = nil, note: String? = nil, startOffset: Int = 0, endOffset: Int = 0, paused: Int = 0
  ) {
    self.id = id
    self.number = number
    self.timer = timer
    self.start = start
    self.end = end
    self.goal = goal
    self.note = note
    self.startOffset = startOffset
    self.endOffset = endOffset
    self.paused = paused
  }

  /// The seconds that it lasted, not counting pauses.
  public var length: Int { end - start - paused }
  /// Whether it had a goal and lasted that long.
  public var meetsGoal: Bool { goal.map { length >= $0 } ?? false }

  package var isFast: Bool { timer == GoalTimer.fast }
  package var localStart: LocalTime { LocalTime(start, offset: startOffset) }
  package var localEnd: LocalTime { LocalTime(end, offset: endOffset) }

  func summary(_ wording: Wording) -> String {
    let verdict = goal.map { ", \(Length.text($0)) goal\(meetsGoal ? " met" : "")" } ?? ""
    return
      "\(Length.text(length)), \(wording.time(start)) to \(wording.time(end))\(verdict) (#\(number))"
  }
}

extension Fast: Numbered, Fielded {
  package static let kind: String = "history"
  static let noun: String = "history record"
  package static let blank: Fast = Fast(
    id: "", start: Instant(seconds: 0), end: Instant(seconds: -1))
  package static let fields: [Field<Fast>] = [
    Field("id", \.id), Field("number", \.number), Field("timer", \.timer), Field("start", \.start),
    Field("end", \.end),
    Field("goal", \.goal), Field("note", \.note), Field("startOffset", \.startOffset),
    Field("endOffset", \.endOffset),
    Field("paused", \.paused, sparse: true),
  ]

  static let byNumber: Index<Fast> = Index { $0.number }
  static let fastsByEnd: Index<Fast> = Index { $0.isFast ? $0.end.seconds : nil }
  static let othersByEnd: Index<Fast> = Index { $0.isFast ? nil : $0.end.seconds }
  static let fastsByLength: Index<Fast> = Index { $0.isFast ? $0.end - $0.start : nil }
  package static let indexes: [Index<Fast>] = [byNumber, fastsByEnd, othersByEnd, fastsByLength]

  package var key: String { id }
  package var fingerprint: String { "\(timer) \(start.seconds) \(end.seconds)" }

  package func validate() throws {
    try validateIdentity()
    guard end >= start else {
      throw Refusal.invalid(
        "The end, \(Moment(end, offset: endOffset)), is before the start, \(Moment(start, offset: startOffset))."
      )
    }
    if let goal { _ = try Length.checked(Double(goal)) }
    _ = try timer.asName()
    try note?.checkSize()
    guard Zone.offsets.contains(startOffset), Zone.offsets.contains(endOffset),
      (0...end - start).contains(paused)
    else { throw Refusal.invalid("An offset or the time paused is out of range.") }
  }

  /// Overlaps in a source are kept, since only the user knows which record is right.
  package static func merge(_ records: [Fast], into state: inout State, report: inout MergeReport)
    throws
  {
    var overlaps: [String] = []
    try state.mergeNumbered(records, report: &report) { state, added in
      if added.isFast, state.fast.isActive, added.end > state.fast.start ?? added.end {
        return overlaps.append("\(added.span) overlaps the running fast")
      }
      guard added.isFast,
        let other = state.fasts(overlapping: added.start, added.end).first(where: {
          $0.id != added.id
        })
      else { return }
      overlaps.append("\(added.span) overlaps \(other.span)")
    }
    report.overlaps += overlaps
  }

  var span: String {
    "#\(number), \(localStart.day) \(localStart.hoursAndMinutes) to \(localEnd.day) \(localEnd.hoursAndMinutes)"
  }
}

extension State {
  /// Every finished run, by id.
  public var history: Records<Fast> { records(Fast.self) }

  var lastFast: Fast? { history.last(by: Fast.fastsByEnd) }

  /// The fasts that share time with a span. Touching ends do not.
  func fasts(overlapping start: Instant, _ end: Instant) -> some Sequence<Fast> {
    let longest = history.last(by: Fast.fastsByLength).map { $0.end - $0.start } ?? 0
    return history.ordered(
      by: Fast.fastsByEnd, in: start.seconds...max(start.seconds, end.seconds + longest)
    ).lazy
      .filter { $0.start < end && $0.end > start }
  }

  /// Refuses a span that overlaps a fast which the span `allowing` did not overlap already.
  func refuseOverlap(
    _ start: Instant, _ end: Instant, allowing old: (start: Instant, end: Instant)? = nil,
    except id: String? = nil
  ) throws {
    func isNew(_ from: Instant, _ to: Instant) -> Bool {
      old.map { !(from < $0.end && to > $0.start) } ?? true
    }
    if let other = fasts(overlapping: start, end).first(where: {
      $0.id != id && isNew($0.start, $0.end)
    }) {
      throw Refusal(
        .overlap,
        "That would overlap fast \(other.span) (\(other.id)). Correct one of them with history.update."
      )
    }
    if id != nil, fast.isActive, let running = fast.start, end > running,
      isNew(running, .distantFuture)
    {
      throw Refusal(
        .overlap,
        "That would overlap the running fast, which started \(Moment(running, offset: fast.startOffset))."
      )
    }
  }
}
