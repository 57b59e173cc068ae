import Core

/// A word that names an option: `--limit`, `--limit=5`, `-n`, `-n5`, or as in jrnl `-from`.
struct OptionWord {
  let name: String
  /// The value, if it is in the same word.
  let attached: String?

  init(_ word: String) {
    let text = word.after("--") ?? word.after("-") ?? word
    let afterLetter = text.dropFirst()
    if let (name, value) = text.halves(at: "=") {
      self.name = name
      attached = value
    } else if !word.hasPrefix("--"), !afterLetter.isEmpty, afterLetter.utf8.allSatisfy(\.isDigit) {
      name = String(text.prefix(1))
      attached = String(afterLetter)
    } else {
      name = text
      attached = nil
    }
  }

  /// Whether a word with one dash can be an option. `-2h` cannot, and nor can a sentence.
  static func canBeOption(_ word: String) -> Bool {
    guard let first = word.after("-")?.utf8.first else { return false }
    return first.isLetter && word.words.count == 1
  }
}
