/// One finished run in the history: a fast, or a run of another timer.
public struct Fast: Sendable, Identifiable, Equatable {
  /// Its UUID.
  public package(set) var id: String
  /// Its number, for people to type.
  public package(set) var number: Int
  /// The timer that it was a run of.
  public internal(set) var timer: String
  /// When it started.
  public internal(set) var start: Instant
  /// When it ended.
  public internal(set) var end: Instant
  /// Its goal in seconds, if it had one.
  public internal(set) var goal: Int?
  /// The user's note, which for tracked time is its label.
  public internal(set) var note: String?
  /// The names of its tags. A fast has none.
  public package(set) var tags: [String] = []
  /// The id of the to-do that its time was spent on.
  public internal(set) var todo: String?
  /// Seconds east of UTC where it started.
  public internal(set) var startOffset: Int
  /// Seconds east of UTC where it ended.
  public internal(set) var endOffset: Int
  /// The seconds for which it was paused.
  package internal(set) var paused: Int
  /// When it was last corrected, which tells the newer of two versions.
  var altered: Instant?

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
  public var meetsGoal: Bool {
    guard let goal else { return false }
    return length >= goal
  }

  /// Compares every field, and text by its bytes.
  public static func == (left: Fast, right: Fast) -> Bool {
    left.hasSameJSON(as: right)
  }

  package var isFast: Bool { timer == GoalTimer.fast }
  /// What clocks showed where and when it started.
  package var localStart: LocalTime { LocalTime(start, offset: startOffset) }
  package var localEnd: LocalTime { LocalTime(end, offset: endOffset) }

  package var startMoment: Moment { Moment(start, offset: startOffset) }
  package var endMoment: Moment { Moment(end, offset: endOffset) }

  /// As in "16h, yesterday 20:00 to today 12:00, 16h goal met (#12)".
  func summary(_ wording: Wording) -> String {
    var text = "\(Length.span(length)), \(wording.time(startMoment)) to \(wording.time(endMoment))"
    if let goal { text += ", \(Length.text(goal)) goal" }
    if meetsGoal { text += " met" }
    return "\(text) (#\(number))"
  }

  /// As in "#12, 2026-03-01 20:00 to 2026-03-02 12:00".
  var numberAndTimes: String { "#\(number), \(label)" }
}

extension Fast: Numbered, Tagged, Fielded {
  package static let kind: String = "history"
  package static let nature = Nature.userData(
    sync: .byField(
      SyncFields(
        texts: ["note"],
        groups: [SyncField.span: ["start", "startOffset", "end", "endOffset", "paused"]],
        lists: ["tags"], keptWhenDeleted: ["timer", "goal", "tags", "todo"])))
  package static let noun: String = "history record"
  package static let allowsTwins: Bool = false
  package static let blank: Fast = Fast(
    id: "", start: Instant(seconds: 0), end: Instant(seconds: 0))
  package static let fields: [Field<Fast>] = [
    Field("id", \.id, required: true),
    Field("number", \.number),
    Field("timer", \.timer),
    Field("start", \.start, required: true),
    Field("end", \.end, required: true),
    Field("goal", \.goal),
    Field("note", \.note),
    Field("startOffset", \.startOffset, required: true),
    Field("endOffset", \.endOffset, required: true),
    Field("paused", \.paused, sparse: true),
    Field("tags", \.tags, sparse: true),
    Field("todo", \.todo, sparse: true),
    Field("altered", \.altered, sparse: true),
  ]
  /// Undo can take back a start and leave an end, while sync takes the span as one.
  package static let linkedFields: [[String]] = [["start", "startOffset"], ["end", "endOffset"]]

  package static let byNumber: Index<Fast> = Index { $0.number }
  static let fastsByEnd: Index<Fast> = Index { run in run.isFast ? run.end.seconds : nil }
  static let othersByEnd: Index<Fast> = Index { run in run.isFast ? nil : run.end.seconds }
  package static let indexes: [Index<Fast>] = [
    byNumber, fastsByEnd, othersByEnd, fastsByLengthClass,
  ]

  package var key: String { id }
  package var label: String {
    let (started, ended) = bothTimes { $0.local(in: .utc).dayAndMinute }
    return "\(started) to \(ended)"
  }

  /// For a text with no reader's zone. Offsets that differ are told, or the times would not add up.
  private func bothTimes(_ text: (Moment) -> String) -> (start: String, end: String) {
    guard startOffset != endOffset else { return (text(startMoment), text(endMoment)) }
    return (
      "\(text(startMoment)) \(Zone.text(offset: startOffset))",
      "\(text(endMoment)) \(Zone.text(offset: endOffset))"
    )
  }

