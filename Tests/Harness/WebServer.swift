import Core
import Glibc
import Posix
import Synchronization

/// A stand-in for a hosted service, on loopback.
package final class WebServer: Sendable {
  package struct Request: Sendable {
    package let method: String
    package let target: String
    /// In lower case, with its values as they came.
    package let headers: [String: String]
    package let body: String
  }

  package enum Reply: Sendable {
    case send(Int, String, headers: [String] = [])
    /// Keeps the connection open and never answers.
    case hang
  }

  private final class Shared: Sendable {
    let requests: Mutex<[Request]> = Mutex([])
    let handler: Mutex<@Sendable (Request) -> Reply>

    init(_ handler: @escaping @Sendable (Request) -> Reply) { self.handler = Mutex(handler) }
  }

  package let port: Int
  private let listener: Descriptor
  private let shared: Shared

  package init(_ handler: @escaping @Sendable (Request) -> Reply) throws {
    (listener, port) = try Self.listen()
    shared = Shared(handler)
    try Thread.detach { [listener, shared] in
      var hanging: [Descriptor] = []
      while let client = try? listener.accept() {
        guard let request = try? Self.read(client) else { continue }
        shared.requests.withLock { $0.append(request) }
        guard
          case .send(let status, let body, let headers) = shared.handler.withLock({ $0 })(request)
        else {
          hanging.append(client)
          continue
        }
        let head =
          ["HTTP/1.1 \(status) Reply", "Connection: close", "Content-Length: \(body.utf8.count)"]
          + headers
        var rest = Array((head.joined(separator: "\r\n") + "\r\n\r\n" + body).utf8)[...]
        while !rest.isEmpty, (try? client.wait(for: .writable)) == true,
          let sent = try? client.send(rest)
        {
          rest.removeFirst(sent)
        }
      }
    }
  }

  deinit { listener.hangUp() }

  package var url: String { "http://127.0.0.1:\(port)" }
  package var requests: [Request] { shared.requests.withLock { $0 } }

  package func answer(with handler: @escaping @Sendable (Request) -> Reply) {
    shared.handler.withLock { $0 = handler }
  }

  /// A loopback port that was free a moment ago.
  package static func freePort() throws -> Int { try listen().port }

  private static func listen() throws -> (socket: Descriptor, port: Int) {
    let listener = Descriptor(
      try attempt("open a socket") {
        socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
      })
    var address = sockaddr_in()
    (address.sin_family, address.sin_addr.s_addr) = (
      sa_family_t(AF_INET), UInt32(0x7F00_0001).bigEndian
    )
    var size = socklen_t(MemoryLayout<sockaddr_in>.size)
    try withUnsafeMutablePointer(to: &address) {
      try $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { address in
        try attempt("bind") { bind(listener.number, address, size) }
        _ = try attempt("find the port") { getsockname(listener.number, address, &size) }
      }
    }
    try attempt("listen") { Glibc.listen(listener.number, 16) }
    return (listener, Int(UInt16(bigEndian: address.sin_port)))
  }

  private static func read(_ client: Descriptor) throws -> Request? {
    var bytes: [UInt8] = []
    while try client.wait(for: .readable, milliseconds: 5000), try client.read(into: &bytes) != 0 {
      guard let gap = bytes.firstRange(of: "\r\n\r\n".utf8) else { continue }
      let lines = String(decoding: bytes[..<gap.lowerBound], as: UTF8.self).lines
      let headers = Dictionary(
        lines.dropFirst().compactMap { $0.halves(at: ":") }.map { ($0.lowercased(), $1.trimmed) }
      ) { $1 }
      guard bytes.count - gap.upperBound >= headers["content-length"].flatMap({ Int($0) }) ?? 0
      else { continue }
      return Request(
        method: lines[0].words[0], target: lines[0].words[1], headers: headers,
        body: String(decoding: bytes[gap.upperBound...], as: UTF8.self))
    }
    return nil
  }
}
