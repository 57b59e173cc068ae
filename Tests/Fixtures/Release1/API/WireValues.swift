import Core

func checkWireValues() {
  checkCommands()
  checkRefusalCodes()
}

private func checkCommands() {
  let arguments: KeyValuePairs<String, JSON?> = ["text": "Tea", "due": nil]
  let command: Core.Command = Command("todo.add" as String, arguments)
  check(command, \.name, is: "todo.add" as String)
  check(command, \.arguments, is: JSONObject([("text", "Tea")]))
  check(command, is: Command("todo.add", ["text": "Tea"]))
  check(command != Command("todo.add"))
  check(Command("undo", [:]), is: Command("undo"))

  var hasher: Hasher = Hasher()
  command.hash(into: &hasher)
  check(Set([command, command, Command("undo")]).count, is: 2)
}

private func checkRefusalCodes() {
  let names: [Core.Refusal.Code: String] = [
    .badRequest: "bad_request",
    .unknownAction: "unknown_action",
    .invalidArgument: "invalid_argument",
    .notFound: "not_found",
    .alreadyRunning: "already_running",
    .notRunning: "not_running",
    .overlap: "overlap",
    .conflict: "conflict",
    .tooLarge: "too_large",
    .storage: "storage",
    .notConfigured: "not_configured",
  ]
  for (code, name) in names {
    check(code, \.rawValue, is: name)
    check(Refusal.Code(rawValue: name), is: code)
  }

  let unknown: Refusal.Code = Refusal.Code(rawValue: "from_a_later_release")
  check(unknown.rawValue, is: "from_a_later_release")
}
