/// The first words that say what to do with the stopwatch. Any other words start it.
package enum TrackVerb: String, CaseIterable {
  case start
  case stop
  case resume = "continue"
  case add
  case label
  case edit
  case cancel
  case keep
}

/// What to track, as in `Write the report +acme`, or a ``TrackVerb`` with its words.
struct TrackInput: WordReader {
  static let fieldNames: [String]? = ["at", "start", "end"]

  let input: TypedInput
  /// Those after the verb.
  private let words: [String]

  static func read(_ input: TypedInput) throws -> Parsed {
    let words = input.text.words
    // With a capital and more words, "Add tests" is a label.
    let verb = words.first.flatMap { TrackVerb(rawValue: words.count == 1 ? $0.lowercased() : $0) }
    if verb == nil, words.count == 1 { try refuseSlip(words[0]) }
    let reader = TrackInput(input: input, words: Array(words.dropFirst(verb == nil ? 0 : 1)))
    try reader.refuseFields(unusedBy: verb ?? .start)
    return switch verb ?? .start {
    case .start: try reader.start()
    case .stop: try reader.stop()
    case .resume: try reader.resume()
    case .add: try reader.add()
    case .label: try reader.correction(of: nil, words: reader.words)
    case .edit: try reader.edit()
    case .cancel: try reader.cancel()
    case .keep: try reader.keep()
    }
  }

  // MARK: Verbs

  private func start() throws -> Parsed {
    let givenTime = input.fields["at"]
    let run = givenTime == nil ? RunWords(words, input.past, expectsBoth: false) : RunWords(words)
    if run.end != nil { return try addition(run) }
    if let time = run.start { try refuseAsImpliedStart(time) }

    let time = run.start ?? givenTime ?? input.impliedTime?.description
    var command = try input.command("track.start", TypedFields(["at": time]))
    command = try command.adding(newActivity(run))
    var parsed = Parsed("Start tracking", command, input.wording)
    if time == nil { parsed.remarks = remarksOnTimeAtEnd(of: run.label()) }
    return parsed
  }

  private func stop() throws -> Parsed {
    let typed = words.joined(separator: " ").nonEmpty
    if let typed, !RunTimeReader.needsRun(typed), !input.past.isDayOrTime(typed) {
      throw mistaken(.stop, "takes only a time, such as 17:30")
    }
    let time =
      try input.once(typed, orField: "at", called: "time") ?? input.impliedTime?.description
    let fields = TypedFields(["timer": try runningTimer().name, "at": time])
    return Parsed("Stop tracking", try input.command("finish", fields), input.wording)
  }

  private func resume() throws -> Parsed {
    guard words.count <= 1, words.allSatisfy(\.namesRecord) else {
      throw mistaken(.resume, "takes only the number of a past run")
    }
    let time = input.fields["at"] ?? input.impliedTime?.description
    let command = try input.command("track.continue", TypedFields(["id": words.first, "at": time]))
    return Parsed("Go on tracking", command, input.wording)
  }

  private func add() throws -> Parsed {
    let run = RunWords(words, input.past, expectsBoth: true)
    guard run.end != nil else { throw mistaken(.add, "takes a start and an end, as in 9:00 10:30") }
    return try addition(run)
  }

  private func edit() throws -> Parsed {
    guard let first = words.first else { return try correction(of: nil, words: []) }
    guard first.namesRecord else { throw mistaken(.edit, "takes the number of a run first") }
    let record = try input.state.pastRun(RecordReference(first))
    return try correction(of: record, words: Array(words.dropFirst()))
  }

  private func cancel() throws -> Parsed {
    guard words.isEmpty else { throw mistaken(.cancel, "takes no more words") }
    let timer = try runningTimer()
    let command = Command("reset", ["timer": timer.name.json, "run": timer.run.json])
    return Parsed("Discard the run", command, input.wording)
  }

  private func keep() throws -> Parsed {
    guard words.count == 1, let answer = Sleep.Answer(rawValue: words[0]) else {
      throw mistaken(.keep, "takes \(Sleep.Answer.allCases.map(\.rawValue).listed("or"))")
    }
    let command = Command("track.keep", ["keep": answer.json])
    return Parsed("Say what to keep of the sleep", command, input.wording)
  }

  // MARK: Actions

  private func addition(_ run: RunWords) throws -> Parsed {
    try refuseLongRollover(of: run)
    let fields = TypedFields(["timer": GoalTimer.track, "start": run.start, "end": run.end])
    let command = try input.command("history.add", fields).adding(["goal": .null])
    return Parsed("Add a past run", try command.adding(newActivity(run)), input.wording)
  }

  /// With no record named, it is for the run that goes on, or else for the latest.
  private func correction(of named: Fast?, words: [String]) throws -> Parsed {
    let start = input.fields["start"]
    let end = input.fields["end"]
    guard !words.isEmpty || start != nil || end != nil else {
      throw Refusal.usage(
        "Say what changes: the label, +tag, -tag, or the start or the end by name.")
    }
    try start?.refuseAsShift(signs: "-+")
    try end?.refuseAsShift(signs: "-")
    let changes = try changedActivity(RunWords(words))

    if named == nil, let stopwatch = input.state.stopwatch {
      guard end == nil else {
        throw Refusal.usage("That run has no end yet.").suggesting(
          .parse(.track, "gives it one", text: "stop \(end ?? "")"))
      }
      let fields = TypedFields(["start": start, "run": stopwatch.run])
      let command = try input.command("track.update", fields).adding(changes)
      return Parsed("Correct the stopwatch", command, input.wording)
    }
    let record = try named ?? input.state.pastRun(RecordReference("last"))
    let fields = TypedFields(["id": record.id, "start": start, "end": end])
    let command = try input.command("history.update", fields).adding(changes)
    return Parsed("Correct #\(record.number)", command, input.wording)
  }

  private func newActivity(_ run: RunWords) throws -> KeyValuePairs<String, JSON?> {
    let item = try todo(namedBy: run.label())
    let tags = input.state.tags(item?.tags ?? [], adding: run.addedTags)
    return [
      "note": (item?.text ?? run.label())?.json, "tags": tags.jsonUnlessEmpty,
      "todo": item?.id.json,
    ]
  }

  /// With another label, the time is no longer spent on a to-do.
  private func changedActivity(_ run: RunWords) throws -> KeyValuePairs<String, JSON?> {
    let label = run.label(dropsTags: true)
    try refuseTime(asLabel: label)
    let item = try todo(namedBy: label)
    return [
      "note": (item?.text ?? label)?.json, "todo": label == nil ? nil : item?.id.json ?? JSON.null,
      "addTags": run.addedTags.jsonUnlessEmpty, "removeTags": run.droppedTags.jsonUnlessEmpty,
    ]
  }

  /// A label that is only a number names a to-do.
  private func todo(namedBy label: String?) throws -> Item? {
    guard let label, label.namesRecord, label != "last" else { return nil }
    return try input.state.find(Item.self, RecordReference(label))
  }

  /// A run of `track` that was started with a goal counts too.
  private func runningTimer() throws -> GoalTimer {
    if let timer = input.state.timers[GoalTimer.track], timer.isActive { return timer }
    return try input.state.runningStopwatch()
  }
}

extension Command {
  /// An argument that is `nil` is left out.
  fileprivate func adding(_ more: KeyValuePairs<String, JSON?>) -> Command {
    var all = arguments
    for case (let name, let value?) in more {
      all[name] = value
    }
    return Command(name, arguments: all)
  }
}
