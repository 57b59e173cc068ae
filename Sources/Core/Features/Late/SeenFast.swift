/// A fast as a phone showed it when the user acted on it.
///
/// A phone has no ids of finished fasts, which would double the size of its history. And for one
/// that it has started itself, it knows only the id of that action.
struct SeenFast: Fielded {
  static let blank = SeenFast(start: Instant(seconds: 0))
  static let fields: [Field<SeenFast>] = [
    Field("id", \.id, sparse: true),
    Field("start", \.start, required: true),
    Field("end", \.end, sparse: true),
    Field("goal", \.goal, sparse: true),
    Field("note", \.note, sparse: true),
  ]

  /// Of its run, or of the late action that started it.
  var id: String?
  var start: Instant
  var end: Instant?
  var goal: Int?
  /// It is given only with a removal.
  var note: String?
}

extension State {
  /// The run of the very fast that was seen, unless that is gone.
  func run(of seen: SeenFast) -> String? {
    guard let id = seen.id else {
      return starts(near: seen.start).first { _, start in start == seen.start }?.run
    }
    let ownRun = (lateActions[id] ?? LateAction(start: id)).ownRun
    return [id, ownRun].first(where: isFast)
  }

  /// The same, or else the run that began at about the same time, which makes the two one fast.
  func run(like seen: SeenFast) -> String? {
    if let run = run(of: seen) { return run }
    if let joined = seen.id.flatMap({ id in lateActions[id]?.run }), isFast(joined) {
      return joined
    }
    let nearest = starts(near: seen.start).min { first, second in
      abs(first.start - seen.start) < abs(second.start - seen.start)
    }
    return nearest?.run
  }

  private func isFast(_ run: String) -> Bool {
    if fast.isActive, fast.run == run { return true }
    return history[run] != nil || unfinishedFasts.contains { unfinished in unfinished.id == run }
  }

  private func starts(near time: Instant) -> [(run: String, start: Instant)] {
    let window = RunningFast.sameFastWindow
    let firstDay = LocalTime(time - window, offset: 0).day + -1
    let finished = runs(of: GoalTimer.fast, endedOn: DayRange(from: firstDay))
    var starts = (finished + unfinishedFasts).map { record in (run: record.id, start: record.start)
    }
    if fast.isActive, let run = fast.run, let start = fast.start { starts.append((run, start)) }
    return starts.filter { _, start in abs(start - time) <= window }
  }
}

extension LateAction {
  /// Stands in for a start that has been dropped, whose run still has the id that it derived.
  fileprivate init(start id: String) {
    self.init(id: id, deed: .start, at: Self.blank.at, expires: Self.blank.expires)
  }
}
