import Core

extension Declaration {
  /// Turns what was typed after `name=` into what the wire takes.
  func value(typed text: String) throws -> JSON {
    if isNullable, meansNull(text) { return .null }
    return try Refusal.naming(name) { try parse(text) }
  }

  private func meansNull(_ text: String) -> Bool {
    // Where the argument is text, "none" may be just what the user wants to store.
    if text == "none" { return kind != .text }
    return text.isEmpty || text == "null"
  }

  private func parse(_ text: String) throws -> JSON {
    switch kind {
    case .text, .duration, .choice, .id, .rule: text.json
    case .flag: try Setting.flag(text).json
    case .number: try Self.number(text)
    case .time: try TimeReader.past.moment(text).json
    case .day: try TimeReader.past.day(text).json
    case .due: try TimeReader.future.read(text).json
    case .futureDay: try TimeReader.future.day(text).json
    case .list where text.hasPrefix("["): try JSON(parsing: text)
    case .list: text.split(separator: ",").compactMap { $0.trimmed.nonEmpty }.json
    case .json: try JSON(parsing: text)
    }
  }

  private static func number(_ text: String) throws -> JSON {
    if let whole = Int(text) { return whole.json }
    guard let number = Double(text), number.isFinite else {
      throw Refusal.invalid("\(text.quoted) is not a number.")
    }
    return number.json
  }
}
