import CLinux
import Core
import Glibc

/// Unix stream sockets.
extension Descriptor {
  package static func connect(to path: String) throws -> Descriptor {
    let socket = try newSocket()
    // A listener that has stopped accepting would otherwise hold this for ever.
    var patience = timeval(tv_sec: 2, tv_usec: 0)
    try attempt("set up a socket") {
      setsockopt(
        socket.number, SOL_SOCKET, SO_SNDTIMEO, &patience, socklen_t(MemoryLayout<timeval>.size))
    }
    try withAddress(path) { address, size in
      try attempt("connect to \(path)") { Glibc.connect(socket.number, address, size) }
    }
    return socket
  }

  package static func listen(at path: String) throws -> Descriptor {
    let socket = try newSocket()
    // On Linux the file takes its mode from the socket, so it is never open to others.
    try attempt("set up a socket") { fchmod(socket.number, 0o600) }
    try withAddress(path) { address, size in
      try attempt("listen at \(path)") { bind(socket.number, address, size) }
    }
    try attempt("listen at \(path)") { Glibc.listen(socket.number, 4096) }
    return socket
  }

  package func accept() throws(SystemError) -> Descriptor? {
    try attempt("accept a client", unless: EAGAIN) { vigil_accept(number) }.map(Descriptor.init)
  }

  /// Whether the other end belongs to the user that this process runs as.
  package func isOwnPeer() throws -> Bool {
    var user = uid_t.max
    try attempt("identify the peer") { vigil_peer_user(number, &user) }
    return user == geteuid()
  }

  /// Sends what fits without waiting, and returns its count.
  package func send(_ bytes: ArraySlice<UInt8>) throws(SystemError) -> Int {
    try attempt("send", unless: EAGAIN) {
      bytes.withUnsafeBytes {
        Glibc.send(number, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL | MSG_DONTWAIT))
      }
    } ?? 0
  }

  /// Ends both directions, which also wakes a thread that waits on the socket.
  package func hangUp() { shutdown(number, Int32(SHUT_RDWR)) }
  package func endSending() { shutdown(number, Int32(SHUT_WR)) }

  private static func newSocket() throws -> Descriptor {
    Descriptor(
      try attempt("open a socket") {
        socket(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
      })
  }

  private static func withAddress(
    _ path: String, _ body: (UnsafePointer<sockaddr>, socklen_t) throws -> Int32
  ) throws {
    var address = sockaddr_un()
    let room = MemoryLayout.size(ofValue: address.sun_path) - 1
    guard path.utf8.count <= room else {
      throw SystemError(
        message:
          "The socket's path, \(path), is longer than the \(room) bytes that Linux allows. Set VIGIL_SOCKET to a shorter one."
      )
    }
    address.sun_family = sa_family_t(AF_UNIX)
    withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.utf8) }
    _ = try withUnsafePointer(to: address) {
      try $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        try body($0, socklen_t(MemoryLayout<sockaddr_un>.size))
      }
    }
  }
}
