import Client
import Core

extension Subcommand {
  private static let rev: Option = Option(
    "rev", "N", "Reads the state as it was at a retained revision.")

  static let get: Subcommand = Subcommand(
    name: "get", operands: "[POINTER]", summary: "Prints a part of the state as JSON.",
    options: [rev, .json],
    choices: { pointers },
    examples: ["ctl get /timers/fast", "ctl get /timers/fast/phase", "ctl get --rev 12 /todos"]
  ) { invocation in
    try Terminal.write(
      Connection().value(at: invocation.operands.first ?? "", rev: invocation.count(rev)) + [
        .newline
      ])
  }

  static var pointers: [String] { Catalog.visibleTypes.map { "/" + $0.kind } + ["/timers/fast"] }
}

extension Connection {
  /// The JSON text of a part of the state.
  func value(at pointer: String, rev: Int? = nil) throws -> [UInt8] {
    try valueText(JSON.null.with("get", pointer.json).with("rev", rev?.json))
  }

  /// The text of a reply's value. It is cut from the line, so that a large one is never parsed.
  func valueText(_ request: JSON) throws -> [UInt8] {
    let line = try exchange(request.line)
    let afterRev = line.dropFirst("{\"ok\":true,\"rev\":".utf8.count).drop(while: \.isDigit)
    guard line.starts(with: "{\"ok\":true".utf8), afterRev.starts(with: ",\"value\":".utf8) else {
      return try JSON(reply: line).accepted()["value"].bytes
    }
    return Array(afterRev.dropFirst(",\"value\":".utf8.count).dropLast())
  }

  /// Prints a query's answer if JSON was asked for, and otherwise returns it to be shown.
  func rows(_ name: String, _ arguments: KeyValuePairs<String, JSON?>, _ invocation: Invocation)
    throws -> [JSON]?
  {
    guard invocation.has(.json) else { return try query(name, arguments).array ?? [] }
    try Terminal.write(
      valueText(arguments.reduce(["query": name.json]) { $0.with($1.key, $1.value) }) + [.newline])
    return nil
  }
}
