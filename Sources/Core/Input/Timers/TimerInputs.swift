/// A timer's name and its length, as in `tea 4m`. A new name makes a timer.
enum TimerInput: WordReader {
  static let fieldNames: [String]? = ["overrun"]

  static func read(_ input: TypedInput) throws -> Parsed {
    let words = input.words
    guard let name = words.first, Length.seconds(name) == nil, Int(name) == nil else {
      throw Refusal.usage("A timer's name comes first.").suggesting(.example(of: .timer, "tea 4m"))
    }
    let length = words.dropFirst().joined(separator: " ").nonEmpty
    let isFast = name == GoalTimer.fast
    if let length, !isFast { try refuseUnclear(length: length, among: words) }

    // The fast's goal lasts only if `goal.set` sets it.
    let keep = isFast && length != nil ? "false" : nil
    let fields = TypedFields([
      "timer": name, "goal": length, "keep": keep, "overrun": input.fields["overrun"],
      "at": input.impliedTime?.description,
    ])
    return Parsed(
      "Start \(GoalTimer(name: name).title)", try input.command("start", fields), input.wording)
  }

  private static func refuseUnclear(length: String, among words: [String]) throws {
    let hasLongName = words.count > 2 && words[1].allSatisfy(\.isLetter)
    if hasLongName {
      throw Refusal.usage("A timer's name is one word.").suggesting(
        .example(of: .timer, "green-tea 4m"))
    }
    // As the fast's goal, 12:12 is a ratio. For an egg it is not.
    guard let (left, right) = length.halves(at: ":"), right.count == 2,
      let larger = UInt8(left), let smaller = UInt8(right)
    else { return }
    throw Refusal.usage(
      "\(length) needs its units. Write \(larger)m\(smaller)s or \(larger)h\(smaller)m.")
  }
}

/// A timer's name, which the only one that is running does not need.
enum PauseInput: WordReader {
  static let fieldNames: [String]? = []

  static func read(_ input: TypedInput) throws -> Parsed {
    try input.actionOnTimer("pause", orOnlyOneThatIs: .running)
  }
}

/// A timer's name, which the only one that is paused does not need.
enum ResumeInput: WordReader {
  static let fieldNames: [String]? = []

  static func read(_ input: TypedInput) throws -> Parsed {
    try input.actionOnTimer("resume", orOnlyOneThatIs: .paused)
  }
}

/// A timer's lasting goal, as in `18:6` or `tea 5m`. Without one, the words ask for it.
enum GoalInput: WordReader {
  static let fieldNames: [String]? = ["timer"]

  static func read(_ input: TypedInput) throws -> Parsed {
    let timer = TimerWords(input)
    guard let goal = timer.text else {
      let query: JSON = ["query": "goal"]
      return Parsed(
        query: query.with("timer", timer.name?.json), summary: "Show the goal of \(timer.title).")
    }
    let command = Command("goal.set", ["timer": timer.name?.json, "goal": goal.json])
    return Parsed("Change \(timer.title) from now on", command, input.wording)
  }
}

extension TypedInput {
  fileprivate func actionOnTimer(_ action: String, orOnlyOneThatIs phase: GoalTimer.Phase) throws
    -> Parsed
  {
    let name = try arguments.isEmpty ? onlyOtherTimer(that: phase, for: action) : text
    return Parsed(
      "\(action.sentenceCased) \(name.sanitized)", Command(action, ["timer": name.json]), wording)
  }

  private func onlyOtherTimer(that phase: GoalTimer.Phase, for action: String) throws -> String {
    let timers = state.timers.filter { timer in
      !timer.isFast && timer.hasGoal && timer.phase == phase
    }
    // The action's refusal says what to do with the stopwatch.
    if timers.isEmpty, state.stopwatch?.phase == phase { return GoalTimer.track }
    guard let first = timers.first else {
      throw Refusal(
        .notRunning, "The fast cannot be paused, and no other timer is \(phase.rawValue).")
    }
    guard timers.count == 1 else {
      let names = timers.listed(atMost: 10, naming: \.name.quoted)
      throw Refusal.usage("\(names) are \(phase.rawValue), so name one.")
        .suggesting(.action(action, "\(action)s the first", ["timer": first.name.json]))
    }
    return first.name
  }
}
