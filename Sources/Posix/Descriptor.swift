import Basics
internal import CLinux
internal import Glibc

/// An open file, pipe or socket, which is closed when the last reference to it goes.
///
/// No descriptor that is opened here is passed on to a child process by accident.
package final class Descriptor: Sendable {
  /// What a file is opened for. A file that has to be created is private to the user.
  package enum Mode {
    case read
    case readAndWrite
    /// Creates the file if it is missing.
    case readOrCreate
    /// Creates the file, or empties it.
    case overwrite
    /// Creates the file, or writes at its end.
    case append

    fileprivate var flags: Int32 {
      switch self {
      case .read: O_RDONLY
      case .readAndWrite: O_RDWR
      case .readOrCreate: O_RDONLY | O_CREAT
      case .overwrite: O_WRONLY | O_CREAT | O_TRUNC
      case .append: O_WRONLY | O_CREAT | O_APPEND
      }
    }
  }

  package static let input: Descriptor = Descriptor(STDIN_FILENO)
  package static let output: Descriptor = Descriptor(STDOUT_FILENO)
  package static let error: Descriptor = Descriptor(STDERR_FILENO)

  /// The most that one `read` takes.
  private static let readSize: Int = 64.kibibytes

  package let number: Int32

  /// Takes over a descriptor that is already open.
  package init(_ number: Int32) {
    self.number = number
  }

  package convenience init(path: String, mode: Mode = .read) throws(SystemError) {
    let number = try attempt("open \(path)") {
      open(path, mode.flags | O_CLOEXEC, Permissions.privateFile)
    }
    self.init(number)
  }

  /// A copy of a descriptor that a library owns and will close.
  package convenience init(copying original: Int32) throws(SystemError) {
    self.init(try attempt("copy a descriptor") { fcntl(original, F_DUPFD_CLOEXEC, 0) })
  }

  deinit {
    close(number)
  }

  package static func pipe() throws -> (reader: Descriptor, writer: Descriptor) {
    var ends: [Int32] = [0, 0]
    try attempt("open a pipe") { vigil_pipe(&ends) }
    return (Descriptor(ends[0]), Descriptor(ends[1]))
  }

  /// A file in memory, ready to be read from its start.
  package static func memory(holding bytes: [UInt8]) throws -> Descriptor {
    let number = try attempt("open a file in memory") { vigil_memory_file() }
    let file = Descriptor(number)
    try file.write(bytes)
    try attempt("rewind a file") { lseek(number, 0, SEEK_SET) }
    return file
  }

  package var isTerminal: Bool { isatty(number) == 1 }

  /// The size, if this is a terminal that knows it.
  package var terminalSize: TerminalSize? {
    var size = winsize()
    guard ioctl(number, UInt(TIOCGWINSZ), &size) == 0, size.ws_col > 0 else { return nil }
    return TerminalSize(columns: Int(size.ws_col), rows: Int(size.ws_row))
  }

  package func makeNonblocking() throws {
    let flags = try attempt("read a descriptor's mode") { fcntl(number, F_GETFL) }
    try attempt("set a descriptor's mode") { fcntl(number, F_SETFL, flags | O_NONBLOCK) }
  }

  /// Appends what can be read to `bytes`.
  ///
  /// - Returns: How many bytes came, zero at the end, or `nil` if none is ready yet.
  package func read(into bytes: inout [UInt8]) throws(SystemError) -> Int? {
    let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: Self.readSize, alignment: 1)
    defer { buffer.deallocate() }
    let count = try attempt("read", unless: EAGAIN) {
      Glibc.read(number, buffer.baseAddress, buffer.count)
    }
    guard let count else { return nil }
    bytes.append(contentsOf: UnsafeRawBufferPointer(rebasing: buffer[..<count]))
    return count
  }

  /// Waits for more bytes and appends them. It returns `false` at the end.
  package func readMore(into bytes: inout [UInt8]) throws -> Bool {
    while true {
      if let count = try read(into: &bytes) { return count > 0 }
      _ = try wait(for: .readable)
    }
  }

  /// Reads to the end, and refuses to read more than `limit` bytes with those read `earlier`.
  package func readAll(limit: Int, after earlier: consuming [UInt8] = []) throws -> [UInt8] {
    var bytes = consume earlier
    while try readMore(into: &bytes) {
      guard bytes.count <= limit else { throw Refusal.larger(than: limit) }
    }
    return bytes
  }

  /// Writes all of `bytes`, however long that takes.
  package func write(_ bytes: [UInt8]) throws(SystemError) {
    var rest = bytes[...]
    while !rest.isEmpty {
      let count = try attempt("write", unless: EAGAIN) {
        rest.withUnsafeBytes { buffer in Glibc.write(number, buffer.baseAddress, buffer.count) }
      }
      if let count {
        rest.removeFirst(count)
      } else {
        _ = try wait(for: .writable)
      }
    }
  }

  package func write(line: String) throws(SystemError) {
    try write(Array("\(line)\n".utf8))
  }

  /// Returns once what was written is on the disk.
  package func sync() throws {
    try attempt("sync a file") { fsync(number) }
  }
}

extension Refusal {
  package static func larger(than limit: Int) -> Refusal {
    Refusal(.tooLarge, "It is larger than the limit of \(limit.asSize).")
  }
}
