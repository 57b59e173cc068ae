/// What a client says of the reply to an action on the plan.
///
/// They name dates in full. At 01:00 the plan's today would otherwise be called yesterday.
enum PlanSentences {
  static func set(_ reply: ActionReply, _ wording: Wording) throws -> String {
    let result = try PlanResult(json: reply["result"])
    var sentences = result.planned.map { group in
      let plan = group.plan
      let reminder = plan.isRest || plan.start != nil ? "" : ", with no reminder to start"
      return "Planned \(group.weekdays.phrase): \(plan.text(wording))\(reminder)."
    }
    sentences.append("It applies from \(result.from.fullDate).")
    if !result.otherRestDays.isEmpty {
      sentences.append("Until you plan them, the other days are rest days.")
    }
    if !result.replaced.isEmpty {
      let days = result.replaced.listed(atMost: 3, naming: \.fullDate)
      sentences.append("It replaces what was planned for those days from \(days).")
    }
    if let goal = result.runningGoal {
      sentences.append("The fast that is running keeps its \(Length.text(goal)).")
    }
    return sentences.joined(separator: " ")
  }

  static func hints(afterSet reply: ActionReply) throws -> [Hint] {
    guard let goal = try PlanResult(json: reply["result"]).runningDaysGoal else { return [] }
    return [GoalTimer.blank.hint("adjust", "changes that", goal: goal)]
  }

  static func turnedOff(_ reply: ActionReply, _ wording: Wording) throws -> String {
    let from = try PlanResult(json: reply["result"]).from
    return "There is no plan from \(from.fullDate) on. Earlier days keep the one that they had."
  }

  static func restAdded(_ reply: ActionReply, _ wording: Wording) throws -> String {
    let days = try restDays(in: reply)
    guard days.dayCount > 1 else { return "\(days.phrase) is a rest day." }
    return "Rest from \(days.phrase): \(days.dayCount) days."
  }

  static func restUnchanged(_ reply: ActionReply, _ wording: Wording) throws -> String {
    "Nothing changed: rest was already set for \(try restDays(in: reply).phrase)."
  }

  static func restRemoved(_ reply: ActionReply, _ wording: Wording) throws -> String {
    let count = try RestResult(json: reply["result"]).count
    return "Removed \(count.counted("rest date")): \(try restDays(in: reply).phrase)."
  }

  private static func restDays(in reply: ActionReply) throws -> ClosedRange<Day> {
    let result = try RestResult(json: reply["result"])
    return result.from...max(result.from, result.to)
  }
}
