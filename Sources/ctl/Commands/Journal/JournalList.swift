import Client
import Core
import Host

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

  static let onThisDayOption = Option(
    "on-this-day", aliases: ["today-in-history"],
    help: "Lists those from today's date in earlier years.")
  static let shortOption = Option("short", help: "Lists each on one line.")
  static let notOption = Option(
    "not", "TAG", values: .tags(), help: "Leaves out those with this tag, as -name does.")

  private static let screenful: Int = 10

  private var words: SearchWords
  private let days: ChosenDays
  private let anniversary: Day?
  private let limit: Int?
  private let typed: [String]
  private let isShort: Bool
  private let showsWholeEntries: Bool
  private let printsJSON: Bool
  private let template: ListTemplate<Entry>?

  /// `typed` is all that stood after `journal`, which may have been meant as an entry.
  init(_ narrowing: Narrowing, typed: [String], _ arguments: Arguments) throws {
    words = narrowing.words
    words.tags += arguments.texts(JournalCommand.tagOption)
    words.excludedTags += arguments.texts(Self.notOption).map { tag in tag.after("@") ?? tag }
    words.textWords += arguments.texts(JournalCommand.containsOption)
    days = try ChosenDays(arguments, words: narrowing.dayWords)
    anniversary = arguments.has(Self.onThisDayOption) ? Zone.system.local(.now).day : nil
    isShort = arguments.has(Self.shortOption)
    if narrowing.wordCount == 0, words.text.isEmpty, anniversary == nil, !isShort {
      limit = try arguments.listLimit(screenful: Self.screenful)
    } else {
      // A search shows all that it finds.
      limit = try arguments.count(.limit) ?? narrowing.limit
    }
    self.typed = typed
    showsWholeEntries = arguments.has(.all)
    printsJSON = arguments.has(.json)
    template = try ListTemplate(arguments)
    if isShort { try arguments.refuse([.template], because: "--short says what to print") }
  }

  func run() throws {
    let connection = try Connection()
    let query = TypedQuery.entries(
      from: days.first, to: days.last, onThisDay: anniversary, limit: limit
    )
    .narrowed(by: words)
    guard !printsJSON else { return try connection.printValue(for: query.request) }

    let entries = try connection.ask(query)
    if let template { return try template.print(entries.map(\.entry), from: connection) }
    guard !entries.isEmpty else { return try Terminal.say(emptyNotice(connection)) }
    try Terminal.print(lines(of: entries, connection.wording()))
    try connection.warn(ofUnknownTags: words.excludedTags)
  }

  static func print(_ entries: [Entry], _ wording: Wording) throws {
    let blocks = entries.map { $0.lines(wording) }
    try Terminal.print(Array(blocks.joined(separator: [""])))
  }

  private func lines(of entries: [ListedEntry], _ wording: Wording) -> [String] {
    guard !isShort else { return entries.map { $0.entry.shortLine(wording) } }
    let blocks = entries.map { listed in
      let isWhole = showsWholeEntries || listed.excerpt.lines.isEmpty
      return isWhole
        ? listed.entry.lines(wording) : [listed.entry.heading(wording)] + listed.excerpt.shownLines
    }
    return Array(blocks.joined(separator: [""]))
  }

  private func emptyNotice(_ connection: Connection) throws -> String {
    guard !words.isEmpty || days.isNarrowed else {
      guard let anniversary else { return "No entries. \"ctl journal TEXT\" adds one." }
      return
        "No entry is from \(anniversary.dayOfMonth) \(anniversary.monthName) of an earlier year."
    }
    let notice =
      "No entries match\(days.phrase).\(try connection.remarks(onUnknownTags: words.tags))"
    guard !typed.isEmpty else { return notice }
    let entry = typed.map(\.shellWord).joined(separator: " ")
    return "\(notice) If you meant to write an entry: ctl journal add \(entry)"
  }
}
