/// The words that start a run, as in `18:6 yesterday 8pm`. A goal is for that run only.
enum StartInput: WordReader {
  static let fieldNames: [String]? = ["timer", "goal", "at"]

  static func read(_ input: TypedInput) throws -> Parsed {
    let timer = TimerWords(input)
    let run = try GoalAndTime(timer, input, as: .start)
    let time = run.time ?? input.impliedTime?.description
    let fields = TypedFields(["timer": timer.name, "goal": run.goal, "keep": run.keep, "at": time])
    return Parsed("Start \(timer.title)", try input.command("start", fields), input.wording)
  }
}

/// The words that end a run, as in `12:30`, `+16h` or `tea`.
enum FinishInput: WordReader {
  static let fieldNames: [String]? = ["timer", "at", "note"]

  static func read(_ input: TypedInput) throws -> Parsed {
    let timer = TimerWords(input)
    let typedTime = try input.once(timer.text, orField: "at", called: "time")
    if let text = timer.text { try check(time: text, of: timer, input.past) }
    let time = typedTime ?? input.impliedTime?.description
    let fields = TypedFields(["timer": timer.name, "at": time, "note": input.fields["note"]])
    return Parsed("Finish \(timer.title)", try input.command("finish", fields), input.wording)
  }

  /// Words that are no time may have been meant as a timer's name or as a note.
  private static func check(time text: String, of timer: TimerWords, _ reader: TimeReader) throws {
    guard text.first?.isLetter == true, !reader.isDayOrTime(text) else {
      _ = try Refusal.asUsage { try reader.moment(text) }
      return
    }
    let refusal = Refusal.usage(
      "\(text.quoted) is no time such as 12:30, and no timer.\(timer.suggestion)")
    // As a note, a mistyped timer's name would end the fast in its place.
    if let nearest = timer.nearest {
      throw refusal.suggesting(GoalTimer(name: nearest).hint("finish", "ends that one"))
    }
    let asNote = TypedFields(["timer": timer.name, "note": text])
    throw refusal.suggesting(
      .parse(.finish, "ends \(timer.title) with that note", fields: asNote))
  }
}

/// The words that correct a run's start or goal, as in `20:30` or `goal 18h`.
enum AdjustInput: WordReader {
  static let fieldNames: [String]? = ["timer", "goal", "at"]

  static func read(_ input: TypedInput) throws -> Parsed {
    let timer = TimerWords(input)
    let run = try goalAndTime(timer, input)
    guard run.goal != nil || run.time != nil else {
      throw Refusal.usage("Give the real start or another goal.")
        .suggesting(.example(of: .adjust, "20:30"))
    }
    try run.time?.refuseAsShift(signs: "-+")

    let namesStart = input.fields["at"] != nil || timer.words.first == "start"
    let hasFinished = input.state.timers[timer.name ?? GoalTimer.fast]?.phase == .finished
    // Right after a finish, a time is more likely meant as the end.
    if let time = run.time, hasFinished, !namesStart {
      throw Refusal.usage("That run has finished, so \(time.quoted) could be its start or its end.")
        .suggesting(
          hint(correcting: "end", to: time, of: timer),
          hint(correcting: "start", to: time, of: timer))
    }
    let fields = TypedFields([
      "timer": timer.name, "goal": run.goal, "keep": run.keep, "start": run.time,
    ])
    return Parsed("Adjust \(timer.title)", try input.command("adjust", fields), input.wording)
  }

  /// The first word may say which is meant, as in `start 8pm`.
  private static func goalAndTime(_ timer: TimerWords, _ input: TypedInput) throws -> GoalAndTime {
    let rest = timer.words.dropFirst().joined(separator: " ").nonEmpty
    switch timer.words.first {
    case "start":
      return GoalAndTime(
        goal: input.fields["goal"], time: try input.once(rest, orField: "at", called: "start"))
    case "goal":
      return GoalAndTime(
        goal: try input.once(rest, orField: "goal", called: "goal"), time: input.fields["at"])
    case "end":
      throw Refusal.usage("An end is corrected in the history.")
        .suggesting(hint(correcting: "end", to: rest ?? "12:45", of: timer))
    default:
      return try GoalAndTime(timer, input, as: .adjust)
    }
  }

  private static func hint(correcting field: String, to time: String, of timer: TimerWords) -> Hint
  {
    let fields = TypedFields([
      "timer": timer.name == GoalTimer.fast ? nil : timer.name, field: time,
    ])
    return .parse(.history, "corrects the \(field)", id: "last", fields: fields)
  }
}
