import Client
import Core
import Host

/// Carries out a ``JournalIntent``, by handing over to a list or a writer.
struct JournalCommand: Subcommand {
  static let atOption: Option = Option(
    "at", "TIME", phrase: .time, help: "Files the entry under this time.")
  static let tagOption: Option = Option(
    "tag", "NAME", values: .tags(), help: "Lists only those with this tag, or tags the new entry.")
  static let containsOption: Option = Option(
    "contains", "TEXT", help: "Lists only those with these words.")
  private static let encodingOption: Option = Option(
    "encoding", "NAME", help: "The encoding of piped text if it is not UTF-8.")

  static let name: String = "journal"
  static let operands: Operands = .many("[add|list|search|show|edit|rm] [WORD …]")
  static let operandValues: Values = .tags(prefix: "@")
  static let options: [Option] =
    [atOption, tagOption] + JournalIntent.listOptions + [encodingOption, .json]
  static let summary: String = "Writes, lists and searches journal entries."
  static let details: String = """
    With words, or text on standard input, it adds an entry; with neither it lists the latest. \
    A day or a time with a colon after it dates the entry, and words such as @sleep become tags. \
    Tags or days by themselves list those entries, and -name leaves a tag out. A search shows \
    the matching lines, and with --all the whole entries. What follows add, and one sentence in quotes, \
    is always an entry's text.
    add with no text, and edit, open $VISUAL or $EDITOR. Text that cannot be stored is kept in a \
    file.
    """
  static let examples: [String] = [
    "ctl journal Slept well. @sleep",
    "ctl journal yesterday: Broke the fast early.",
    "ctl journal -n 5",
    "ctl journal --on-this-day",
    "ctl journal --short -work",
    "ctl journal @sleep last week",
    "ctl journal search walk @exercise --from monday",
  ]

  static var completions: [String] { JournalIntent.verbs }

  static var adviceOnOptions: [String: String] {
    [
      "edit": "Try \"ctl journal edit last\".", "delete": "Try \"ctl journal rm last\".",
      "starred": "Vigil has no stars.", "tagged": "Name a tag, as in @work.",
      "tags": "Try \"ctl tags\".", "export": "Try \"ctl export --format markdown\".",
    ]
  }

  /// A word with a dash that is no option is a tag to leave out.
  static func takesAsOperand(_ dashedWord: String, after operands: [String]) -> Bool {
    switch operands.first {
    case "add", "edit": true
    default:
      option(spelled: dashedWord) == nil && adviceOnOptions[OptionWord(dashedWord).name] == nil
    }
  }

  private let intent: JournalIntent
  /// The list and the writer each read their own options.
  private let arguments: Arguments
  private let pipedText: PipedText

  init(_ arguments: Arguments) throws {
    intent = try JournalIntent(arguments)
    self.arguments = arguments
    pipedText = PipedText(encoding: TextEncoding(named: arguments.text(Self.encodingOption)))
  }

  func run() throws {
    if !intent.isList { try arguments.refuse([.template], because: "it is for a list") }
    switch intent {
    case .list(let narrowing, let typed):
      try list(narrowing, typed: typed)
    case .show(let ids):
      try show(ids)
    case .add(let text, let time):
      try arguments.refuse(JournalIntent.listOptions, because: "it is for a list")
      let whole = try text == nil ? pipedText.read() : withPipedText(text)
      try JournalWriter(arguments, typedTime: time).add(whole)
    case .addPipedOrList:
      try addPipedOrList()
    case .edit(let id, let text):
      try JournalWriter(arguments).edit(id, text: withPipedText(text))
    case .remove(let ids):
      let commands = ids.map { Call.removeEntry($0).command }
      try Connection().sendAndReport(commands, asJSON: arguments.has(.json))
    case .listTags:
      try TagsCommand(arguments).run()
    }
  }

  private func withPipedText(_ typed: String?) throws -> String? {
    try pipedText.added(to: typed, isAnnounced: arguments.operands.last == "-")
  }

  private func addPipedOrList() throws {
    if let text = try pipedText.read() { return try JournalWriter(arguments).add(text) }
    // A time is for an entry, so the editor is opened for one.
    if arguments.has(Self.atOption) { return try JournalWriter(arguments).add(nil) }
    try JournalList(JournalList.Narrowing(), typed: [], arguments).run()
  }

  /// With text piped in, the tags and the day that would narrow a list describe that text instead.
  private func list(_ narrowing: JournalList.Narrowing, typed: [String]) throws {
    let hasVerb = typed.count > narrowing.wordCount
    let isListAskedFor =
      hasVerb || !narrowing.words.excludedTags.isEmpty
      || JournalIntent.listOptions.contains(where: arguments.has)
    guard !isListAskedFor, let piped = try pipedText.ifOffered() else {
      return try JournalList(narrowing, typed: typed, arguments).run()
    }
    let tagWords = narrowing.words.tags.map { "@" + $0 }
    let day = narrowing.dayWords.joined(separator: " ").nonEmpty
    try JournalWriter(arguments, typedTime: day).add(([piped] + tagWords).joined(separator: " "))
  }

  private func show(_ ids: [String]) throws {
    let connection = try Connection()
    let entries = try ids.map { id in try connection.record(Entry.self, id) }
    guard !arguments.has(.json) else {
      return try Terminal.print(entries.count == 1 ? entries[0].json : entries.json)
    }
    try JournalList.print(entries, connection.wording())
  }
}
