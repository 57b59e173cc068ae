/// The dates of a rest, as in `dec 24 to dec 27`. After `rm`, they are rest dates no longer.
enum RestInput: WordReader {
  private static let removalWords: Set<String> = ["rm", "remove", "delete", "cancel", "off"]

  static let fieldNames: [String]? = []

  static func read(_ input: TypedInput) throws -> Parsed {
    let words = input.text.lowercased().words
    let isRemoval = words.first.map(removalWords.contains) ?? false
    let reader = NearDays(input)
    let days = try reader.read(
      text(of: Array(words.dropFirst(isRemoval ? 1 : 0)), today: reader.today))

    let command = Command(
      isRemoval ? "rest.remove" : "rest.add",
      ["from": days.lowerBound.json, "to": days.upperBound.json])
    let opening = isRemoval ? "Remove the rest" : "Rest"
    return Parsed(action: command.json, summary: "\(opening): \(days.phrase).")
  }

  /// Spells out the short forms: no words, `weekend`, `fri-sun`, `sat,sun` and `dec 24-26`.
  private static func text(of words: [String], today: Day) -> String {
    guard let last = words.last else { return "today" }
    if words == ["weekend"] || words == ["this", "weekend"] {
      return today.dayOfWeek == .sunday ? "today" : "saturday to sunday"
    }
    if words.count == 2, let (first, end) = last.endsOfRange {
      return "\(words[0]) \(first) to \(end)"
    }

    let named = WeekdayWords(words)
    let firsts = named.weekdays.filter { !named.weekdays.contains($0.adding(-1)) }
    guard named.rest.isEmpty, firsts.count == 1 else { return words.joined(separator: " ") }
    return "\(firsts[0].name) to \(firsts[0].adding(named.weekdays.count - 1).name)"
  }
}
