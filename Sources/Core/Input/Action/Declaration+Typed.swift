extension Declaration {
  /// Turns what was typed after `name=` into what the wire takes.
  func value(typed text: String, in input: TypedInput) throws -> JSON {
    if isNullable, meansNull(text) { return .null }
    return try Refusal.naming(name) { try parse(text, in: input) }
  }

  private func meansNull(_ text: String) -> Bool {
    // Where the argument is text, "none" may be just what the user wants to store.
    if text == "none" { return kind != .text }
    return text.isEmpty || text == "null"
  }

  private func parse(_ text: String, in input: TypedInput) throws -> JSON {
    switch kind {
    case .text, .duration, .choice, .id, .rule: text.json
    case .flag: try Setting.flag(text).json
    case .number: try Self.number(text)
    case .time: try input.past.moment(text).json
    case .day: try input.past.day(text).json
    case .due: try input.future.read(text).json
    case .futureDay: try input.future.day(text).json
    case .nearDay: try NearDays(input).read(text).lowerBound.json
    case .list where text.hasPrefix("["): try JSON(parsing: text)
    case .list: text.commaPieces.json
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
