import Core

/// The words that narrow the journal, sorted into tags and text to look for.
struct SearchWords {
  private static let tagMarks: [String] = ["@", "+"]

  private(set) var tags: [String] = []
  private var others: [String] = []

  /// A word is a tag if it has a name after one of the marks.
  init(_ words: [String]) {
    for word in words {
      let names = Self.tagMarks.compactMap { mark in word.after(mark)?.nonEmpty }
      if let name = names.first {
        tags.append(name)
      } else {
        others.append(word)
      }
    }
  }

  var text: String { others.joined(separator: " ") }
  var isEmpty: Bool { tags.isEmpty && others.isEmpty }

  var withoutText: SearchWords {
    var words = self
    words.others = []
    return words
  }
}
