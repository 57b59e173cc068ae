/// A long suspend or shutdown during a run of the stopwatch, while the user has yet to say what to keep.
///
/// Until then the time counts, so nothing is lost. The question outlasts the run's end, since the
/// next start would otherwise record a whole night as work without a word.
package struct Sleep: Record, Fielded {
  /// What is kept of the run.
  package enum Answer: String, Coded, CaseIterable {
    /// The work went on away from the machine.
    case all
    /// The time before the sleep and after it, as two runs.
    case awake
    /// The run ended when the machine went to sleep.
    case before
  }

  package static let kind = "sleeps"
  package static let nature = Nature.status(isExported: false)
  package static let blank = Sleep(
    id: "", run: "", from: Instant(seconds: 0), to: Instant(seconds: 0))
  package static let fields: [Field<Sleep>] = [
    Field("id", \.id, required: true), Field("run", \.run, required: true),
    Field("from", \.from, required: true), Field("to", \.to, required: true),
  ]

  var id: String
  var run: String
  var from: Instant
  var to: Instant

  package var key: String { id }
  var span: TimeSpan { TimeSpan(start: from, end: to) }

  /// It is about this machine, so none is imported.
  package static func merge(
    _ sleeps: [Sleep], in transaction: inout Transaction, _ merge: inout Merge
  ) {}
}

extension State {
  var latestSleep: Sleep? { records(Sleep.self).max { first, second in first.from < second.from } }

  func sleep(withID id: String?) throws -> Sleep {
    guard let sleep = id == nil ? latestSleep : id.flatMap({ records(Sleep.self)[$0] }) else {
      throw Refusal(.notFound, "There is no open question about time asleep.")
    }
    return sleep
  }

  /// The question about the latest sleep. Any earlier one is asked once that is answered.
  func sleepProblems(_ wording: Wording) -> [Problem] {
    guard let sleep = latestSleep, let activity = stopwatchRun(sleep.run)?.activity else {
      return []
    }
    let message = """
      This machine was asleep or off for \(Length.span(sleep.to - sleep.from)), from \
      \(wording.time(sleep.from)), while tracking \(activity.title).
      """
    return [
      Problem(kind: .trackedSleep, message: message, hints: Sleep.Answer.allCases.map(\.hint))
    ]
  }

  /// A run of the stopwatch, whether it goes on or has ended.
  fileprivate func stopwatchRun(_ id: String) -> (span: TimeSpan, activity: Activity)? {
    if let record = history[id] { return (record.span, record.activity) }
    guard let stopwatch, stopwatch.run == id, let start = stopwatch.start else { return nil }
    return (.onwards(from: start), stopwatch.activity)
  }
}

extension Transaction {
  /// Asks what to keep, if the stopwatch has run through a long sleep.
  mutating func askAboutSleep(ofSeconds seconds: Int) {
    guard seconds >= preferences.tracking.shortestQuestionedSleep, let stopwatch = state.stopwatch,
      let run = stopwatch.run, let start = stopwatch.start, start < now
    else { return }
    let sleep = Sleep(id: stamp.nextID(), run: run, from: max(start, now - seconds), to: now)
    put(sleep)
    raise(.trackSleep, id: sleep.id)
    announce(sleep, during: stopwatch.activity)
  }

  /// Returns the record of the part before the sleep, unless all is kept.
  mutating func settle(_ sleep: Sleep, keeping answer: Sleep.Answer) throws -> Fast? {
    remove(sleep)
    guard answer != .all, let (span, activity) = state.stopwatchRun(sleep.run) else { return nil }
    let wasRunning = state.history[sleep.run] == nil
    let before = try end(run: sleep.run, at: stamp.zone.moment(max(sleep.from, span.start)))
    guard answer == .awake, span.end > sleep.to else { return before }

    let waking = stamp.zone.moment(sleep.to)
    let laterRun: String?
    if wasRunning {
      _ = try startStopwatch(on: activity, at: waking)
      laterRun = state.stopwatch?.run
    } else {
      laterRun = try addRun(of: activity, from: waking, to: stamp.zone.moment(span.end)).id
    }
    for var later in state.records(Sleep.self)
    where later.run == sleep.run && later.from > sleep.from {
      later.run = laterRun ?? later.run
      put(later)
    }
    return before
  }

  /// Drops each question that the user has answered by correcting, cancelling or removing its run.
  mutating func dropAnsweredSleeps() {
    for sleep in state.records(Sleep.self) {
      guard let span = state.stopwatchRun(sleep.run)?.span, span.overlaps(sleep.span) else {
        remove(sleep)
        continue
      }
      // An end inside the sleep is the user's own word, unless another machine's start made it.
      let isCut = span.start > sleep.from || span.end < sleep.to
      let isEditedHere = [.finish, .adjust, .historyUpdate].contains(where: hasRaised)
      let isOfThisRun = edits.contains { $0.key == sleep.run } || state.stopwatch?.run == sleep.run
      if isCut, isEditedHere, isOfThisRun { remove(sleep) }
    }
  }

  private mutating func end(run id: String, at end: Moment) throws -> Fast {
    guard let record = state.history[id] else {
      return try finish(GoalTimer.track, TimerAction.Ending(at: end))
    }
    return try correct(record, Correction(end: end))
  }

  private mutating func addRun(of activity: Activity, from start: Moment, to end: Moment) throws
    -> Fast
  {
    let zone = stamp.zone
    var record = Fast(
      id: stamp.nextID(), timer: GoalTimer.track, start: start.instant, end: end.instant,
      startOffset: zone.offset(start.instant), endOffset: zone.offset(end.instant))
    record.activity = activity
    return try addTagged(record)
  }

  private mutating func announce(_ sleep: Sleep, during activity: Activity) {
    let buttons = Sleep.Answer.allCases.map { answer in
      Notice.Button(answer.buttonLabel, TrackingDefinitions.keepCommand(answer, of: sleep))
    }
    // The alert may stay for days, so it does not say "today".
    let since = wording.stamp(stamp.zone.local(sleep.from))
    var notice = Notice(
      summary: "Keep the \(Length.span(sleep.to - sleep.from)) asleep?",
      body:
        "The stopwatch ran on \(activity.title) while this machine was asleep or off, from \(since).",
      hints: Sleep.Answer.allCases.map(\.hint), buttons: buttons)
    notice.quotesRecords = true
    notice.stays = true
    notice.topic = Sleep.kind
    post(notice, whileUnchanged: [Pointer(steps: [Sleep.kind, sleep.id, "from"])])
  }
}

extension Sleep.Answer {
  fileprivate var buttonLabel: String {
    switch self {
    case .all: "Keep it"
    case .awake: "Leave it out"
    case .before: "End the run there"
    }
  }

  fileprivate var hint: Hint {
    let purpose =
      switch self {
      case .all: "counts that time"
      case .awake: "leaves it out"
      case .before: "ends the run there"
      }
    return .action("track.keep", purpose, ["keep": json])
  }
}
