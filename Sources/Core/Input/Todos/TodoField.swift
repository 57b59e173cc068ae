/// A field of a to-do that is typed as `key:value`, among its words or in a form.
package enum TodoField: String, CaseIterable {
  case due
  case wait
  case after
  case recurrence = "repeat"
  case repeatFrom
  case priority

  /// The key may be in either letter case.
  package init?(key: String) {
    let typed = key.lowercased()
    guard let field = Self.allCases.first(where: { $0.key.lowercased() == typed }) else {
      return nil
    }
    self = field
  }

  /// The name of the action's argument.
  package var argumentName: String { rawValue }
  package var key: String { self == .priority ? "pri" : rawValue }
  var isDate: Bool { self == .due || self == .wait }

  var clearingArgument: JSON {
    switch self {
    case .repeatFrom: Recurrence.Origin.due.json
    case .after: []
    case .due, .wait, .recurrence, .priority: .null
    }
  }

  /// The argument for a typed value.
  func argument(typed text: String, _ reader: TimeReader) throws -> JSON {
    if text.isEmpty || text == "none" { return clearingArgument }
    return try Refusal.naming(key) {
      switch self {
      case .due: try reader.readRoughly(text).json
      case .wait: try Self.day(text, reader).json
      case .after: try Self.references(text).json
      case .recurrence: try RepeatRule(text).json
      case .repeatFrom: try Recurrence.Origin(json: text.lowercased().json).json
      case .priority: text.json
      }
    }
  }

  private static func references(_ text: String) throws -> [String] {
    let references = text.words.flatMap(\.commaPieces)
    if let other = references.first(where: { !$0.namesRecord }) {
      throw Refusal.invalid("\(other.quoted) is not a to-do's number.")
    }
    return references
  }

  private static func day(_ text: String, _ reader: TimeReader) throws -> Day {
    // Taskwarrior's word for "for good".
    if text == "someday" { return .someday }

    // A date with slashes has a refusal of its own, which says why it cannot be read.
    guard reader.isDayOrTime(text) || text.contains("/"), case .on(let day) = try reader.read(text)
    else {
      throw Refusal.invalid(
        "\(text.quoted) is not a day, such as monday, \"Jan 5\", 3d or 2027-01-05.")
    }
    return day
  }
}
