import Core
import Host
import Posix

/// A blocking connection to the daemon, for one thread.
///
/// The daemon answers requests in order, one line each. `request` and the methods built on it take
/// one at a time. A caller that waits on `socket` itself uses `send`, `fill` and `nextLine`.
package final class Connection {
  /// How long the daemon may stay silent before it counts as unreachable.
  package static let defaultTimeout: Duration = .seconds(Length.minute)

  package let socket: Descriptor
  private var lines: LineBuffer = LineBuffer()

  package init(path: String = Places.socket) throws {
    do {
      try Places.checkSocket(path)
      socket = try Descriptor.connect(to: path)
      guard try socket.isOwnPeer() else { throw Unreachable.foreignSocket(path) }
    } catch let error as SystemError {
      throw Unreachable.cannotConnect(error)
    }
  }

  /// Whether the daemon has closed the connection. Lines that were read may still be waiting.
  package var hasEnded: Bool { lines.hasEnded }

  // MARK: One request at a time

  /// Sends an action, and returns its result.
  @discardableResult
  package func perform<Value>(_ call: Call<Value>) throws -> Value {
    try call.read(request(call.command.json))
  }

  package func ask<Value>(
    _ query: TypedQuery<Value>, timeout: Duration = defaultTimeout
  ) throws -> Value {
    try Value(json: value(for: query.request, timeout: timeout))
  }

  package func query(
    _ name: String, _ arguments: KeyValuePairs<String, JSON?> = [:],
    timeout: Duration = defaultTimeout
  ) throws -> JSON {
    try value(for: Requests.query(name, arguments), timeout: timeout)
  }

  /// Sends a `get` or a query, and returns the value that it asks for.
  package func value(for request: JSON, timeout: Duration = defaultTimeout) throws -> JSON {
    try self.request(request, timeout: timeout)["value"]
  }

  /// Sends a request and returns its reply, or throws its refusal.
  @discardableResult
  package func request(_ request: JSON, timeout: Duration = defaultTimeout) throws -> JSON {
    let line = try exchange(request.line, timeout: timeout)
    return try JSON(reply: line).accepted()
  }

  /// Sends a line and returns the next one.
  ///
  /// It reads while it sends, since the daemon may refuse a line before it has all of it.
  package func exchange(
    _ line: [UInt8], timeout: Duration = defaultTimeout
  ) throws -> ArraySlice<UInt8> {
    var unsent = line[...]
    while true {
      unsent = sendSome(of: unsent)
      if let reply = nextLine() { return reply }
      guard !hasEnded else { throw Unreachable.wentAway }

      let wanted: Readiness = unsent.isEmpty ? .readable : [.readable, .writable]
      guard try socket.wait(for: wanted, milliseconds: timeout.wholeMilliseconds) else {
        throw Unreachable.silent(for: timeout)
      }
      let isReadable = try unsent.isEmpty || socket.wait(for: .readable, milliseconds: 0)
      if isReadable { try fill() }
    }
  }

  // MARK: Single steps

  /// Sends a line and does not wait for its reply. It gives up if the daemon reads no more.
  func sendAll(_ line: [UInt8]) throws {
    var unsent = sendSome(of: line[...])
    while !unsent.isEmpty {
      let timeout = Self.defaultTimeout
      guard try socket.wait(for: .writable, milliseconds: timeout.wholeMilliseconds) else {
        throw Unreachable.silent(for: timeout)
      }
      unsent = sendSome(of: unsent)
    }
  }

  /// Waits for the reply to a request that has been sent, or throws its refusal.
  @discardableResult
  func nextReply() throws -> JSON {
    try JSON(reply: exchange([])).accepted()
  }

  /// Sends what fits, and returns how many bytes that was, or `nil` if the daemon reads no more.
  package func send(_ bytes: ArraySlice<UInt8>) -> Int? {
    guard !bytes.isEmpty else { return 0 }
    // The error would only say that the daemon hung up. Its own reason may still be there to read.
    return try? socket.send(bytes)
  }

  /// Sends what fits, and returns what is left to send. Nothing is, if the daemon reads no more.
  package func sendSome(of bytes: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    guard let sent = send(bytes) else { return [] }
    return bytes.dropFirst(sent)
  }

  /// Reads once. It blocks unless the socket is ready.
  package func fill() throws {
    try lines.fill(from: socket)
  }

  /// A whole line that has been read. A last one that was cut off is not a message.
  package func nextLine() -> ArraySlice<UInt8>? {
    lines.next(needsNewline: true)
  }
}

extension Unreachable {
  fileprivate static var wentAway: Unreachable {
    Unreachable(
      "The daemon went away before it answered. \"ctl log\" shows whether a change was made.")
  }

  fileprivate static func foreignSocket(_ path: String) -> Unreachable {
    Unreachable(
      """
      The socket \(path) belongs to another user, so it is not trusted. \
      Remove it, or set VIGIL_SOCKET.
      """)
  }

  fileprivate static func cannotConnect(_ error: SystemError) -> Unreachable {
    // An error that no system call caused is about the path, and names its own cure.
    guard error.code != nil else { return Unreachable(error.description) }
    return Unreachable(
      """
      \(error) Start the daemon with "systemctl --user enable --now vigil.socket", \
      or run "vigild".
      """)
  }

  static func silent(for timeout: Duration) -> Unreachable {
    Unreachable(
      """
      The daemon did not answer within \(timeout.components.seconds) seconds. \
      Try "systemctl --user restart vigil.service".
      """)
  }
}
