// The kinds of value that settings take.
extension Setting {
  /// Yes or no, in any of the usual spellings.
  package static func flag(_ text: String) throws -> Bool {
    guard let flag = flagIfAny(text) else { throw text.json.isNot("true or false (or yes or no)") }
    return flag
  }

  /// For a setting that takes yes or no beside other values.
  package static func flagIfAny(_ text: String) -> Bool? {
    switch text.lowercased() {
    case "yes", "true", "on", "1": true
    case "no", "false", "off", "0": false
    default: nil
    }
  }

  /// Whether the text is empty or a no, for a setting that is off unless it has a value.
  package static func isOff(_ text: String) -> Bool {
    guard let isOn = flagIfAny(text) else { return text.isEmpty }
    return !isOn
  }

  /// One of a few words, in any letter case.
  package static func choice<Value>(_ text: String, among choices: [String: Value]) throws -> Value
  {
    guard let value = choices[text.lowercased()] else {
      throw text.json.isNot(choices.keys.sorted().listed("or"))
    }
    return value
  }

  /// The seconds after midnight of a time such as `09:00`.
  package static func timeOfDay(_ text: String) throws -> Int {
    guard let time = LocalTime.time(reading: text) else {
      throw text.json.isNot("a time such as 09:00")
    }
    return time
  }

  /// A web address, or `nil` for nothing. A refusal never repeats it, as it may hold a credential.
  package static func url(_ text: String) throws -> String? {
    if text.isEmpty { return nil }
    let lowercased = text.lowercased()
    let afterScheme = lowercased.after("https://") ?? lowercased.after("http://")
    guard let afterScheme, !afterScheme.isEmpty, text.words.count == 1 else {
      throw Refusal.invalid(
        "Expected an address that begins with https:// or http://, without spaces.")
    }
    return try secret(text)
  }

  /// A credential, or `nil` for nothing. It goes into a header, so it must be one plain line.
  package static func secret(_ text: String) throws -> String? {
    guard text.sanitized.isSame(as: text) else {
      throw Refusal.invalid("The value holds a control character.")
    }
    return text.nonEmpty
  }
}
