import Core

/// A to-do as a text for the editor: a line for each field, a rule, and then the to-do's own text.
///
///     due: 2026-03-06 17:00
///     tag: health
///     note: The coarse kind
///     --- The text goes below this line. …
///     Buy salt
///
/// A line that begins with a space goes on from the one above.
struct TodoForm {
  private static let rule: String = "---"
  private static let advice: String =
    "The text goes below this line. Above it, add a line for each tag or note."
  private static let tagKey: String = "tag"
  private static let noteKey: String = "note"
  private static let indent: String = "  "

  private var fields: [TodoField: String] = [:]
  private(set) var tags: [String] = []
  private var notes: [String] = []
  private var text: String

  init(_ details: TodoDetails, zone: Zone) {
    let item = details.item
    for field in TodoField.allCases {
      fields[field] = field.text(in: details, zone: zone)
    }
    tags = item.tags
    notes = item.annotations
    text = item.text
  }

  /// Reads what the editor saved. A file that has only a text leaves the rest as it is in `old`.
  init(reading saved: String, inPlaceOf old: TodoForm) throws {
    // Splitting at line feeds alone keeps the text exactly as it is.
    let lines = saved.unicodeScalars.split(separator: "\n", omittingEmptySubsequences: false)
      .map { String($0) }
    guard let ruleIndex = lines.firstIndex(where: { $0.hasPrefix(Self.rule) }) else {
      guard !lines.contains(where: Self.namesField) else {
        throw Refusal.invalid(
          "The line with \(Self.rule) is missing between the fields and the text.")
      }
      self = old
      text = saved.trimmed
      return
    }
    text = lines[(ruleIndex + 1)...].joined(separator: "\n").trimmed
    for (number, line) in Self.unfolded(lines[..<ruleIndex]) {
      try Refusal.naming("Line \(number)") { try read(line) }
    }
  }

  var fileText: String {
    var lines = TodoField.allCases.map { Self.line($0.key, fields[$0] ?? "") }
    lines += (tags + [""]).map { Self.line(Self.tagKey, $0) }
    lines += (notes + [""]).map { Self.line(Self.noteKey, $0) }
    lines += ["\(Self.rule) \(Self.advice)", text]
    return lines.joined(separator: "\n") + "\n"
  }

  /// What it has for each argument of `todo.update` but the tags, with the fields still as they were typed.
  var typedValues: JSONObject {
    var values = JSONObject([("text", text.json), ("annotations", notes.json)])
    for field in TodoField.allCases {
      values[field.argumentName] = (fields[field] ?? "").json
    }
    return values
  }

  private mutating func read(_ line: String) throws {
    guard let (typedKey, typedValue) = line.halves(at: ":"), Self.namesField(line) else {
      let keys = TodoField.allCases.map(\.key) + [Self.tagKey, Self.noteKey]
      throw Refusal.invalid("\(line.quoted) does not begin with \(keys.listed("or")) and a colon.")
    }
    let key = typedKey.trimmed.lowercased()
    let value = typedValue.trimmed
    if let field = TodoField(key: key) {
      guard fields[field] == nil else { throw Refusal.invalid("\(field.key) is there twice.") }
      fields[field] = value
    } else if !value.isEmpty, key == Self.tagKey {
      tags.append(value)
    } else if !value.isEmpty {
      notes.append(value)
    }
  }

  private static func namesField(_ line: String) -> Bool {
    guard let key = line.halves(at: ":")?.before.trimmed.lowercased() else { return false }
    return TodoField(key: key) != nil || key == tagKey || key == noteKey
  }

  private static func line(_ key: String, _ value: String) -> String {
    "\(key): " + value.escaping { scalar in scalar == "\n" ? "\n" + indent : nil }
  }

  /// Each field's whole text, with the number of its first line.
  private static func unfolded(_ lines: ArraySlice<String>) -> [(number: Int, line: String)] {
    var unfolded: [(number: Int, line: String)] = []
    for (number, line) in zip(1..., lines) {
      let goesOn = line.trimmed.isEmpty || line.hasPrefix(" ")
      if goesOn, !unfolded.isEmpty {
        unfolded[unfolded.count - 1].line += "\n" + (line.after(indent) ?? line)
      } else if !line.trimmed.isEmpty {
        unfolded.append((number, line))
      }
    }
    return unfolded
  }
}

extension TodoField {
  /// The field's value in a to-do, as it would be typed.
  fileprivate func text(in details: TodoDetails, zone: Zone) -> String {
    let item = details.item
    return switch self {
    case .due: item.dueAt.map { zone.moment($0).shown } ?? item.due?.description ?? ""
    case .wait: item.wait?.description ?? ""
    case .after: details.prerequisites.map { String($0.number) }.joined(separator: ", ")
    case .recurrence: item.recurrence?.description ?? ""
    case .repeatFrom: item.repeatFrom?.rawValue ?? ""
    case .priority: item.priority ?? ""
    }
  }
}
