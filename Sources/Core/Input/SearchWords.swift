/// Words that narrow a list, sorted into tags, tags to leave out, and text to look for.
package struct SearchWords: Sendable {
  private static let tagMarks = ["@", "+"]

  package var tags: [String] = []
  package var excludedTags: [String] = []
  package var textWords: [String] = []

  /// `@work` and `+work` are tags. `-work` and `-@work` are left out, while `-5` is text.
  package init(_ words: [String]) {
    for word in words {
      if let name = Self.tag(in: word) {
        tags.append(name)
      } else if let name = Self.excludedTag(in: word) {
        excludedTags.append(name)
      } else {
        textWords.append(word)
      }
    }
  }

  package var text: String { textWords.joined(separator: " ") }
  package var isEmpty: Bool { tags.isEmpty && excludedTags.isEmpty && textWords.isEmpty }

  /// As the arguments of a query that takes a ``Search``.
  package var arguments: JSON {
    let all: JSON = [:]
    return all.with("tags", tags.jsonUnlessEmpty)
      .with("withoutTags", excludedTags.jsonUnlessEmpty)
      .with("search", text.nonEmpty?.json)
  }

  private static func tag(in word: String) -> String? {
    tagMarks.compactMap { mark in word.after(mark)?.nonEmpty }.first
  }

  private static func excludedTag(in word: String) -> String? {
    guard let rest = word.after("-"), word.words.count == 1 else { return nil }
    return tag(in: rest) ?? (rest.first?.isLetter == true ? rest : nil)
  }
}

/// The words of a search, as in `walk @exercise -rain`.
enum SearchInput: WordReader {
  static let fieldNames: [String]? = []

  static func read(_ input: TypedInput) -> Parsed {
    let query: JSON = ["query": "search"]
    let arguments = SearchWords(input.text.words).arguments
    return Parsed(query: query.merging(arguments), summary: "Search for \(input.text.quoted).")
  }
}
