import Core

/// Sends an import in parts, which the daemon collects and then commits as one change.
///
/// A part's reply is only read before the next one goes, so the daemon reads one part while the
/// caller writes the next.
package struct ImportSender {
  /// The largest import takes far longer to store than any other change.
  private static let timeoutSeconds: Int = 10 * Length.minute

  private let connection: Connection
  private var awaitsReply: Bool = false

  package init(_ connection: Connection) {
    self.connection = connection
  }

  /// `records` is JSON text in the shape of the state.
  package mutating func stage(_ records: [UInt8]) throws {
    var request = OpenObject(Command("import", ["more": true]).json)
    request.append("records", text: records)
    try send(request.line())
  }

  /// Sends the request that ends the import, and returns its reply.
  ///
  /// `eachSecond` is told for how many seconds the daemon has been at it.
  package mutating func commit(_ request: JSON, eachSecond: (Int) -> Void = { _ in }) throws -> JSON
  {
    try send(request.line)
    for seconds in 1...Self.timeoutSeconds {
      if try connection.socket.wait(for: .readable, milliseconds: 1000) {
        return try connection.nextReply()
      }
      eachSecond(seconds)
    }
    throw Unreachable.silent(for: .seconds(Self.timeoutSeconds))
  }

  private mutating func send(_ line: [UInt8]) throws {
    if awaitsReply { try connection.nextReply() }
    try connection.sendAll(line)
    awaitsReply = true
  }
}
