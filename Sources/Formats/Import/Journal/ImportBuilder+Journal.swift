import Core

/// What the formats with journal entries have in common.
extension ImportBuilder {
  /// What jrnl puts after the title of a starred entry.
  static let star: String = " *"

  /// Adds an entry, with the tags in its text and any `tags`. It is known by its time and its text
  /// unless it comes with an `id`.
  ///
  /// `formerText` is the text that releases 1 and 2 took its id from, if that may be another.
  mutating func addEntry(
    _ text: String, at time: RowTime, tags: [String] = [], id: String? = nil,
    formerText: String? = nil
  ) throws {
    let id = id ?? self.id(for: "\(time.identity) \(text)")
    let entry = try Entry(id: id, text: text, at: time.instant, offset: offset(of: time))
    var row = ZonelessRow(formerID: "")
    row.formerText = formerText.flatMap { $0.isSame(as: entry.text) ? nil : $0 }
    row.earlierTwins = occurrence(of: "\(time.instant) \(formerText ?? text)") - 1
    row.formerID = entry.formerID(row)
    add(try entry.applying([.tags(tags + Self.journalTags(in: text))]), zoneless: row)

    if text.prefix(while: { !$0.isNewline }).hasSuffix(Self.star) {
      guess("Vigil has no stars, so a starred entry keeps the * after its title.")
    }
  }

  /// A tag begins with `@` or `#`, goes on with word characters and `-+*#/`, and is in lower case.
  /// A word character comes first here, so that the `##` of a Markdown heading is none.
  private static func journalTags(in text: String) -> [String] {
    func isWordCharacter(_ character: Character) -> Bool {
      character.isLetter || character.isNumber || character == "_"
    }

    return text.words.compactMap { word in
      guard let rest = word.after("@") ?? word.after("#"), let first = rest.first,
        isWordCharacter(first)
      else { return nil }
      let name = rest.prefix { isWordCharacter($0) || "-+*#/".contains($0) }.lowercased()
      return String(String.UnicodeScalarView(name.unicodeScalars.prefix(Limit.name)))
    }
  }
}
