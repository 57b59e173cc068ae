/// The weekdays with which some words begin, as in `mon-thu`, `mon,wed`, `fri to sun` or `weekends`.
struct WeekdayWords {
  private static let rangeWords: Set<String> = ["-", "–", "..", "to", "through"]
  private static let fillers: Set<String> = [",", "and", "on", "every"]

  /// In the week's order.
  let weekdays: [Day.Weekday]
  /// The words after them.
  let rest: [String]

  init(_ words: [String]) {
    var tokens: [String] = []
    var rest = words[...]
    while let pieces = rest.first.map(Self.pieces), pieces.allSatisfy(Self.isKnown) {
      tokens += pieces.filter { !Self.fillers.contains($0) }
      rest.removeFirst()
    }
    let named = Self.weekdays(in: tokens[...]) ?? []
    weekdays = Day.Weekday.allCases.filter(named.contains)
    self.rest = Array(rest)
  }

  /// Splits `mon-thu,sun` into its names and what stands between them.
  private static func pieces(of word: String) -> [String] {
    let runs = word.lowercased().runs { left, right in left.isLetter == right.isLetter }
    return runs.map { String($0) }
  }

  private static func isKnown(_ piece: String) -> Bool {
    rangeWords.contains(piece) || fillers.contains(piece) || group(named: piece) != nil
  }

  private static func group(named name: String) -> [Day.Weekday]? {
    switch name {
    case "weekday", "weekdays": [.monday, .tuesday, .wednesday, .thursday, .friday]
    case "weekend", "weekends": [.saturday, .sunday]
    case "day", "daily", "everyday", "all": Day.Weekday.allCases
    default: Day.Weekday(typed: name).map { [$0] }
    }
  }

  /// Returns `nil` if a range lacks one of its ends.
  private static func weekdays(in tokens: ArraySlice<String>) -> Set<Day.Weekday>? {
    var tokens = tokens
    var named: Set<Day.Weekday> = []
    while let name = tokens.popFirst() {
      guard let group = group(named: name) else { return nil }
      named.formUnion(group)
      guard let next = tokens.first, rangeWords.contains(next) else { continue }

      tokens.removeFirst()
      guard var day = Day.Weekday(typed: name),
        let last = tokens.popFirst().flatMap(Day.Weekday.init(typed:))
      else { return nil }
      // A range may run over the week's end, as `fri-mon` does.
      while day != last {
        day = day.adding(1)
        named.insert(day)
      }
    }
    return named
  }
}
