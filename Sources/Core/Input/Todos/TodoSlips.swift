/// Finds the words in a to-do's text that were most likely meant as something else.
struct TodoSlips {
  private static let projectAdvice = "A project is a tag here, so change it as in +home -work."

  /// Keys that people bring from Taskwarrior and todo.txt, with what to say of each.
  private static let adviceByKey: [String: String] = [
    "project": projectAdvice,
    "pro": projectAdvice,
    "tags": "A tag is written +name.",
    "until": "A to-do has no date on which it ends.",
    "scheduled": "That is no day.",
    "after": "after: takes the numbers of to-dos, as in after:3,4.",
    "depends": "after: takes the numbers of to-dos, as in after:3,4.",
    "status": "Completing or reopening the to-do changes that.",
    "priority": "A priority is one letter, as in pri:A.",
    "rec": "That is no rule which Vigil can hold.",
    "recur": "That is no rule which Vigil can hold.",
    "t": "That is no day.",
  ]

  private static let remarkLimit = 10

  /// The words that were taken as text.
  let textWords: [String]
  let fields: [TodoField: JSON]
  /// Whether a tag or a field was given beside the text.
  let hasOtherChanges: Bool
  let reader: TimeReader

  /// What to warn of once the text is stored.
  var remarks: [String] {
    let words = textWords.compactMap { word in
      Self.advice(on: word).map { "\(word.quoted) is part of the text. \($0)" }
    }
    return words.prefix(Self.remarkLimit)
      + [remarkOnUnreadDueDate, remarkOnPriority].compactMap { $0 }
  }

  /// An edit's words replace the whole text, which nobody wants if they are nothing but slips.
  func refuseAsNewText() throws {
    guard let first = textWords.first else { return }
    let subject = "\(textWords.joined(separator: " ").quoted) would become the whole text."
    if hasOtherChanges, textWords.allSatisfy(\.namesRecords) {
      throw Refusal.usage("\(subject) To edit several, join them with commas, as in 4,7.")
    }
    if let advice = Self.advice(on: first), textWords.allSatisfy({ Self.advice(on: $0) != nil }) {
      throw Refusal.usage("\(subject) \(advice)")
    }
  }

  private static func advice(on word: String) -> String? {
    if let letter = word.after("(")?.halves(at: ")")?.before, word == "(\(letter.uppercased()))",
      Item.isPriority(letter)
    {
      return "A priority is written pri:\(letter)."
    }
    guard let (key, value) = word.halves(at: ":"), !value.isEmpty else { return nil }
    return adviceByKey[key]
      ?? TodoField(key: key).map { "The field is written \($0.key):\(value)." }
  }

  private var remarkOnUnreadDueDate: String? {
    guard fields[.due] == nil, let index = textWords.lastIndex(of: "due") else { return nil }
    let date = textWords[(index + 1)...].joined(separator: " ")
    guard reader.isDayOrTime(date) else { return nil }
    return "\("due \(date)".quoted) is part of the text. A due date is written due:\(date)."
  }

  private var remarkOnPriority: String? {
    guard let letter = fields[.priority]?.string?.uppercased(), ["H", "M", "L"].contains(letter)
    else { return nil }
    return "Priorities go from A down to Z. Taskwarrior's H, M and L are A, B and C here."
  }
}
