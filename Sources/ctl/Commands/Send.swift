import Client
import Core
import Host
import Posix

extension Subcommand {
  static let send: Subcommand = Subcommand(
    name: "send", operands: "ACTION [KEY=VALUE …]",
    summary: "Sends an action and says what happened.",
    details: """
      Times are read in your zone: 20:00, 8pm, "yesterday 20:00", "2026-03-01 20:00", "90m ago", -2h, and for due dates \
      tomorrow or friday. Lists are comma-separated. Any action also takes once, ifRev, ifPath and ref. In place of \
      ACTION, give a request as JSON, or - for lines of JSON on standard input.
      """,
    options: [Option("json", nil, "Prints the reply line.")],
    choices: { Catalog.actions.flatMap(\.names) },
    examples: [
      "ctl send start goal=16h", "ctl send start at=20:00", "ctl send finish note='felt fine'",
      "ctl send start timer=tea goal=4m",
      "ctl send history.update id=last end='yesterday 12:30'", "ctl send start --help",
    ]
  ) { invocation in
    let first =
      try invocation.operands.first ?! UsageError("Name an action, as in \"ctl send start\".")
    let isRaw = first == "-" || first.trimmed.hasPrefix("{")
    guard !isRaw || invocation.operands.count == 1 else {
      throw UsageError("A request in JSON takes no further arguments.")
    }
    guard first != "-" else { return try Pipeline(printsJSON: invocation.has(.json)).run() }
    do {
      let request =
        try isRaw ? JSON(parsing: first) : request(first, invocation.operands.dropFirst())
      let reply = try Connection().request(request)
      if invocation.has(.json) {
        try Terminal.print(reply)
      } else {
        try Terminal.print(reply.sentence(for: request, .current()))
      }
    } catch let refusal as Refusal where invocation.has(.json) {
      let ref =
        isRaw
        ? (try? JSON(parsing: first))?.object?["ref"]
        : invocation.operands.compactMap { $0.after("ref=") }.last?.json
      try Terminal.print(refusal.reply.with("ref", ref))
      throw refusal
    }
  }

  /// What this release does not know goes as text, for the daemon to take or refuse.
  private static func request(_ action: String, _ pairs: ArraySlice<String>) throws -> JSON {
    let parameters = (try? Catalog.definition(of: action))?.parameters ?? []
    return try pairs.reduce(["action": action.json]) { request, pair in
      guard let (key, text) = pair.halves(at: "="), !key.isEmpty else {
        throw UsageError("\(pair.quoted) is not KEY=VALUE. Put a value with spaces in quotes.")
      }
      guard request.object?[key] == nil else { throw UsageError("\(key.quoted) is given twice.") }
      let value =
        key == "ifRev"
        ? Int(text)?.json : try parameters.first { $0.name == key }?.value(typed: text)
      return request.with(key, value ?? text.json)
    }
  }
}

/// Sends the lines of standard input without waiting for each reply.
private final class Pipeline {
  private let connection: Connection
  private let printsJSON: Bool
  private let preferences: Preferences = Configuration.load().preferences
  private var input: LineBuffer = LineBuffer()
  private var unsent: ArraySlice<UInt8> = []
  private var unanswered: ArraySlice<[UInt8]> = []
  private var answered: Int = 0
  private var wasRefused: Bool = false

  init(printsJSON: Bool) throws {
    connection = try Connection()
    self.printsJSON = printsJSON
  }

  func run() throws {
    while !input.hasEnded || !unanswered.isEmpty {
      guard !connection.hasEnded else {
        throw Unreachable(
          "The daemon went away after \(answered.counted("reply", "replies")). Later lines may not have been carried out."
        )
      }
      let wanted: [Interest] = [
        .reading(unsent.isEmpty && !input.hasEnded ? Descriptor.input : nil),
        .reading(connection.socket),
        .writing(unsent.isEmpty ? nil : connection.socket),
      ]
      let ready = try Descriptor.wait(wanted, milliseconds: nil)
      if ready[0] { try readInput() }
      if let sent = connection.send(unsent) { unsent.removeFirst(sent) } else { unsent = [] }
      if ready[1] { try readReplies() }
    }
    if wasRefused { throw Exit(status: 1) }
  }

  private func readInput() throws {
    try input.fill(from: .input)
    var bytes: [UInt8] = []
    while var line = input.next() {
      if line.starts(with: [0xEF, 0xBB, 0xBF]) { line.removeFirst(3) }
      guard !line.allSatisfy(\.isBlank) else { continue }
      guard line.count <= Limit.requestLine else { return refuseLongLine(after: bytes) }
      bytes += line
      bytes.append(.newline)
      unanswered.append(printsJSON ? [] : Array(line))
    }
    if input.count > Limit.requestLine { return refuseLongLine(after: bytes) }
    unsent = bytes[...]
  }

  private func refuseLongLine(after bytes: [UInt8]) {
    Terminal.warn(
      "ctl: request \(answered + unanswered.count + 1): A request line may be \(Limit.requestLine.asSize) long. It and the rest were not sent."
    )
    input.abandon()
    (unsent, wasRefused) = (bytes[...], true)
  }

  private func readReplies() throws {
    try connection.fill()
    var output: [UInt8] = []
    while let line = connection.nextLine() {
      let reply =
        printsJSON && line.starts(with: "{\"ok\":true".utf8) ? ["ok": true] : try JSON(reply: line)
      let request = reply["ok"].isNull ? nil : unanswered.popFirst()
      if request != nil { answered += 1 }
      if reply["ok"] == false {
        wasRefused = true
        Terminal.warn("ctl: request \(answered): \(Refusal(reply: reply).message.sanitized)")
        guard printsJSON else { continue }
      }
      if let request, !printsJSON {
        output.append(
          text: try reply.sentence(for: JSON(parsing: request[...]), .current(preferences)))
      } else {
        output += line
      }
      output.append(.newline)
    }
    // A reader that has gone must not stop the rest of the input from being carried out.
    do { try Terminal.write(output) } catch is Exit {}
  }
}
