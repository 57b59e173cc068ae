/// Weekdays and their plan, as in `mon-thu 16h 20:00` or `sat rest`, or `off`. No words ask for it.
enum PlanInput: WordReader {
  private static let example = Hint.example(of: .plan, "mon-thu 16h 20:00")
  /// No goal has more words than "1 day 2 hours 30 min", and no time more than "at 8 pm".
  private static let mostWords = 9

  static let fieldNames: [String]? = ["from"]

  static func read(_ input: TypedInput) throws -> Parsed {
    let from = try input.fields["from"].map { text in
      try Refusal.naming("from") { try NearDays(input).read(text).lowerBound }
    }
    let words = input.text.lowercased().words
    guard !words.isEmpty else {
      let query: JSON = ["query": "plan"]
      return Parsed(query: query.with("from", from?.json), summary: "Show the plan.")
    }

    let first = (from ?? input.impliedPlanDay)?.json
    guard words != ["off"] else {
      return Parsed("Turn the plan off", Command("plan.off", ["from": first]), input.wording)
    }
    let days = WeekdayWords(words)
    guard !days.weekdays.isEmpty else {
      throw Refusal.usage(
        "A plan begins with its days, such as mon, mon-thu, mon,wed,fri, weekdays or daily."
      ).suggesting(
        words.contains("rest") ? .example(of: .rest, "tomorrow", showing: "is for a date") : example
      )
    }
    let update = try update(in: days.rest)
    return Parsed(
      action: command(for: days.weekdays, update, from: first).json,
      summary: "Plan \(days.weekdays.phrase): \(text(of: update, input.wording)).")
  }

  private static func command(for weekdays: [Day.Weekday], _ update: PlanUpdate, from: JSON?)
    -> Command
  {
    guard case .fast(let goal, let start) = update else {
      return Command("plan.set", ["days": weekdays.json, "rest": true, "from": from])
    }
    let time = start.isGiven ? start.value.json : nil
    return Command(
      "plan.set", ["days": weekdays.json, "goal": goal?.json, "start": time, "from": from])
  }

  private static func text(of update: PlanUpdate, _ wording: Wording) -> String {
    guard case .fast(let goal, let start) = update else { return "rest" }
    let time = start.value.map { "from " + wording.clock($0) } ?? "with no time"
    return [goal.map(Length.text), start.isGiven ? time : nil].compactMap(\.self).joined(
      separator: " ")
  }

  /// The goal comes first, so `14:10 20:00` is clear. The other order is a last resort.
  private static func update(in words: [String]) throws -> PlanUpdate {
    if words == ["rest"] || words == ["off"] { return .rest }
    if let update = try updateIfOnlyTime(in: words) { return update }
    let parts = words.filter { $0 != "from" && $0 != "for" }
    let cuts = (1...mostWords).contains(parts.count) ? Array((0...parts.count).reversed()) : []
    let goalFirst = cuts.compactMap { update(goal: parts[..<$0], time: parts[$0...]) }
    let timeFirst = cuts.compactMap { update(goal: parts[$0...], time: parts[..<$0]) }
    guard let update = goalFirst.first ?? timeFirst.first else { throw refusal(of: parts) }
    return update
  }

  /// By itself, a word such as `14:10` is both a goal and a time. Only `from` or `for` can tell.
  private static func updateIfOnlyTime(in words: [String]) throws -> PlanUpdate? {
    if words.first == "from", let update = update(goal: [], time: words.dropFirst()) {
      return update
    }
    guard words.count == 1, let goal = try? Length.goal(words[0]), TimeOfDay(typed: words[0]) != nil
    else { return nil }
    throw Refusal.usage(
      """
      \(words[0].quoted) could be a goal or a time. Write \(Length.text(goal)) for the goal, or \
      "from \(words[0])" for the time.
      """)
  }

  /// Either may be empty. It returns `nil` if one cannot be read.
  private static func update(goal: ArraySlice<String>, time: ArraySlice<String>) -> PlanUpdate? {
    let seconds = try? Length.goal(goal.joined(separator: " "))
    guard seconds != nil || goal.isEmpty else { return nil }
    if time.isEmpty { return .fast(goal: seconds, start: .keep) }
    if time == ["none"] { return .fast(goal: seconds, start: .clear) }
    return TimeOfDay(typed: time.joined(separator: " ")).map {
      .fast(goal: seconds, start: .set($0))
    }
  }

  private static func refusal(of words: [String]) -> Refusal {
    guard let first = words.first else {
      return Refusal.usage("After the days comes a goal, or the word rest.").suggesting(example)
    }
    do {
      _ = try Length.goal(first)
    } catch {
      return Refusal.usage("\(error)").suggesting(example)
    }
    let time = words.dropFirst().joined(separator: " ")
    return Refusal.usage("\(time.quoted) is not a time such as 20:00 or 8pm.")
  }
}

extension TypedInput {
  /// The first day of a change whose words name none, unless the daemon's clock can tell.
  fileprivate var impliedPlanDay: Day? { isTypedEarlier ? state.plan.today(at: stamp) : nil }
}
