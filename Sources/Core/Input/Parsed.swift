/// What typed words ask for.
package struct Parsed: Fielded {
  package static let blank = Parsed(summary: "")
  package static let fields: [Field<Parsed>] = [
    Field("action", \.action, sparse: true),
    Field("query", \.query, sparse: true),
    Field("summary", \.summary),
    Field("remarks", \.remarks, sparse: true),
  ]

  /// For several records it is a batch.
  package var action: JSON = .null
  /// For words that only ask.
  package var query: JSON = .null
  var summary: String
  package var remarks: [String] = []
}

extension Parsed {
  /// A summary's opening says these, or they are not for people.
  private static let unworded: Set<String> = [
    "id", "run", "timer", "keep", "findTags", "kind", "value", "unit", "code", "todo",
  ]
  private static let labels = [
    "text": "", "addTags": "tagged ", "removeTags": "no longer tagged ", "tags": "tagged ",
    "wait": "hidden until ", "addAfter": "after ", "removeAfter": "no longer after ",
    "repeat": "repeating ", "repeatFrom": "counted from ", "at": "",
  ]

  /// `commands` differ only in their ids. `opening` is as in "Start the fast".
  init(_ opening: String, _ commands: [Command], _ wording: Wording) {
    action = commands.count == 1 ? commands[0].json : WrittenAction.batch(commands).json
    let details = commands.prefix(1).flatMap { Self.details(of: $0, wording) }
    summary = opening + (details.isEmpty ? "" : ": " + details.joined(separator: ", ")) + "."
  }

  init(_ opening: String, _ command: Command, _ wording: Wording) {
    self.init(opening, [command], wording)
  }

  /// Each argument in words, as in "due tomorrow".
  private static func details(of command: Command, _ wording: Wording) -> [String] {
    let parameters = Vocabulary.vigil.action(named: command.name)?.parameters ?? []
    return command.arguments.compactMap { name, value in
      guard let parameter = parameters.first(where: { $0.name == name }), !unworded.contains(name),
        value != []
      else { return nil }
      guard !value.isNull, value != false else { return "no \(name)" }
      guard value != true else { return "with \(name)" }
      return labels[name, default: name + " "] + words(for: value, of: parameter.kind, wording)
    }
  }

  private static func words(for value: JSON, of kind: Declaration.Kind, _ wording: Wording)
    -> String
  {
    switch kind {
    case .text: return value.string?.quoted ?? ""
    case .list: return (value.array ?? []).listed(atMost: 10) { $0.string?.quoted ?? "" }
    case .duration: if let seconds = try? Length.goal(json: value) { return Length.text(seconds) }
    case .time, .day, .due, .futureDay, .nearDay:
      if case .at(let moment) = try? When(json: value) {
        return wording.time(moment)
      }
      if case .on(let day) = try? When(json: value) { return wording.day(day) }
    case .flag, .number, .rule, .id, .choice, .json: break
    }
    return (value.string ?? value.description).shortened(to: 60).sanitized
  }
}
