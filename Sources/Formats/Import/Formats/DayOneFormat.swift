import Core

/// The JSON that Day One exports for each journal. Its photos and recordings are left out.
struct DayOneFormat: ImportFormat {
  /// `richText` is the text again, with its styles.
  private static let knownMembers: [String] = [
    "uuid", "creationDate", "timeZone", "text", "richText", "tags", "starred",
  ]

  func read(_ file: ImportFile) throws -> Import? {
    guard let root = try file.json()?.root, let json = JSONFile(section: "entries", of: root)
    else { return nil }
    let isEmptyJournal = json.items.isEmpty && !root[loosely: "metadata"].isNull
    guard json.itemsHave("creationDate") || isEmptyJournal else { return nil }

    var builder = ImportBuilder(file.options, reading: Entry.self)
    builder.readItems(of: json, readEntry)
    builder.sort(Entry.self) { $0.at }
    builder.omitSections(of: json, besides: ["metadata"])
    builder.omit("member", named: json.memberNames(besides: Self.knownMembers), of: "each entry")
    return builder.result(as: .dayOne)
  }

  private func readEntry(_ item: JSON, into builder: inout ImportBuilder) throws {
    guard let time = try builder.time("creationDate", in: item) else {
      throw Refusal.invalid("It has no date.")
    }
    var lines = Self.plainText(item[loosely: "text"].string ?? "").lines
    guard !lines[0].isEmpty else {
      throw Refusal.invalid("The entry of \(time.shown) has no plain text.")
    }
    if item[loosely: "starred"] == true { lines[0] += ImportBuilder.star }

    // With its own id, an entry is known in a later export even if it has been edited.
    let id = item[loosely: "uuid"].string?.nonEmpty.map { Identifier.derived(from: "dayone \($0)") }
    let tags = item[loosely: "tags"].array?.compactMap { $0.string?.trimmed.nonEmpty } ?? []
    try builder.addEntry(lines.joined(separator: "\n"), at: time, tags: tags, id: id)
  }

  /// Without the links to photos, and the backslash that Day One puts before punctuation.
  private static func plainText(_ markdown: String) -> String {
    let parts = markdown.split(separator: "![](dayone-moment:", omittingEmptySubsequences: false)
    let afterLinks = parts.dropFirst().map { part in part.drop { $0 != ")" }.dropFirst() }
    var rest = (parts.prefix(1) + afterLinks).joined()[...]

    var text = ""
    while let character = rest.popFirst() {
      guard character == "\\", let next = rest.first, next.isASCII,
        next.isPunctuation || next.isSymbol
      else {
        text.append(character)
        continue
      }
      text.append(rest.removeFirst())
    }
    return text.trimmed
  }
}
