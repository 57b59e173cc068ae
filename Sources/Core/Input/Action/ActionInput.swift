/// Any action: the text is its name, and the fields are its arguments.
enum ActionInput: WordReader {
  static var fieldNames: [String]? { nil }

  /// The actions whose `at` is the present unless it is given.
  private static let happenNow = [
    "start", "finish", "save", "track.start", "track.continue", "entry.add", "measurement.add",
  ]

  static func read(_ input: TypedInput) throws -> Parsed {
    // The text may be an alias.
    let name = try Vocabulary.vigil.definition(of: input.text).name
    var fields = input.fields
    if let time = input.impliedTime, happenNow.contains(name), fields["at"] == nil {
      fields.values.append(("at", time.description))
    }
    let command = try input.command(input.text, fields)
    return Parsed("Send \(command.name)", command, input.wording)
  }
}

extension TypedInput {
  /// The action with each typed value as the wire takes it, which is the same whenever it arrives.
  func command(_ name: String, _ fields: TypedFields) throws -> Command {
    let definition = try Vocabulary.vigil.definition(of: name)
    let runTimes = try RunTimes(fields, self).read(for: definition.name)
    var arguments = JSONObject()
    for (key, text) in fields.values {
      arguments[key] =
        try runTimes[key] ?? value(of: key, typed: text, among: definition.parameters)
    }
    if fields["run"] == nil { arguments["run"] = runTimes["run"] }
    return Command(name, arguments: arguments)
  }

  /// An unknown argument goes as text, and is refused when the action is sent.
  private func value(of key: String, typed text: String, among parameters: [Declaration]) throws
    -> JSON
  {
    if key == "ifRev", let rev = Int(text) { return rev.json }
    if key == "undoable", let flag = Setting.flagIfAny(text) { return flag.json }
    guard let parameter = parameters.first(where: { $0.name == key }) else { return text.json }
    return try parameter.value(typed: text, in: self)
  }
}