  package var fingerprint: String { "\(timer) \(start.seconds) \(end.seconds)" }

  package static func lookalikes(of runs: [Fast], in stored: Records<Fast>) -> [Fast] {
    Set(runs.map(\.end.seconds)).flatMap { end in
      [fastsByEnd, othersByEnd].flatMap { index in stored.ordered(by: index, in: end...end) }
    }
  }

  package func validate() throws {
    try validateIdentity()
    guard end >= start else {
      let (started, ended) = bothTimes(\.shown)
      throw Refusal.invalid("The end, \(ended), is before the start, \(started).")
    }
    if let goal { _ = try Length.checked(Double(goal)) }
    _ = try timer.asName()
    try activity.validate()
    guard Zone.offsets.contains(startOffset), Zone.offsets.contains(endOffset),
      (0...(end - start)).contains(paused)
    else { throw Refusal.invalid("An offset or the time paused is out of range.") }
  }

  mutating func markAsAltered(at time: Instant) {
    altered = time
  }

  package var version: RecordVersion {
    // Release 1 did not say when it corrected a record, but a note is from its end or later.
    // The stopwatch has its note from its start.
    let noted = note == nil || isTracked ? nil : end
    return RecordVersion(identities: [id, fingerprint], changed: altered ?? noted)
  }

  package static func complete(_ record: inout Completion) {
    for (time, offsetField) in [("start", "startOffset"), ("end", "endOffset")] {
      guard record.lacks(offsetField), let moment = record.moment(in: time) else { continue }
      if let written = moment.offset {
        record.supply(offsetField, written)
      } else {
        let local = record.stamp.zone.offset(moment.instant)
        record.guess(offsetField, local, meaning: "this machine's time zone")
      }
    }
  }

  package func differs(from other: Fast) -> Bool {
    fingerprint != other.fingerprint && !isSameToTheMinute(as: other)
  }

  /// Whether they are one fast, of which a file kept only the minutes.
  private func isSameToTheMinute(as other: Fast) -> Bool {
    guard isFast, other.isFast, hasWholeMinutes || other.hasWholeMinutes else { return false }
    return abs(start - other.start) < Length.minute && abs(end - other.end) < Length.minute
  }

  private var hasWholeMinutes: Bool { localStart.second == 0 && localEnd.second == 0 }

  /// Overlaps in a source are kept and reported, since only the user knows which record is right.
  package static func merge(
    _ records: [Fast], in transaction: inout Transaction, _ merge: inout Merge
  ) throws {
    let stored = transaction.state.history
    let incoming = merge.source.rereading(records, asIn: transaction.state)
    try transaction.mergeNumbered(incoming, report: &merge.report) { record in
      record.neighbours(in: stored).first(where: record.isSameToTheMinute)
    } didAdd: { transaction, added, report in
      try transaction.createTags(added.tags)
      transaction.finishTimer(ifItsRunIs: added, report: &report)
      let state = transaction.state
      let tracked = state.trackedRuns(overlapping: added).listedAsNumbers.nonEmpty
      guard let other = added.isFast ? state.whatOverlaps(added) : tracked else { return }
      report.overlaps.append("\(added.numberAndTimes) overlaps \(other)")
    }
  }
}

extension Fast: ClockTimed {
  package var offsets: UTCOffsets { UTCOffsets(start: startOffset, end: endOffset) }

  /// Across a clock change, a row with an end and a row with a length give different fasts.
  package func reread(at offsets: UTCOffsets) -> [Fast] {
    var byEnd = self
    byEnd.startOffset = offsets.start
    byEnd.endOffset = offsets.end
    byEnd.start = start + (startOffset - byEnd.startOffset)
    byEnd.end = end + (endOffset - byEnd.endOffset)
    var byLength = byEnd
    byLength.end = byEnd.start + (end - start)
    return byLength.end == byEnd.end ? [byEnd] : [byEnd, byLength]
  }

  package func formerID(_ row: ZonelessRow) -> String {
    var former = self
    if let length = row.formerLength, Length.goals.contains(length) { former.end = start + length }
    return Identifier.derived(from: former.fingerprint)
  }

  package func neighbours(in stored: Records<Fast>) -> [Fast] {
    Array(stored.ordered(by: isFast ? Self.fastsByEnd : Self.othersByEnd, in: end.minuteAround))
  }
}

extension State {
  /// Every finished run, by id.
  public var history: Records<Fast> { records(Fast.self) }

  /// The fast that ended last, which need not be the one that was entered last.
  var lastFast: Fast? { history.last(by: Fast.fastsByEnd) }
}
