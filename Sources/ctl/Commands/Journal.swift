import Client
import Core
import Host
import Posix

extension Subcommand {
  private static let at: Option = Option("at", "TIME", "Files the entry under this time.")

  static let journal: Subcommand = Subcommand(
    name: "journal", operands: "[add|list|search|edit|rm] [WORD …]",
    summary: "Writes, lists and searches journal entries.",
    details: """
      With words, or text on standard input, it adds an entry; with neither it lists the latest. add with no text, and \
      edit, open $VISUAL or $EDITOR. Words such as @sleep become tags. Text that cannot be stored is kept in a file.
      """,
    options: [
      at, Option("tag", "NAME", "Lists only those with this tag, or tags the new entry."), .from,
      .to, .limit, .all,
      .json,
    ],
    choices: { ["add", "list", "search", "edit", "rm"] },
    examples: [
      "ctl journal Slept well. @sleep", "ctl journal add",
      "ctl journal search walk @exercise --from monday",
    ]
  ) { invocation in
    let words = Array(invocation.operands.dropFirst())
    switch invocation.operands.first {
    case "list", "ls", "search": try listEntries(words, invocation)
    case "rm" where words.allSatisfy(isReference):
      guard !words.isEmpty else {
        throw UsageError("Name an entry by its number, as in \"ctl journal rm 3\".")
      }
      try Connection().perform(words.map { Command("entry.remove", ["id": $0.json]) }, invocation)
    case "edit":
      let id =
        try words.first.flatMap { isReference($0) ? $0 : nil }
        ?! UsageError("Name an entry by its number, as in \"ctl journal edit 3\".")
      let entry = try Entry(
        json: Connection().request(Command("entry.update", ["id": id.json]).json)["result"])
      try write(
        words.dropFirst().joined(separator: " ").nonEmpty
          ?? (invocation.has(at) || invocation.has(.tag) ? entry.text : nil), over: entry,
        invocation)
    case "add":
      try write(
        words.joined(separator: " ").nonEmpty.flatMap { $0 == "-" ? nil : $0 } ?? pipedText(),
        invocation)
    case nil where [.tag, .from, .to, .limit, .all, .json].contains(where: invocation.has):
      try listEntries([], invocation)
    case _ where invocation.operands.isEmpty || invocation.operands == ["-"]:
      if let text = try pipedText() {
        try write(text, invocation)
      } else {
        try listEntries([], invocation)
      }
    default: try write(invocation.operands.joined(separator: " "), invocation)
    }
  }

  private static func isReference(_ word: String) -> Bool {
    Int(word) != nil || word == "last" || word.utf8.count == 36
  }

  private static func pipedText() throws -> String? {
    Descriptor.input.isTerminal
      ? nil : try String(file: Descriptor.input.readAll(limit: Limit.requestLine)).trimmed.nonEmpty
  }

  /// Stores `typed`, or else what is written in the editor. Whatever fails, the text is left in a draft.
  private static func write(_ typed: String?, over old: Entry? = nil, _ invocation: Invocation)
    throws
  {
    let time =
      try invocation[at].map(TimeReader.past.moment)
      ?? (old == nil ? Zone.system.moment(.now) : nil)
    let draft = Draft()
    do {
      let text = try typed ?? draft.edit(old?.text ?? "")
      guard !text.trimmed.isEmpty else {
        try draft.discard()
        throw Refusal.invalid("The entry is empty, so nothing was stored.")
      }
      let kept = old.map { old in old.tags.filter { !Entry.tags(in: old.text).contains($0) } } ?? []
      let tags = kept + Entry.tags(in: text) + (invocation[.tag].map { [$0] } ?? [])
      let command = Command(
        old == nil ? "entry.add" : "entry.update",
        ["id": old?.id.json, "text": text.json, "at": time?.json, "tags": tags.json])
      do { try Connection().perform([command], invocation) } catch is Exit {}
    } catch {
      if let typed, !typed.trimmed.isEmpty { try draft.save(typed) }
      let options =
        (time.map { " --at \($0)" } ?? "")
        + (invocation[.tag].map { " --tag \($0.shellQuoted)" } ?? "")
      let retry =
        old.map { "edit \($0.number)\(options) -- \"$(cat \(draft.path.shellQuoted))\"" }
        ?? "add\(options) < \(draft.path.shellQuoted)"
      if draft.exists { Terminal.warn("ctl: Your text is kept. To store it: ctl journal \(retry)") }
      throw error
    }
    try draft.discard()
  }

  private static func listEntries(_ words: [String], _ invocation: Invocation) throws {
    func tag(_ word: String) -> String? { (word.after("@") ?? word.after("+"))?.nonEmpty }
    let arguments: KeyValuePairs<String, JSON?> = try [
      "from": invocation.day(.from)?.json, "to": invocation.day(.to)?.json,
      "tag": invocation[.tag]?.json,
      "tags": words.compactMap(tag).json,
      "search": words.filter { tag($0) == nil }.joined(separator: " ").json,
      "limit": (words.isEmpty ? invocation.listLimit(10) : invocation.count(.limit))?.json,
    ]
    guard
      let entries = try Connection().rows("entries", arguments, invocation)?.map(Entry.init(json:))
    else { return }
    guard !entries.isEmpty else {
      return try Terminal.print(
        words.isEmpty && !invocation.isNarrowed
          ? "No entries. \"ctl journal TEXT\" adds one." : "No entries match.")
    }
    let wording = Wording.current()
    let blocks = entries.map { entry in
      [
        "#\(entry.number)  \(wording.stamp(entry.local))".styled(.bold)
          + entry.tags.map { " @" + $0.sanitized }.joined().styled(.dim)
      ] + entry.text.lines.map { "  " + $0.sanitized }
    }
    try Terminal.print(Array(blocks.joined(separator: [""])))
  }
}
