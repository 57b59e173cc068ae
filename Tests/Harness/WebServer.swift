import Core
import Glibc
import Posix
import Synchronization

/// A stand-in for a hosted service, on loopback.
///
/// It serves one request at a time on a thread of its own, and keeps each for the test to look at.
package final class WebServer: Sendable {
  package struct Request: Sendable {
    package let method: String
    /// The path and the query.
    package let target: String
    /// The names are in lower case, and the values are as they came.
    package let headers: [String: String]
    package let body: String
  }

  package enum Reply: Sendable {
    /// A status and a body.
    case send(Int, String, headers: [String] = [])
    /// Keeps the connection open and never answers.
    case hang
  }

  /// What the thread shares with the server. Holding the server itself would keep it alive.
  private final class Shared: Sendable {
    let requests: Mutex<[Request]> = Mutex([])
    let handler: Mutex<@Sendable (Request) -> Reply>

    init(_ handler: @escaping @Sendable (Request) -> Reply) {
      self.handler = Mutex(handler)
    }
  }

  private static let loopbackAddress: UInt32 = 0x7F00_0001
  private static let backlog: Int32 = 16
  /// How long a client may be silent in the middle of a request.
  private static let patienceInMilliseconds: Int = 5000

  package let port: Int
  private let listener: Descriptor
  private let shared: Shared

  package init(_ handler: @escaping @Sendable (Request) -> Reply) throws {
    let listening = try Self.listen()
    listener = listening.socket
    port = listening.port
    shared = Shared(handler)
    try Thread.detach { [listener, shared] in
      Self.serve(listener, shared)
    }
  }

  deinit {
    // This makes `accept` fail, which ends the thread.
    listener.hangUp()
  }

  package var url: String { "http://127.0.0.1:\(port)" }

  /// Every request so far, oldest first.
  package var requests: [Request] { shared.requests.withLock { $0 } }

  /// Changes how later requests are answered.
  package func answer(with handler: @escaping @Sendable (Request) -> Reply) {
    shared.handler.withLock { $0 = handler }
  }

  /// A loopback port that was free a moment ago.
  package static func freePort() throws -> Int {
    try listen().port
  }

  /// Listens on a port that the system picks.
  private static func listen() throws -> (socket: Descriptor, port: Int) {
    let type = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
    let number = try attempt("open a socket") { socket(AF_INET, type, 0) }
    let listener = Descriptor(number)

    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_addr.s_addr = loopbackAddress.bigEndian
    var size = socklen_t(MemoryLayout<sockaddr_in>.size)
    try withUnsafeMutablePointer(to: &address) { pointer in
      try pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) { address in
        try attempt("bind") { bind(number, address, size) }
        _ = try attempt("find the port") { getsockname(number, address, &size) }
      }
    }
    try attempt("listen") { Glibc.listen(number, backlog) }
    return (listener, Int(UInt16(bigEndian: address.sin_port)))
  }

  private static func serve(_ listener: Descriptor, _ shared: Shared) {
    var unanswered: [Descriptor] = []
    while let client = try? listener.accept() {
      guard let request = try? read(from: client) else { continue }
      // The handler is taken first, so a test that has seen this request cannot change its answer.
      let handler = shared.handler.withLock { $0 }
      shared.requests.withLock { $0.append(request) }
      switch handler(request) {
      case .hang:
        unanswered.append(client)
      case .send(let status, let body, let headers):
        // A client may leave before it has read everything, as it does when a reply is too large.
        try? write(status: status, headers: headers, body: body, to: client)
      }
    }
  }

  /// Reads one request, or returns `nil` if the client leaves or falls silent before its end.
  private static func read(from client: Descriptor) throws -> Request? {
    var bytes: [UInt8] = []
    while try client.wait(for: .readable, milliseconds: patienceInMilliseconds) {
      guard try client.read(into: &bytes) != 0 else { return nil }
      if let request = parse(bytes) { return request }
    }
    return nil
  }

  /// The request in `bytes`, or `nil` if more of it has yet to come.
  private static func parse(_ bytes: [UInt8]) -> Request? {
    guard let blankLine = bytes.firstRange(of: "\r\n\r\n".utf8) else { return nil }
    let head = String(decoding: bytes[..<blankLine.lowerBound], as: UTF8.self).lines
    let body = bytes[blankLine.upperBound...]

    var headers: [String: String] = [:]
    for line in head.dropFirst() {
      guard let header = line.halves(at: ":") else { continue }
      headers[header.before.lowercased()] = header.after.trimmed
    }
    let length = headers["content-length"].flatMap { Int($0) } ?? 0
    guard body.count >= length else { return nil }

    let requestLine = head[0].words
    return Request(
      method: requestLine[0], target: requestLine[1], headers: headers,
      body: String(decoding: body, as: UTF8.self))
  }

  private static func write(
    status: Int, headers: [String], body: String, to client: Descriptor
  ) throws {
    var head = ["HTTP/1.1 \(status) Reply", "Connection: close"]
    head.append("Content-Length: \(body.utf8.count)")
    head += headers
    let message = head.joined(separator: "\r\n") + "\r\n\r\n" + body

    // Unlike `write`, `send` raises no SIGPIPE when the client has gone.
    var rest = Array(message.utf8)[...]
    while !rest.isEmpty, try client.wait(for: .writable) {
      let sent = try client.send(rest)
      rest.removeFirst(sent)
    }
  }
}
