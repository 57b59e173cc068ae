import CLinux
import Core
import Glibc

/// An open file, pipe or socket, which is closed when the last reference to it goes.
package final class Descriptor: Sendable {
  package static let input: Descriptor = Descriptor(0)
  package static let output: Descriptor = Descriptor(1)
  package static let error: Descriptor = Descriptor(2)

  package let number: Int32

  package init(_ number: Int32) { self.number = number }

  package convenience init(path: String, flags: Int32 = O_RDONLY) throws(SystemError) {
    self.init(try attempt("open \(path)") { open(path, flags | O_CLOEXEC, 0o600) })
  }

  deinit { close(number) }

  package static func pipe() throws -> (reader: Descriptor, writer: Descriptor) {
    var ends: [Int32] = [0, 0]
    try attempt("open a pipe") { vigil_pipe(&ends) }
    return (Descriptor(ends[0]), Descriptor(ends[1]))
  }

  /// A file in memory, ready to be read from its start.
  package static func memory(holding bytes: [UInt8]) throws -> Descriptor {
    let file = Descriptor(try attempt("open a file in memory") { vigil_memory_file() })
    try file.write(bytes)
    try attempt("rewind a file") { lseek(file.number, 0, SEEK_SET) }
    return file
  }

  package var isTerminal: Bool { isatty(number) == 1 }

  package func makeNonblocking() throws {
    try attempt("set a descriptor's mode") {
      fcntl(number, F_SETFL, fcntl(number, F_GETFL) | O_NONBLOCK)
    }
  }

  /// Appends what can be read to `bytes`. It returns the count, zero at the end, or `nil` if nothing is ready.
  package func read(into bytes: inout [UInt8]) throws(SystemError) -> Int? {
    try withUnsafeTemporaryAllocation(byteCount: 1 << 16, alignment: 1) { buffer in
      Result { () throws(SystemError) -> Int? in
        let count = try attempt("read", unless: EAGAIN) {
          Glibc.read(number, buffer.baseAddress, buffer.count)
        }
        bytes.append(contentsOf: UnsafeRawBufferPointer(rebasing: buffer[..<(count ?? 0)]))
        return count
      }
    }.get()
  }

  package func readAll(limit: Int) throws -> [UInt8] {
    var bytes: [UInt8] = []
    while case let count = try read(into: &bytes), count != 0 {
      if count == nil { _ = try wait(for: POLLIN) }
      guard bytes.count <= limit else {
        throw Refusal(.tooLarge, "It is larger than the limit of \(limit.asSize).")
      }
    }
    return bytes
  }

  package func write(_ bytes: [UInt8]) throws(SystemError) {
    var rest = bytes[...]
    while !rest.isEmpty {
      let count = try attempt("write", unless: EAGAIN) {
        rest.withUnsafeBytes { Glibc.write(number, $0.baseAddress, $0.count) }
      }
      if let count { rest.removeFirst(count) } else { _ = try wait(for: POLLOUT) }
    }
  }

  /// Waits until the descriptor is ready, and says whether that happened in time.
  package func wait(for events: Int32, milliseconds: Int? = nil) throws(SystemError) -> Bool {
    try Self.wait([(self, events)], milliseconds: milliseconds)[0]
  }

  /// Waits until any of these is ready or has hung up, and says for each whether it is.
  package static func wait(_ wanted: [(Descriptor?, Int32)], milliseconds: Int?) throws(SystemError)
    -> [Bool]
  {
    var entries = wanted.map { pollfd(fd: $0?.number ?? -1, events: Int16($1), revents: 0) }
    try attempt("wait") {
      poll(&entries, nfds_t(entries.count), milliseconds.map { Int32(clamping: max($0, 0)) } ?? -1)
    }
    return entries.map { $0.revents != 0 }
  }

  package func sync() throws { try attempt("sync a file") { fsync(number) } }
}

extension Int {
  package var asSize: String { self >= 1 << 20 ? "\(self >> 20) MiB" : "\(self >> 10) KiB" }
}
