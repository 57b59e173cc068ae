/// Narrows a list of to-dos or entries by tags and words.
struct Search {
  static let tag: Parameter<String> = .name("tag", help: "Only those with this tag.")
  static let tags: Parameter<[String]> = Parameter(
    "tags", .list, help: "Only those with all of these tags.")
  static let words: Parameter<String> = Parameter(
    "search", .text, help: "Only those that hold all of these words, in any case.")

  private var tags: [String]
  private let words: [SearchWord]

  init(_ arguments: Arguments) throws {
    words = try arguments[Self.words]?.words.map(SearchWord.init) ?? []
    tags = try arguments[Self.tags] ?? []
    if let tag = try arguments[Self.tag] { tags.append(tag) }
  }

  func matches(_ record: some Tagged) -> Bool {
    guard tags.allSatisfy(record.has(tag:)) else { return false }
    guard !words.isEmpty else { return true }
    let text = record.searchedText
    return words.allSatisfy { word in word.occurs(in: text) }
  }
}
