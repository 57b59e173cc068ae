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
    let plan = try dayPlan(in: days.rest)
    let command = Command(
      "plan.set",
      [
        "days": days.weekdays.json, "goal": plan.goal?.json, "start": plan.start?.json,
        "rest": plan.isRest ? true : nil, "from": first,
      ])
    let summary = "Plan \(days.weekdays.phrase): \(plan.text(input.wording))."
    return Parsed(action: command.json, summary: summary)
  }

  /// The goal comes first, so `14:10 20:00` is clear. The other order is a last resort.
  private static func dayPlan(in words: [String]) throws -> DayPlan {
    if words == ["rest"] || words == ["off"] { return .rest }
    let parts = words.filter { $0 != "from" && $0 != "for" }
    let cuts = parts.count <= mostWords ? Array((0...parts.count).reversed()) : []
    let goalFirst = cuts.compactMap { dayPlan(goal: parts[..<$0], time: parts[$0...]) }
    let timeFirst = cuts.compactMap { dayPlan(goal: parts[$0...], time: parts[..<$0]) }
    guard let plan = goalFirst.first ?? timeFirst.first else { throw refusal(of: parts) }
    return plan
  }

  private static func dayPlan(goal: ArraySlice<String>, time: ArraySlice<String>) -> DayPlan? {
    guard let seconds = try? Length.goal(goal.joined(separator: " ")) else { return nil }
    guard !time.isEmpty else { return DayPlan(goal: seconds) }
    return TimeOfDay(typed: time.joined(separator: " ")).map { DayPlan(goal: seconds, start: $0) }
  }

  private static func refusal(of words: [String]) -> Refusal {
    guard let first = words.first, TimeOfDay(typed: words.joined(separator: " ")) == nil else {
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
