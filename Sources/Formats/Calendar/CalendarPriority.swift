/// Priorities as iCalendar's numbers, where 1 to 4 are high, 5 is medium and 6 to 9 are low.
struct CalendarPriority {
  private static let lowest: Int = 9
  private static let alphabet: [String: Int] = ["A": 1, "B": 5, "C": 6, "D": 7, "E": 8]
  /// Release 1 imported Taskwarrior's letters as they were.
  private static let taskwarrior: [String: Int] = ["H": 1, "M": 5, "L": lowest]

  private let numbers: [String: Int]

  /// H, M and L are Taskwarrior's words, unless other letters show them to be the alphabet's.
  init(lettersInUse letters: [String]) {
    let areTaskwarriors = letters.allSatisfy { Self.taskwarrior[$0] != nil }
    numbers = areTaskwarriors ? Self.taskwarrior : Self.alphabet
  }

  func number(for letter: String) -> Int {
    numbers[letter] ?? Self.lowest
  }

  /// Most apps have three priorities, which they write as 1, 5 and 9. Zero is none.
  static func letter(for number: Int) -> String? {
    switch number {
    case 1...4: "A"
    case 5: "B"
    case 6...lowest: "C"
    default: nil
    }
  }
}
