extension Domain {
  static let history: Domain = Domain(
    types: [Fast.self], actions: HistoryActions.all,
    queries: [HistoryQuery.query, Statistics.query])
}

private enum HistoryActions {
  static let start: Parameter<Moment> = Parameter("start", .time, "When it started.")
  static let end: Parameter<Moment> = Parameter("end", .time, "When it ended.")
  static let goal: Parameter<Int?> = Parameter.duration("goal", "Its goal, or null for none.")
    .nullable
  static let note: Parameter<String?> = Parameter<String>(
    "note", .text, "A note, or null for none."
  ).nullable

  static let all: [Definition] = [
    action(
      "add", "Adds a past fast. It takes the timer's goal unless one is given.",
      [start.required, end.required, goal, note, Parameter.timer, Parameter.newID], "Added"
    ) { state, arguments in
      let (from, to) = try (
        state.past(arguments.require(start), "start"), state.past(arguments.require(end), "end")
      )
      let record = try Fast(
        id: arguments[.newID] ?? state.stamp.nextID(), timer: arguments.timer, start: from.instant,
        end: to.instant,
        goal: arguments[goal] ?? state.timers[arguments.timer]?.goal,
        note: arguments[note]??.trimmed.nonEmpty,
        startOffset: from.offset, endOffset: to.offset)
      try record.validate()
      // As with start, a new name needs a goal, so that a typo is noticed.
      if try arguments[goal] == nil { _ = try state.timer(record.timer) }
      if record.isFast { try state.refuseOverlap(record.start, record.end, except: record.id) }
      return try state.insert(record)
    },
    action(
      "update", "Corrects a record. What is not given stays as it is.",
      [Parameter.id.required, start, end, goal, note], "Updated"
    ) {
      try $0.correct(
        $0.record($1.require(.id)), start: $1[start], end: $1[end], goal: $1[goal], note: $1[note])
    },
    action("remove", "Removes a record.", [Parameter.id.required], "Removed") { state, arguments in
      let record = try state.record(arguments.require(.id))
      state.remove(record)
      if let timer = state.timer(showing: record) {
        state.put(timer.idled(defaultGoal: state.preferences.goal))
      }
      return record
    },
  ]

  private static func action(
    _ name: String, _ summary: String, _ parameters: [any Declared], _ verb: String,
    apply: @escaping @Sendable (inout State, Arguments) throws -> Fast
  ) -> Definition {
    .onRecord("history." + name, summary, parameters, apply: apply) { record, wording in
      "\(verb) \(record.isFast ? "a fast" : record.timer.sanitized): \(record.summary(wording))."
    }
  }
}

extension Definition {
  /// An action whose result is one record, and whose event has its name and that record's id.
  static func onRecord<Kind: Record>(
    _ name: String, _ summary: String, _ parameters: [any Declared],
    apply: @escaping @Sendable (inout State, Arguments) throws -> Kind,
    sentence: @escaping @Sendable (Kind, Wording) -> String
  ) -> Definition {
    Definition(name, summary, parameters) { state, arguments in
      let record = try apply(&state, arguments)
      state.raise(name, id: record.key)
      return record.json
    } sentence: {
      sentence(try Kind(json: $0["result"]), $1)
    }
  }
}

extension Parameter<String> {
  static let newID: Parameter = Parameter(
    "id", .text, "A UUID for it; a new one unless given.", schema: String.schema
  ) { json in
    try json.string.map { $0.lowercased() }.flatMap { Identifier.isWellFormed($0) ? $0 : nil }
      ?! json.isNot("a UUID")
  }
}

extension State {
  /// Changes a record, and with it the finished timer that shows it.
  @discardableResult
  mutating func correct(
    _ old: Fast, start: Moment? = nil, end: Moment? = nil, goal: Int?? = nil, note: String?? = nil
  )
    throws -> Fast
  {
    var record = old
    // Sending a record's own time back, as a script that edits it does, must not move its day.
    if let start, start.instant != old.start || start.offset != nil {
      (record.start, record.startOffset) = try past(start, "start")
    }
    if let end, end.instant != old.end || end.offset != nil {
      (record.end, record.endOffset) = try past(end, "end")
    }
    if let goal { record.goal = goal }
    if let note { record.note = note?.trimmed.nonEmpty }
    record.paused = min(record.paused, max(0, record.end - record.start))
    try record.validate()
    if record.isFast {
      try refuseOverlap(record.start, record.end, allowing: (old.start, old.end), except: old.id)
    }
    put(record)
    if var timer = timer(showing: record) {
      timer.follow(record)
      put(timer)
    }
    return record
  }

  /// `last` is the fast that ended last, which need not be the one that was entered last.
  fileprivate func record(_ reference: String) throws -> Fast {
    try (reference == "last" ? lastFast : nil) ?? find(Fast.self, reference)
  }

  fileprivate func timer(showing record: Fast) -> GoalTimer? {
    timers[record.timer].flatMap { $0.record == record.id ? $0 : nil }
  }
}
