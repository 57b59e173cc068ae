/// Narrows a list of records by tags and words.
struct Search {
  static let tag: Parameter<String> = .name(
    "tag", help: "Only those with this tag in any letter case, or with one nested in it.")
  static let tags: Parameter<[String]> = Parameter(
    "tags", .list, help: "Only those with all of these tags.")
  static let withoutTags: Parameter<[String]> = Parameter(
    "withoutTags", .list, help: "Only those with none of these tags.")
  static let words: Parameter<String> = Parameter(
    "search", .text, help: "Only those that hold all of these words, in any case.")
  static let parameters: [any Declared] = [tag, tags, withoutTags, words]

  private var tags: [TagPath] = []
  private var excludedTags: [TagPath] = []
  private(set) var words: [SearchWord] = []

  /// Makes a search that every record matches.
  init() {}

  init(_ arguments: Arguments) throws {
    words = try arguments[Self.words]?.words.map(SearchWord.init) ?? []
    tags = try arguments[Self.tags]?.map(TagPath.init) ?? []
    if let tag = try arguments[Self.tag] { tags.append(TagPath(tag)) }
    excludedTags = try arguments[Self.withoutTags]?.map(TagPath.init) ?? []
  }

  func matches(tags names: [String], text: @autoclosure () -> String) -> Bool {
    func isPresent(_ path: TagPath) -> Bool { names.contains(where: path.contains) }
    guard tags.allSatisfy(isPresent), !excludedTags.contains(where: isPresent) else { return false }
    guard !words.isEmpty else { return true }
    let text = text()
    return words.allSatisfy { word in word.occurs(in: text) }
  }

  func matches(_ activity: Activity) -> Bool {
    matches(tags: activity.tags, text: activity.note ?? "")
  }

  func matches(_ record: some TaggedText) -> Bool {
    matches(tags: record.tags, text: record.searchedText)
  }
}
