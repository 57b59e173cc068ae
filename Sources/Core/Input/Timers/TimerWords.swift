/// The timer that words are about, and the words that are left for a goal or a time.
///
/// It is the fast, unless the field `timer` or the first word names another, as in `tea 5m`.
struct TimerWords {
  /// `nil` if no timer was named.
  private(set) var name: String?
  private(set) var words: [String]
  /// The timer that the first word may be a slip for.
  private(set) var nearest: String?

  init(_ input: TypedInput) {
    name = input.fields["timer"]
    words = input.words
    guard name == nil, let first = words.first else { return }
    let isGoalOrTime = GoalAndTime.isGoal(first) || input.past.isDayOrTime(first)
    guard !isGoalOrTime else { return }

    let names = input.state.timers.map(\.name)
    if names.contains(first) {
      name = first
      words.removeFirst()
    } else {
      nearest = names.closest(to: first)
    }
  }

  var suggestion: String { nearest.map { " The nearest timer is \($0.quoted)." } ?? "" }

  /// "the fast" or "tea".
  var title: String { GoalTimer(name: name ?? GoalTimer.fast).title }
  var text: String? { words.joined(separator: " ").nonEmpty }
}
