import Client
import Core

/// `ctl journal list` and `ctl journal search`.
struct JournalList {
  /// The operands that narrow a list, sorted.
  struct Narrowing {
    private(set) var words: SearchWords
    private(set) var dayWords: [String] = []
    /// From jrnl's `-5`.
    private(set) var limit: Int?
    let wordCount: Int

    /// Every word is a tag or is looked for.
    init(searching operands: [String]) {
      words = SearchWords(operands)
      wordCount = operands.count
    }

    /// If all but the tags and a limit name days, they are not looked for.
    init(_ operands: [String] = []) {
      self.init(searching: operands)
      let limits = operands.filter { Self.limit(in: $0) != nil }
      let rest = SearchWords(operands.filter { !limits.contains($0) })
      let others = rest.text.words
      guard others.isEmpty || TimeReader.past.namesDays(others) else { return }
      words = rest
      words.textWords = []
      dayWords = others
      limit = limits.last.flatMap(Self.limit)
    }

    private static func limit(in word: String) -> Int? {
      word.after("-").flatMap { digits in UInt16(digits) }.map(Int.init)
    }
  }

  private static let screenful: Int = 10

  private let tags: [String]
  private let text: String
  private let days: ChosenDays
  private let limit: Int?
  private let typed: [String]
  private let printsJSON: Bool
  private let template: ListTemplate<Entry>?

  /// `typed` is all that stood after `journal`, which may have been meant as an entry.
  init(_ narrowing: Narrowing, typed: [String], _ arguments: Arguments) throws {
    tags = narrowing.words.tags + [arguments.text(JournalCommand.tagOption)].compactMap { $0 }
    let texts = [narrowing.words.text.nonEmpty, arguments.text(JournalCommand.containsOption)]
    text = texts.compactMap { $0 }.joined(separator: " ")
    days = try ChosenDays(arguments, words: narrowing.dayWords)
    if narrowing.wordCount == 0, text.isEmpty {
      limit = try arguments.listLimit(screenful: Self.screenful)
    } else {
      // A search shows all that it finds.
      limit = try arguments.count(.limit) ?? narrowing.limit
    }
    self.typed = typed
    printsJSON = arguments.has(.json)
    template = try ListTemplate(arguments)
  }

  func run() throws {
    let connection = try Connection()
    let query = TypedQuery.entries(
      from: days.first, to: days.last, tags: tags, search: text, limit: limit)
    guard !printsJSON else { return try connection.printValue(for: query.request) }

    let entries = try connection.ask(query)
    if let template { return try template.print(entries, from: connection) }
    guard !entries.isEmpty else { return try Terminal.say(emptyNotice(connection)) }
    try Self.print(entries, connection.wording())
  }

  static func print(_ entries: [Entry], _ wording: Wording) throws {
    let blocks = entries.map { $0.lines(wording) }
    try Terminal.print(Array(blocks.joined(separator: [""])))
  }

  private func emptyNotice(_ connection: Connection) throws -> String {
    let isNarrowed = !tags.isEmpty || !text.isEmpty || days.isNarrowed
    guard isNarrowed else { return "No entries. \"ctl journal TEXT\" adds one." }
    let notice = "No entries match\(days.phrase).\(try connection.remarks(onUnknownTags: tags))"
    guard !typed.isEmpty else { return notice }
    let words = typed.map(\.shellWord).joined(separator: " ")
    return "\(notice) If you meant to write an entry: ctl journal add \(words)"
  }
}
