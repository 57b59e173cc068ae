// What keeps a phone's action on a fast from overriding a change which the phone had not seen.
extension State {
  /// The request for the run that the phone meant, which may have finished since.
  func aim(_ request: JSON, at seen: SeenFast, discards: Bool) throws -> JSON {
    // A fast that was also started elsewhere is not this phone's to discard.
    guard let run = discards ? self.run(of: seen) : self.run(like: seen) else {
      throw Refusal(.notFound, "That fast is not on record as the phone had it.")
    }
    let record = history[run]
    guard record != nil || fast.run == run else { throw Refusal.changedSince }
    let changes = { (member: String) in discards || !request[member].isNull }
    if changes("start") { try check(.start, of: run, is: seen.start) }
    if changes("end"), let end = seen.end { try check(.end, of: run, is: end) }
    let goal = record.map(\.goal) ?? fast.goal
    if !request["goal"].isNull, goal != seen.goal { throw Refusal.changedSince }

    // A finish can bring a note, and leaves no mark of an alteration.
    let note = record.map(\.note) ?? fast.note
    if discards, note != nil, note != seen.note { throw Refusal.changedSince }

    let isForTimer = request["action"] == "adjust" || request["action"] == "reset"
    switch (record, isForTimer) {
    case (nil, true):
      return request.with("run", run.json)
    case (.some, false):
      return request.with("id", run.json)
    case (.some, true) where !discards:
      return request.merging(["action": "history.update", "id": run.json]).with("keep", nil)
    case (.some, true):
      throw Refusal(.conflict, "That fast has been finished meanwhile.")
    case (nil, false):
      throw Refusal(.conflict, "That fast is still running.")
    }
  }

  /// A plain start or finish elsewhere only says that the fast had begun or ended by then. So the
  /// phone's correction gives way only to another correction.
  private func check(_ bound: RunSpan.Bound, of run: String, is seen: Instant) throws {
    let record = history[run]
    let stored = bound == .start ? record?.start ?? fast.start : record?.end
    let wasCorrected = hasChosen(bound, ofRun: run) || record?.altered != nil
    if stored != seen, wasCorrected { throw Refusal.changedSince }
  }
}
