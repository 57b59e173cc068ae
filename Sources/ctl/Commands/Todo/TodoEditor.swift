import Client
import Core
import Host
import Posix

/// `ctl todo edit` with no words.
///
/// What the user typed is never lost. If it cannot be stored, it is left in a ``Draft``, and the
/// user is told the command that opens it again.
struct TodoEditor {
  let details: TodoDetails
  let printsJSON: Bool

  private var item: Item { details.item }

  /// `earlierDraft` is the path of what an earlier try left.
  func run(resuming earlierDraft: String?) throws {
    let original = TodoForm(details, zone: .system)
    let earlier = earlierDraft.map(Draft.init(path:))
    let opening = try earlier?.read() ?? original.fileText
    // A draft is removed in the end, which must not happen to a file of the user's own.
    let draft = earlier.flatMap { $0.isInDraftsFolder ? $0 : nil } ?? Draft()
    do {
      let saved = try draft.edit(opening)
      if saved.trimmed.isEmpty {
        try draft.discard()
        throw Refusal.invalid("The file is empty, so nothing was changed.")
      }
      try store(TodoForm(reading: saved, inPlaceOf: original), over: original)
    } catch {
      try keep(draft, unlessItIs: original, after: error)
      throw error
    }
    try draft.discard()
  }

  /// The editor may have been open for hours, so only what was changed in it is sent.
  private func store(_ edited: TodoForm, over original: TodoForm) throws {
    let changes = edited.typedValues.filter { name, value in value != original.typedValues[name] }
    var words = TypedWords(grammar: .todo, ids: [item.id])
    var arguments = JSONObject()
    var replaced = JSONObject()
    for (name, value) in changes {
      replaced[name] = item.json[name]
      if TodoField(rawValue: name) == nil {
        arguments[name] = value
      } else {
        words.fields.values.append((name, try String(json: value)))
      }
    }
    if replaced["due"] != nil { replaced["dueAt"] = item.dueAt.json }
    arguments["replaces"] = .object(replaced)
    arguments["addTags"] = edited.tags.filter { !original.tags.contains($0) }.json
    arguments["removeTags"] = original.tags.filter { !edited.tags.contains($0) }.json
    try send(words, with: .object(arguments))
  }

  private func send(_ words: TypedWords, with arguments: JSON) throws {
    do {
      let connection = try Connection()
      let action = try words.parse(on: connection).action.merging(arguments)
      try connection.sendAndReport(action, asJSON: printsJSON)
    } catch is Exit {
      // Only the reader of the output has gone. The to-do is stored, so no draft must stay.
    } catch let refusal as Refusal where refusal.code == .notFound {
      throw Refusal(.notFound, "To-do #\(item.number) was removed meanwhile.")
    }
  }

  private func keep(_ draft: Draft, unlessItIs original: TodoForm, after error: any Error) throws {
    guard draft.exists else { return }
    guard !draft.holds(original.fileText) else { return try draft.discard() }
    let path = draft.path.shellQuoted
    if (error as? Refusal)?.code == .notFound {
      Terminal.warn("What you typed is kept in \(path).")
    } else {
      Terminal.warn(
        "What you typed is kept. To go on with it: ctl todo edit \(item.number) --draft \(path)")
    }
  }
}
