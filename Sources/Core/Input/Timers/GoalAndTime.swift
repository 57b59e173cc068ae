/// The goal and the time among a command's words, as in `18:6 yesterday 8pm`.
///
/// Either may be missing, and either may take several words. Words that can be read in more than
/// one way are refused.
struct GoalAndTime {
  /// Words that only join the others, as in `for 18h since 20:00`.
  private static let fillers: Set<String> = ["for", "since", "from"]
  /// In `16h 30m ago` the first word is a goal, while in `1h 30m ago` it hardly is.
  private static let shortestUsualFast: Int = 12 * Length.hour

  private(set) var goal: String?
  private(set) var time: String?

  init(goal: String?, time: String?) {
    self.goal = goal
    self.time = time
  }

  private init(goal: ArraySlice<String>, time: ArraySlice<String>) {
    self.goal = goal.joined(separator: " ").nonEmpty
    self.time = time.joined(separator: " ").nonEmpty
  }

  /// `grammar` is the one that the hints of a refusal are in.
  init(_ timer: TimerWords, _ input: TypedInput, as grammar: Grammar) throws {
    let words = timer.words.filter { !Self.fillers.contains($0) }
    let givenGoal = input.fields["goal"]
    let givenTime = input.fields["at"]

    let allReadings = Self.readings(of: words, input.past)
    guard !allReadings.isEmpty else { throw Self.unreadable(words, timer.suggestion, input.past) }
    let readings = allReadings.filter { reading in
      (reading.goal == nil || givenGoal == nil) && (reading.time == nil || givenTime == nil)
    }
    guard !readings.isEmpty else { throw Refusal.usage("The goal or the time is given twice.") }
    guard let reading = try Self.onlyLikely(of: readings) else {
      let hints = readings.map { $0.hint(as: grammar, timer: timer.name) }
      throw Refusal.usage("\(words.joined(separator: " ").quoted) could be a goal or a time.")
        .suggesting(hints)
    }
    goal = reading.goal ?? givenGoal
    time = reading.time ?? givenTime
  }

  /// The `keep` argument that makes the goal one for this run only.
  var keep: String? { goal == nil ? nil : "false" }

  static func isGoal(_ text: String) -> Bool {
    (try? Length.goal(text)) != nil
  }

  private func makesSense(to reader: TimeReader) -> Bool {
    let isGoalSound = goal.map(Self.isGoal) ?? true
    let isTimeSound = time.map(reader.namesTime) ?? true
    return isGoalSound && isTimeSound
  }

  /// Every way to cut the words into a goal and a time. The other order is only a last resort.
  private static func readings(of words: [String], _ reader: TimeReader) -> [GoalAndTime] {
    // No goal has more words than "1 day 2 hours 30 min".
    let longestGoal = 6
    let goalLengths = 0...min(words.count, longestGoal)
    let goalFirst = goalLengths.map { count in
      GoalAndTime(goal: words.prefix(count), time: words.dropFirst(count))
    }
    let timeFirst = goalLengths.map { count in
      GoalAndTime(goal: words.suffix(count), time: words.dropLast(count))
    }
    let usual = goalFirst.filter { $0.makesSense(to: reader) }
    return usual.isEmpty ? timeFirst.filter { $0.makesSense(to: reader) } : usual
  }

  private static func onlyLikely(of readings: [GoalAndTime]) throws -> GoalAndTime? {
    guard readings.count > 1 else { return readings.first }
    let withBoth = readings.filter { $0.goal != nil && $0.time != nil }
    guard withBoth.count == 1, let goal = withBoth[0].goal else { return nil }
    return try Length.goal(goal) >= shortestUsualFast ? withBoth[0] : nil
  }

  private func hint(as grammar: Grammar, timer: String?) -> Hint {
    let meaning = [goal.map { _ in "the goal" }, time.map { _ in "the time" }].compactMap(\.self)
    let fields = TypedFields(["timer": timer, "goal": goal, "at": time])
    return .parse(grammar, "gives \(meaning.listed("and"))", fields: fields)
  }

  /// Gives the reason of whichever reader the words were most likely meant for.
  private static func unreadable(_ words: [String], _ suggestion: String, _ reader: TimeReader)
    -> Refusal
  {
    let text = words.joined(separator: " ")
    let beginsWithGoal = words.first.map(isGoal) ?? false
    let timeText = beginsWithGoal ? words.dropFirst().joined(separator: " ") : text
    do {
      if beginsWithGoal || reader.isDayOrTime(text) {
        _ = try reader.moment(timeText)
      } else if Double(text) != nil || Length.seconds(text) != nil {
        _ = try Length.goal(text)
      }
    } catch {
      return Refusal.usage("\(error)")
    }
    return Refusal.usage(
      "\(text.quoted) is no goal such as 16h or 18:6, no time such as 20:00, and no timer.\(suggestion)"
    ).suggesting(.example(of: .timer, "tea 4m", showing: "shows how to start a new timer"))
  }
}
