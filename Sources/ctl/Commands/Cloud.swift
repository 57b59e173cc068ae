import Client
import Core
import Posix

extension Subcommand {
  static let cloud: Subcommand = Subcommand(
    name: "cloud", operands: "[store|restore]",
    summary: "Shows how the cloud copy stands, or stores or restores it and waits for the result.",
    options: [.json], choices: { ["store", "restore"] },
    examples: ["ctl cloud store", "ctl cloud restore"]
  ) { invocation in
    let verb = invocation.operands.first
    guard verb == nil || verb == "store" || verb == "restore" else {
      throw UsageError("cloud takes store or restore.")
    }
    let connection = try Connection()
    if let verb { try connection.request(Command("cloud." + verb).json) }
    let json = try connection.settled(
      "/cloud", while: verb == nil ? [] : ["storing", "restoring"], seconds: 3600)
    let cloud = try Cloud(json: json)
    if invocation.has(.json) { try Terminal.print(json) }
    if verb != nil, cloud.status == .failed {
      throw SystemError(message: cloud.summary(.current()))
    }
    if !invocation.has(.json) { try Terminal.print(cloud.summary(.current())) }
  }
}

extension Cloud {
  func summary(_ wording: Wording) -> String {
    let last =
      stored.map { "The last copy was stored \(wording.time($0))." }
      ?? "No copy has been stored from here."
    return switch status {
    case .unset, .stored: last
    case .storing: "Storing a copy. \(last)"
    case .restoring: "Restoring."
    case .restored: "Restored \(added.counted("record"))."
    case .failed: "The cloud copy failed: \((error ?? "").sanitized) \(last)"
    }
  }
}
