import Core

/// The goal and the time among a command's words, as in `18:6 yesterday 8pm`.
///
/// Either may be missing, and either may take several words. Words that can be read in more than
/// one way are refused.
struct GoalAndTime {
  static let goalOption: Option = Option(
    "goal", "GOAL", values: .words(Length.presets.map(\.key)), help: "The goal of this run.")
  static let atOption: Option = Option(
    "at", "TIME", aliases: ["start"], phrase: .time, help: "When it started.")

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

  init(_ operands: TimerOperands, _ arguments: Arguments) throws {
    let words = operands.words.filter { !Self.fillers.contains($0) }
    let givenGoal = arguments.text(Self.goalOption)
    let givenTime = arguments.text(Self.atOption)

    let allReadings = Self.readings(of: words)
    guard !allReadings.isEmpty else { throw Self.unreadable(words, operands.suggestion) }
    let readings = allReadings.filter { reading in
      (reading.goal == nil || givenGoal == nil) && (reading.time == nil || givenTime == nil)
    }
    guard let reading = try Self.onlyLikely(of: readings, words: words) else {
      throw UsageError("The goal or the time is given twice.")
    }
    goal = reading.goal ?? givenGoal
    time = reading.time ?? givenTime
  }

  /// The `keep` argument that makes the goal one for this run only.
  var keep: String? { goal == nil ? nil : "false" }

  static func isGoal(_ text: String) -> Bool {
    (try? Length.goal(text)) != nil
  }

  private var makesSense: Bool {
    let isGoalSound = goal.map(Self.isGoal) ?? true
    let isTimeSound = time.map(TimeReader.past.namesTime) ?? true
    return isGoalSound && isTimeSound
  }

  /// Every way to cut the words into a goal and a time. The other order is only a last resort.
  private static func readings(of words: [String]) -> [GoalAndTime] {
    // No goal has more words than "1 day 2 hours 30 min".
    let longestGoal = 6
    let goalLengths = 0...min(words.count, longestGoal)
    let goalFirst = goalLengths.map { count in
      GoalAndTime(goal: words.prefix(count), time: words.dropFirst(count))
    }
    let timeFirst = goalLengths.map { count in
      GoalAndTime(goal: words.suffix(count), time: words.dropLast(count))
    }
    let usual = goalFirst.filter(\.makesSense)
    return usual.isEmpty ? timeFirst.filter(\.makesSense) : usual
  }

  private static func onlyLikely(of readings: [GoalAndTime], words: [String]) throws -> GoalAndTime?
  {
    guard readings.count > 1 else { return readings.first }
    let withBoth = readings.filter { $0.goal != nil && $0.time != nil }
    if withBoth.count == 1, let goal = withBoth[0].goal, try Length.goal(goal) >= shortestUsualFast
    {
      return withBoth[0]
    }
    let ways = readings.map(\.asOptions).listed("or")
    throw UsageError(
      "\(words.joined(separator: " ").quoted) could be a goal or a time. Say which: \(ways).")
  }

  private var asOptions: String {
    let goalPart = goal.map { "--goal \($0.shellWord)" }
    let timePart = time.map { "--at \($0.shellWord)" }
    return [goalPart, timePart].compactMap { $0 }.joined(separator: " ")
  }

  /// Gives the reason of whichever reader the words were most likely meant for.
  private static func unreadable(_ words: [String], _ suggestion: String) -> UsageError {
    let text = words.joined(separator: " ")
    if text.contains("=") {
      return UsageError(
        "KEY=VALUE is for \"ctl send\". Here, write the goal or the time by itself.")
    }
    let beginsWithGoal = words.first.map(isGoal) ?? false
    let timeText = beginsWithGoal ? words.dropFirst().joined(separator: " ") : text
    do {
      if beginsWithGoal || TimeReader.past.isDayOrTime(text) {
        _ = try TimeReader.past.moment(timeText)
      } else if Double(text) != nil || Length.seconds(text) != nil {
        _ = try Length.goal(text)
      }
    } catch {
      return UsageError("\(error)")
    }
    return UsageError(
      """
      \(text.quoted) is no goal such as 16h or 18:6, no time such as 20:00, and no timer.\
      \(suggestion) A new timer starts as in "ctl timer tea 4m".
      """)
  }
}
