import Core

/// What the words after `ctl journal` ask for.
///
/// Words are an entry unless they can be nothing but a command, tags or days. `add`, and a single
/// argument with spaces in it, are always an entry.
enum JournalIntent {
  /// `typed` is what the user would put after `add`, had an entry been meant.
  case list(JournalList.Narrowing, typed: [String])
  case show(ids: [String])
  /// With no text, it comes from standard input or else from the editor.
  case add(text: String?, time: String?)
  /// Adds what is on standard input, and lists if there is nothing.
  case addPipedOrList
  case edit(id: String, text: String?)
  case remove(ids: [String])
  case listTags

  static let verbs: [String] = ["add", "list", "search", "show", "edit", "rm", "tags"]
  /// The options with which words are a search, as they are in jrnl.
  static let listOptions: [Option] =
    ChosenDays.options + [
      JournalCommand.containsOption, JournalList.notOption, JournalList.onThisDayOption,
      JournalList.shortOption, .limit, .all, .template(with: Entry.placeholderNames),
    ]

  /// By itself, each of these would be an entry that nobody meant to write.
  private static let otherCommands: [String] = ["undo", "redo", "export", "import"]

  init(_ arguments: Arguments) throws {
    let words = arguments.operands
    let hasListOption = Self.listOptions.contains(where: arguments.has)
    if words.isEmpty {
      let mayBeList = hasListOption || arguments.hasAny(of: JournalCommand.tagOption, .json)
      self = mayBeList ? .list(JournalList.Narrowing(), typed: []) : .addPipedOrList
    } else if words.count == 1, words[0].words.count != 1 {
      self = .add(text: words[0], time: nil)
    } else if let command = try Self.command(in: words) {
      self = command
    } else if hasListOption {
      self = .list(JournalList.Narrowing(words), typed: words)
    } else if arguments.hasAny(of: JournalCommand.atOption) {
      self = .add(text: words.joined(separator: " "), time: nil)
    } else {
      self = Self.listOrEntry(words)
    }
    // "-contians tea" is a mistyped option, and must not become an entry.
    if case .add = self, words.first != "add", let word = arguments.firstDashedOperand {
      throw Arguments.unknownOption(word, of: JournalCommand.self)
    }
  }

  var isList: Bool {
    switch self {
    case .list, .listTags: true
    case .show, .add, .addPipedOrList, .edit, .remove: false
    }
  }

  private static func command(in allWords: [String]) throws -> JournalIntent? {
    let verb = allWords[0]
    let words = Array(allWords.dropFirst())
    let namesEntries = words.allSatisfy(\.namesRecord)
    let narrowing = JournalList.Narrowing(words)
    switch verb {
    case "add":
      return .add(text: words.joined(separator: " ").nonEmpty, time: nil)
    case "new" where words.isEmpty, "write" where words.isEmpty:
      return .add(text: nil, time: nil)
    case "-" where words.isEmpty:
      return .addPipedOrList
    case "list", "ls":
      return .list(narrowing, typed: allWords)
    case "search":
      return .list(JournalList.Narrowing(searching: words), typed: allWords)
    case "show", "view", "read":
      if namesEntries, !words.isEmpty { return .show(ids: words) }
      return narrowing.words.text.isEmpty ? .list(narrowing, typed: allWords) : nil
    case "edit":
      guard let id = words.first, id.namesRecord else { throw missingEntry(after: verb) }
      return .edit(id: id, text: words.dropFirst().joined(separator: " ").nonEmpty)
    case "rm", "remove", "del", "delete":
      guard !words.isEmpty else { throw missingEntry(after: verb) }
      return namesEntries ? .remove(ids: words) : nil
    case "tags" where words.isEmpty:
      return .listTags
    default:
      try refuseSlip(verb, before: words)
      return nil
    }
  }

  private static func listOrEntry(_ words: [String]) -> JournalIntent {
    let text = words.joined(separator: " ")
    let narrowing = JournalList.Narrowing(words)
    if narrowing.words.text.isEmpty { return .list(narrowing, typed: words) }
    if words.count == 1, text.namesRecord { return .show(ids: words) }
    guard let dated = DatedText(words, .past) else { return .add(text: text, time: nil) }
    return .add(text: dated.text.nonEmpty, time: dated.time)
  }

  /// Most words that are one slip from a verb are ordinary ones, such as "last" and "slow". So a
  /// slip is only a swap of two letters, or one that has entries' numbers after it.
  private static func refuseSlip(_ word: String, before rest: [String]) throws {
    let asEntry = "To write that as an entry, begin with \"add\"."
    if rest.isEmpty, otherCommands.contains(word) {
      throw UsageError("journal has no command \(word.quoted). Try \"ctl \(word)\". \(asEntry)")
    }
    let longVerbs = ["list", "search", "show", "edit", "delete", "remove"]
    guard word != "last", longVerbs.hasNearMiss(of: word), let verb = longVerbs.closest(to: word),
      word == word.lowercased()
    else { return }
    let isSwap = word.sorted() == verb.sorted()
    let hasNumbers = !rest.isEmpty && rest.allSatisfy(\.namesRecord)
    guard isSwap || hasNumbers else { return }
    throw UsageError(
      "journal has no command \(word.quoted). The nearest is \"\(verb)\". \(asEntry)")
  }

  private static func missingEntry(after verb: String) -> UsageError {
    UsageError("Name an entry by its number, as in \"ctl journal \(verb) 3\".")
  }
}
