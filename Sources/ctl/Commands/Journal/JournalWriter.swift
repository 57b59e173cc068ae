import Client
import Core
import Host

/// Adds or changes one journal entry.
///
/// What the user wrote is never lost. If it cannot be stored, it is left in a ``Draft``, and the
/// user is told the command that stores it later. That must work while the daemon is away, so the
/// time is read here, by Core's rules, and not through `parse`.
struct JournalWriter {
  /// As it was typed. It is read only once there is text, which a pipe may take long to deliver.
  private let typedTime: String?
  private let tag: String?
  private let printsJSON: Bool

  /// `typedTime` is a day or a time that stood before the text.
  init(_ arguments: Arguments, typedTime: String? = nil) {
    self.typedTime = typedTime ?? arguments.text(JournalCommand.atOption)
    tag = arguments.text(JournalCommand.tagOption)
    printsJSON = arguments.has(.json)
  }

  /// With no text, it opens the editor.
  func add(_ text: String?) throws {
    // The entry belongs to the time at which writing began, also if it is stored much later.
    let time = try chosenTime(keeping: text, replacing: nil) ?? Zone.system.moment(.now)
    try write(text, at: time, replacing: nil)

    // jrnl would have read it as the entry's date.
    guard typedTime == nil, let dated = text.flatMap({ DatedText($0.words, .past) }) else { return }
    Terminal.warn(
      """
      \("\(dated.time):".quoted) is part of the text. \
      To date the entry: ctl journal edit last --at \(dated.time.shellWord)
      """)
  }

  /// With no text and nothing else to change, it opens the editor.
  func edit(_ id: String, text: String?) throws {
    let entry = try Connection().record(Entry.self, id)
    let changesSomethingElse = typedTime != nil || tag != nil
    let keptText = changesSomethingElse ? entry.text : nil
    try write(text ?? keptText, at: chosenTime(keeping: text, replacing: entry), replacing: entry)
  }

  /// If the time is refused, the text is kept, since a pipe does not deliver it twice.
  private func chosenTime(keeping text: String?, replacing old: Entry?) throws -> Moment? {
    do {
      return try typedTime.map(TimeReader.past.filingTime)
    } catch {
      guard let text else { throw error }
      let draft = Draft()
      try draft.save(text)
      sayTextIsKept(retry: retryCommand(from: draft, at: nil, replacing: old))
      throw error
    }
  }

  private func write(_ typed: String?, at time: Moment?, replacing old: Entry?) throws {
    let draft = Draft()
    do {
      let text = try typed ?? draft.edit(old?.text ?? "")
      guard !text.trimmed.isEmpty else {
        try draft.discard()
        throw Refusal.invalid("The entry is empty, so nothing was stored.")
      }
      if let old {
        try replace(old, with: text, at: time)
      } else {
        try store(.addEntry(text, at: time, tag: tag))
      }
    } catch {
      // Text from the editor is in the draft already.
      if let typed, !typed.trimmed.isEmpty { try draft.save(typed) }
      if draft.exists {
        sayTextIsKept(retry: retryCommand(after: error, from: draft, at: time, replacing: old))
      }
      throw error
    }
    try draft.discard()
  }

  /// The editor may have been open for hours, so the text is sent only if it was changed.
  private func replace(_ old: Entry, with text: String, at time: Moment?) throws {
    let isEdited = !text.trimmed.isSame(as: old.text)
    let command = Command(
      "entry.update",
      [
        "id": old.id.json,
        "text": isEdited ? text.json : nil,
        "findTags": isEdited.json,
        "replaces": ["text": old.text.json],
        "at": time?.json,
        "addTags": tag.map { [$0].json },
      ])
    do {
      try store(command)
    } catch let refusal as Refusal where refusal.code == .notFound {
      throw Refusal(.notFound, "Entry #\(old.number) was removed meanwhile.")
    }
  }

  private func store(_ command: Command) throws {
    do {
      try Connection().sendAndReport([command], asJSON: printsJSON)
    } catch is Exit {
      // Only the reader of the output has gone. The entry is stored, so no draft must stay.
    }
  }

  private func sayTextIsKept(retry command: String) {
    Terminal.warn("Your text is kept. To store it: \(command)")
  }

  /// An entry that has been removed meanwhile can only be added anew, at the time that it had.
  private func retryCommand(
    after error: any Error, from draft: Draft, at time: Moment?, replacing old: Entry?
  ) -> String {
    guard let old, (error as? Refusal)?.code == .notFound else {
      return retryCommand(from: draft, at: time, replacing: old)
    }
    return retryCommand(from: draft, at: time ?? Moment(old.at, offset: old.offset), replacing: nil)
  }

  private func retryCommand(from draft: Draft, at time: Moment?, replacing old: Entry?) -> String {
    var options = ""
    if let time { options += " --at \(time.typed.shellQuoted)" }
    if let tag { options += " --tag \(tag.shellQuoted)" }
    let file = draft.path.shellQuoted
    guard let old else { return "ctl journal add\(options) < \(file)" }
    return "ctl journal edit \(old.number)\(options) -- \"$(cat \(file))\""
  }
}
