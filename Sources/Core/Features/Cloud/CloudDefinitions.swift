/// How the cloud copy's actions are written on the wire.
enum CloudDefinitions {
  static var all: [Definition] { [store, list, restore] }

  private static let showsCode: Parameter<Bool> = Parameter(
    "showsCode", .flag, help: "The client shows the user the answer to the `cloud.code` query.")
  private static let copy: Parameter<String> = Parameter(
    "copy", .text, help: "The name of one copy, from the `cloud.copies` query.")
  private static let day: Parameter<Day> = Parameter(
    "day", .day, help: "Takes each device's last copy from this day or before.")
  private static let deleted: Parameter<Bool> = Parameter(
    "deleted", .flag, help: "Also brings back records that are known to have been deleted.")
  private static let code: Parameter<String> = Parameter(
    "code", .text, help: "A recovery code or a join code. No hook or log is given it.")
  private static let needsAllKeys: Parameter<Bool> = Parameter(
    "needsAllKeys", .flag,
    help: "Fails with `lacksKey` in place of passing over a copy whose key is not here.")

  private static let store: Definition = Definition(
    "cloud.store", summary: "Uploads an encrypted, lossless export to the cloud folder.",
    parameters: [showsCode]
  ) { arguments in
    CloudAction.store(showsCode: try arguments.isSet(showsCode))
  } sentence: { _, _ in
    "Storing a copy."
  }
  .suggesting(.get("/cloud", "shows how it went"))

  private static let list: Definition = Definition(
    "cloud.list", summary: "Lists the cloud folder, for the `cloud.copies` query."
  ) { _ in
    CloudAction.list
  } sentence: { _, _ in
    "Listing the copies."
  }
  .suggesting(.query("cloud.copies", "shows them"))

  private static let restore: Definition = Definition(
    "cloud.restore",
    summary: "Merges the cloud copies into the store, deleting nothing. It can be undone.",
    parameters: [copy, day, deleted, code, needsAllKeys], role: .ordinary
  ) { command, parameters in
    let arguments = try Arguments(command, for: parameters)
    let request = try CloudRequest(
      purpose: .restore, copy: arguments[copy], day: arguments[day],
      bringsBackDeleted: arguments.isSet(deleted), needsAllKeys: arguments.isSet(needsAllKeys))
    guard let secret = try arguments[code] else { return .perform(CloudAction.restore(request)) }
    return .withKey(
      KeyedAction(command, code: secret, for: .recoveryCode) { name in
        var keyed = request
        keyed.newKey = name
        return CloudAction.restore(keyed)
      })
  } sentence: { _, _ in
    "Restoring."
  }
  .suggesting(.get("/cloud", "shows how it went"))
}
