/// A journal entry, as in `yesterday: Broke the fast early. @hunger`.
enum EntryInput: WordReader {
  static let fieldNames: [String]? = ["at", "tag"]

  static func read(_ input: TypedInput) throws -> Parsed {
    let dated = input.fields["at"] == nil ? DatedText(input.arguments, input.past) : nil
    let text = try (dated?.text ?? input.text).asText()
    let time = try (dated?.time ?? input.fields["at"]).map(input.past.filingTime) ?? input.now
    let command = Command.addEntry(text, at: time, tag: input.fields["tag"])
    var parsed = Parsed("Add an entry", command, input.wording)
    let tags = try Tag.names(Entry.tags(in: text))
    if !tags.isEmpty {
      parsed.summary += " Its words tag it \(tags.listed(atMost: 10, naming: \.quoted))."
    }
    return parsed
  }
}

extension Command {
  /// Adds an entry that somebody has written, whose `@words` are tags.
  package static func addEntry(_ text: String, at time: Moment?, tag: String?) -> Command {
    Command(
      "entry.add",
      ["text": text.json, "at": time?.json, "tags": tag.map { [$0].json }, "findTags": true])
  }
}
