import Client
import Core
import Host
import Posix

/// Works out from the operands what is wanted, and hands over to a list or a writer.
///
/// Words that are no command are an entry, so that writing one takes nothing but its text.
struct JournalCommand: Subcommand {
  private enum Intent {
    case list(words: [String])
    /// With no text, it comes from standard input or else from the editor.
    case add(text: String?)
    /// Adds what is on standard input, and lists if there is nothing.
    case addPipedOrList
    case edit(id: String, text: String?)
    case remove(ids: [String])
  }

  static let atOption: Option = Option("at", "TIME", help: "Files the entry under this time.")
  static let tagOption: Option = Option(
    "tag", "NAME", help: "Lists only those with this tag, or tags the new entry.")

  /// The bytes in a UUID.
  private static let idLength: Int = 36

  static let name: String = "journal"
  static let operands: Operands = .many("[add|list|search|edit|rm] [WORD …]")
  static let options: [Option] = [atOption, tagOption, .from, .to, .limit, .all, .json]
  static let summary: String = "Writes, lists and searches journal entries."
  static let details: String = """
    With words, or text on standard input, it adds an entry; with neither it lists the latest. \
    add with no text, and edit, open $VISUAL or $EDITOR. Words such as @sleep become tags. Text \
    that cannot be stored is kept in a file.
    """
  static let examples: [String] = [
    "ctl journal Slept well. @sleep",
    "ctl journal add",
    "ctl journal search walk @exercise --from monday",
  ]
  static let completions: [String] = ["add", "list", "search", "edit", "rm"]

  private let intent: Intent
  /// The list and the writer each read their own options.
  private let arguments: Arguments

  init(_ arguments: Arguments) throws {
    intent = try Self.intent(of: arguments)
    self.arguments = arguments
  }

  func run() throws {
    let writer = JournalWriter(arguments)
    switch intent {
    case .list(let words):
      try JournalList(words: words, arguments).run()
    case .add(let text):
      try writer.add(text ?? Self.pipedText())
    case .addPipedOrList:
      if let text = try Self.pipedText() {
        try writer.add(text)
      } else {
        try JournalList(words: [], arguments).run()
      }
    case .edit(let id, let text):
      try writer.edit(id, text: text)
    case .remove(let ids):
      let commands = ids.map { Call.removeEntry($0).command }
      try Connection().sendAndReport(commands, asJSON: arguments.has(.json))
    }
  }

  private static func intent(of arguments: Arguments) throws -> Intent {
    guard let verb = arguments.operands.first else {
      let hasListOption = arguments.hasAny(of: tagOption, .from, .to, .limit, .all, .json)
      return hasListOption ? .list(words: []) : .addPipedOrList
    }
    let words = Array(arguments.operands.dropFirst())
    switch verb {
    case "list", "ls", "search":
      return .list(words: words)
    case "add":
      let text = words.joined(separator: " ")
      return .add(text: text == "-" ? nil : text.nonEmpty)
    case "edit":
      guard let id = words.first, namesEntry(id) else { throw missingEntry(after: verb) }
      return .edit(id: id, text: words.dropFirst().joined(separator: " ").nonEmpty)
    case "rm" where words.allSatisfy(namesEntry):
      guard !words.isEmpty else { throw missingEntry(after: verb) }
      return .remove(ids: words)
    case "-" where words.isEmpty:
      return .addPipedOrList
    default:
      return .add(text: arguments.operands.joined(separator: " "))
    }
  }

  private static func namesEntry(_ word: String) -> Bool {
    Int(word) != nil || word == "last" || word.utf8.count == idLength
  }

  private static func missingEntry(after verb: String) -> UsageError {
    UsageError("Name an entry by its number, as in \"ctl journal \(verb) 3\".")
  }

  private static func pipedText() throws -> String? {
    guard !Descriptor.input.isTerminal else { return nil }
    let input = try TextFile(Descriptor.input.readAll(limit: Limit.requestLine))
    input.warnIfGuessed("Standard input")
    return input.text.trimmed.nonEmpty
  }
}
