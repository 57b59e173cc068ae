import Core

extension TodoText {
  /// What may stand before a to-do's text, in this order: `x`, `(A)`, the day on which it was
  /// finished, and the day on which it was created. Some apps put `(A)` between the two days.
  struct Head {
    private(set) var isDone: Bool = false
    private(set) var priority: String?
    private(set) var finished: Day?
    private(set) var created: Day?
    /// The line after the head.
    private(set) var rest: String

    init(of line: String) {
      self.init(of: line, takesLatePriority: true)
    }

    init(of line: String, takesLatePriority: Bool) {
      rest = line
      isDone = takeWord { word in word == "x" ? word : nil } != nil
      priority = takeWord(Self.priority)
      if isDone {
        finished = takeWord(Self.date)
        if takesLatePriority, priority == nil { priority = takeWord(Self.priority) }
      }
      created = takeWord(Self.date)
    }

    /// Takes the next word if `read` makes something of it. A line's last word is always its text.
    private mutating func takeWord<Value>(_ read: (String) -> Value?) -> Value? {
      guard let halves = rest.halves(at: " "), let value = read(halves.before) else { return nil }
      rest = halves.after.trimmed
      return value
    }

    private static func priority(_ word: String) -> String? {
      guard word.utf8.count == "(A)".count, word.hasSuffix(")"), let inside = word.after("(") else {
        return nil
      }
      let letter = String(inside.prefix(1))
      return ("A"..."Z").contains(letter) ? letter : nil
    }

    private static func date(_ word: String) -> Day? {
      word.utf8.count == "yyyy-mm-dd".count ? TodoText.day(word) : nil
    }
  }
}
