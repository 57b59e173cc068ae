import Client
import Core

/// `ctl journal list` and `ctl journal search`.
struct JournalList {
  private static let screenful: Int = 10

  private let words: SearchWords
  private let from: Day?
  private let to: Day?
  private let tag: String?
  private let limit: Int?
  private let printsJSON: Bool

  init(words: [String], _ arguments: Arguments) throws {
    self.words = SearchWords(words, tagMarks: ["@", "+"])
    from = try arguments.day(.from)
    to = try arguments.day(.to)
    tag = arguments.text(JournalCommand.tagOption)
    if words.isEmpty {
      limit = try arguments.listLimit(screenful: Self.screenful)
    } else {
      // A search shows all that it finds.
      limit = try arguments.count(.limit)
    }
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    let connection = try Connection()
    let query = TypedQuery.entries(
      from: from, to: to, tag: tag, tags: words.tags, search: words.text, limit: limit)
    guard !printsJSON else { return try connection.printValue(for: query.request) }

    let entries = try connection.ask(query)
    guard !entries.isEmpty else { return try Terminal.print(emptyNotice) }

    let wording = Wording.current()
    let blocks = entries.map { Self.lines(for: $0, wording: wording) }
    try Terminal.print(Array(blocks.joined(separator: [""])))
  }

  private var emptyNotice: String {
    let isNarrowed = !words.isEmpty || from != nil || to != nil || tag != nil
    return isNarrowed ? "No entries match." : "No entries. \"ctl journal TEXT\" adds one."
  }

  private static func lines(for entry: Entry, wording: Wording) -> [String] {
    let title = "#\(entry.number)  \(wording.stamp(entry.local))"
    let tags = entry.tags.map { " @" + $0.sanitized }.joined()
    let heading = title.styled(.bold) + tags.styled(.dim)
    return [heading] + entry.text.lines.map(\.sanitized.indented)
  }
}
