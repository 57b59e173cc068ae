internal import CLinux
internal import Glibc

/// Unix stream sockets.
extension Descriptor {
  /// The most bytes that Linux allows in a socket's path.
  package static let socketPathLimit: Int = MemoryLayout.size(ofValue: sockaddr_un().sun_path) - 1

  /// How many clients may wait to be accepted.
  private static let backlog: Int32 = 4096
  /// A listener that has stopped accepting would otherwise hold up `connect` for ever.
  private static let connectTimeoutSeconds: Int = 2

  package static func connect(to path: String) throws -> Descriptor {
    let socket = try newSocket()
    var timeout = timeval(tv_sec: connectTimeoutSeconds, tv_usec: 0)
    let timeoutSize = socklen_t(MemoryLayout<timeval>.size)
    try attempt("set up a socket") {
      setsockopt(socket.number, SOL_SOCKET, SO_SNDTIMEO, &timeout, timeoutSize)
    }
    try call("connect to \(path)", withAddress: path) { address, size in
      Glibc.connect(socket.number, address, size)
    }
    return socket
  }

  /// Listens at a path that only this user can connect to.
  package static func listen(at path: String) throws -> Descriptor {
    let socket = try newSocket()
    // On Linux the file takes its mode from the socket, so it is never open to others.
    try attempt("set up a socket") { fchmod(socket.number, Permissions.privateFile) }
    try call("listen at \(path)", withAddress: path) { address, size in
      bind(socket.number, address, size)
    }
    try attempt("listen at \(path)") { Glibc.listen(socket.number, backlog) }
    return socket
  }

  /// The next client, or `nil` if none is waiting.
  package func accept() throws(SystemError) -> Descriptor? {
    let client = try attempt("accept a client", unless: EAGAIN) { vigil_accept(number) }
    return client.map { Descriptor($0) }
  }

  /// Whether the other end belongs to the user that this process runs as.
  package func isOwnPeer() throws -> Bool {
    var user = uid_t.max
    try attempt("identify the peer") { vigil_peer_user(number, &user) }
    return user == geteuid()
  }

  /// Sends what fits without waiting, and returns how many bytes that was.
  package func send(_ bytes: ArraySlice<UInt8>) throws(SystemError) -> Int {
    let flags = Int32(MSG_NOSIGNAL | MSG_DONTWAIT)
    let sent = try attempt("send", unless: EAGAIN) {
      bytes.withUnsafeBytes { buffer in
        Glibc.send(number, buffer.baseAddress, buffer.count, flags)
      }
    }
    return sent ?? 0
  }

  /// Ends both directions, which also wakes a thread that waits on the socket.
  package func hangUp() {
    shutdown(number, Int32(SHUT_RDWR))
  }

  /// Tells the peer that nothing more is coming. Its replies can still be read.
  package func endSending() {
    shutdown(number, Int32(SHUT_WR))
  }

  private static func newSocket() throws -> Descriptor {
    let type = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
    let number = try attempt("open a socket") { socket(AF_UNIX, type, 0) }
    return Descriptor(number)
  }

  /// Makes a system call that takes the address of the socket at `path`.
  private static func call(
    _ activity: @autoclosure () -> String, withAddress path: String,
    _ body: (UnsafePointer<sockaddr>, socklen_t) -> Int32
  ) throws {
    guard path.utf8.count <= socketPathLimit else {
      throw SystemError(activity(), code: ErrorNumber(rawValue: ENAMETOOLONG))
    }
    var address = sockaddr_un()
    address.sun_family = sa_family_t(AF_UNIX)
    withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.utf8) }
    let size = socklen_t(MemoryLayout<sockaddr_un>.size)
    try attempt(activity()) {
      withUnsafePointer(to: address) { pointer in
        pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) { body($0, size) }
      }
    }
  }
}
