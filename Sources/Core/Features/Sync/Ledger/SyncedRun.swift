/// What travels of the stopwatch's run. `SyncedStopwatch.swift` records and shows it.
struct SyncedRun: Fielded {
  /// What a user can correct while it runs.
  enum Part: String, Coded, CaseIterable {
    case start
    /// The note, with the to-do.
    case label
    case tags
  }

  /// Its field in the ledger's entry for the timer.
  static let field = "run"

  static let blank = SyncedRun(.idleStopwatch)
  static let fields: [Field<SyncedRun>] = [
    Field("id", \.id, required: true), Field("start", \.start, required: true),
    Field("startOffset", \.startOffset), Field("note", \.activity.note, sparse: true),
    Field("tags", \.activity.tags, sparse: true), Field("todo", \.activity.todo, sparse: true),
    Field("corrected", \.corrected, sparse: true),
  ]

  var id: String
  var start: Instant
  var startOffset: Int
  var activity: Activity
  /// What is no longer as it was at the start. Two versions of a run are combined by this.
  var corrected: [Part] = []

  var todo: String? { activity.todo }

  init(_ timer: GoalTimer) {
    id = timer.run ?? ""
    start = timer.start ?? Instant(seconds: 0)
    startOffset = timer.startOffset
    activity = timer.activity
  }

  func validate() throws {
    try activity.validate()
    guard Identifier.isWellFormed(id), Zone.offsets.contains(startOffset) else {
      throw Refusal.invalid("The run's id or its offset is not valid.")
    }
  }

  mutating func noteCorrections(since earlier: SyncedRun) {
    corrected = Part.allCases.filter { part in
      earlier.corrected.contains(part) || taking(part, from: earlier).json != json
    }
  }

  /// This version, with what only an earlier one has corrected.
  fileprivate func combined(with earlier: SyncedRun) -> SyncedRun {
    let parts = earlier.corrected.filter { !corrected.contains($0) }
    var run = parts.reduce(self) { run, part in run.taking(part, from: earlier) }
    run.corrected = Part.allCases.filter((corrected + parts).contains)
    return run
  }

  private func taking(_ part: Part, from other: SyncedRun) -> SyncedRun {
    var run = self
    switch part {
    case .start:
      run.start = other.start
      run.startOffset = other.startOffset
    case .label:
      run.activity.note = other.activity.note
      run.activity.todo = other.todo
    case .tags:
      run.activity.tags = other.activity.tags
    }
    return run
  }
}

extension State {
  /// The runs that the ledger has as going on, each once, the earliest start first.
  ///
  /// One that cannot be read is a later release's.
  var syncedStopwatchRuns: [SyncedRun] {
    let writes = ledgerEntry(.timers, GoalTimer.track).record.writes(to: SyncedRun.field)
    let versions = writes.compactMap { write in try? SyncedRun(json: write.value) }
    let byID = Dictionary(versions.map { run in (run.id, run) }) { earlier, later in
      later.combined(with: earlier)
    }
    return byID.values.sorted { first, second in (first.start, first.id) < (second.start, second.id)
    }
  }
}
