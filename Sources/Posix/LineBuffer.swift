import Basics
internal import Glibc

/// Splits a stream into lines. Each byte is looked at once, however the stream is cut up.
package struct LineBuffer: Sendable {
  /// Whether the stream has ended.
  package private(set) var hasEnded: Bool = false

  private var bytes: [UInt8] = []
  /// Where the bytes that have not been taken begin.
  private var start: Int = 0
  /// From `start` up to here there is no newline.
  private var scanned: Int = 0

  package init() {}

  /// The number of bytes that have been read and not taken.
  package var count: Int { bytes.count - start }
  /// The number of bytes of memory that it holds.
  package var capacity: Int { bytes.capacity }

  /// Reads once, and says whether anything came. A peer that has gone is an end like any other.
  @discardableResult
  package mutating func fill(from source: Descriptor) throws(SystemError) -> Bool {
    dropTakenBytes()
    do {
      guard let count = try source.read(into: &bytes) else {
        hasEnded = false
        return false
      }
      hasEnded = count == 0
      return count > 0
    } catch {
      hasEnded = true
      guard error.code == .connectionReset else { throw error }
      return false
    }
  }

  /// Adds bytes that come from elsewhere than a descriptor.
  package mutating func append(_ chunk: [UInt8]) {
    dropTakenBytes()
    bytes += chunk
  }

  /// The next line that is not blank.
  ///
  /// At the end of the stream, a last line without a newline counts too, unless `needsNewline`.
  package mutating func next(needsNewline: Bool = false) -> ArraySlice<UInt8>? {
    while start < bytes.count {
      let end: Int
      if let newline = nextNewline() {
        end = newline
        scanned = newline + 1
      } else {
        end = bytes.count
        scanned = bytes.count
        guard hasEnded, !needsNewline else { return nil }
      }
      let line = bytes[start..<end]
      start = scanned
      if !line.allSatisfy(\.isBlank) { return line }
    }
    clear()
    return nil
  }

  /// Has `next` give the line that it gave last once more.
  package mutating func putBack(_ line: ArraySlice<UInt8>) {
    start = line.startIndex
    scanned = line.endIndex
  }

  /// Takes what has been read for the whole stream.
  package mutating func end() {
    hasEnded = true
  }

  /// Drops what has not been taken, and reads no more.
  package mutating func abandon() {
    clear()
    hasEnded = true
  }

  private func nextNewline() -> Int? {
    bytes.withUnsafeBytes { buffer in
      guard let base = buffer.baseAddress,
        let newline = memchr(base + scanned, Int32(UInt8.newline), buffer.count - scanned)
      else { return nil }
      return UnsafeRawPointer(newline) - base
    }
  }

  private mutating func dropTakenBytes() {
    guard start > 0 else { return }
    bytes = Array(bytes[start...])
    scanned -= start
    start = 0
  }

  /// Also gives the memory back, so that an idle connection holds none.
  private mutating func clear() {
    bytes = []
    start = 0
    scanned = 0
  }
}
