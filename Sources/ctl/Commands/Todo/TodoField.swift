import Core

/// A field of a to-do that is typed as `key:value`, on the command line or in the editor.
enum TodoField: String, CaseIterable {
  case due
  case wait
  case recurrence = "repeat"
  case repeatFrom
  case priority

  /// The key may be in either letter case.
  init?(key: String) {
    let typed = key.lowercased()
    guard let field = Self.allCases.first(where: { $0.key.lowercased() == typed }) else {
      return nil
    }
    self = field
  }

  /// The name of the action's argument.
  var argumentName: String { rawValue }
  var key: String { self == .priority ? "pri" : rawValue }
  var isDate: Bool { self == .due || self == .wait }
  var clearingArgument: JSON { self == .repeatFrom ? Recurrence.Origin.due.json : .null }

  /// The argument for a typed value.
  func argument(typed text: String) throws -> JSON {
    if text.isEmpty || text == "none" { return clearingArgument }
    return try Refusal.naming(key) {
      switch self {
      case .due: try TimeReader.future.readRoughly(text).json
      case .wait: try Self.day(text).json
      case .recurrence: try RepeatRule(text).json
      case .repeatFrom: try Recurrence.Origin(json: text.lowercased().json).json
      case .priority: text.json
      }
    }
  }

  /// The field's value in a to-do, as it would be typed.
  func text(in item: Item, zone: Zone) -> String {
    switch self {
    case .due: item.dueAt.map { zone.moment($0).shown } ?? item.due?.description ?? ""
    case .wait: item.wait?.description ?? ""
    case .recurrence: item.recurrence?.description ?? ""
    case .repeatFrom: item.repeatFrom?.rawValue ?? ""
    case .priority: item.priority ?? ""
    }
  }

  private static func day(_ text: String) throws -> Day {
    // Taskwarrior's word for "for good".
    if text == "someday" { return .someday }
    let reader = TimeReader.future
    // A date with slashes has a refusal of its own, which says why it cannot be read.
    guard reader.isDayOrTime(text) || text.contains("/"), case .on(let day) = try reader.read(text)
    else {
      throw Refusal.invalid(
        "\(text.quoted) is not a day, such as monday, \"Jan 5\", 3d or 2027-01-05.")
    }
    return day
  }
}
