import Core

/// What jrnl's text and its JSON have in common.
extension ImportBuilder {
  /// What jrnl puts after the title of a starred entry.
  static let star: String = " *"

  /// Adds an entry, with the tags in its text. `identity` is the text that its id comes from.
  mutating func addEntry(_ text: String, at written: WrittenTime, identity: String) throws {
    let moment = try moment(written)
    let id = id(for: "\(moment.instant) \(identity)")
    let offset = moment.offset ?? options.zone.offset(moment.instant)
    let entry = try Entry(id: id, text: text, at: moment.instant, offset: offset)
    add(try entry.applying([.tags(Self.journalTags(in: text))]))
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
