import Core
import Glibc

/// Splits a stream into lines. Each byte is looked at once, however the stream is cut up.
package struct LineBuffer: Sendable {
  private var bytes: [UInt8] = []
  private var start: Int = 0
  /// Up to here, no line ends after `start`.
  private var scanned: Int = 0
  /// Whether the stream has ended.
  package private(set) var hasEnded: Bool = false

  package init() {}

  /// The bytes that have been read and not taken.
  package var count: Int { bytes.count - start }
  package var capacity: Int { bytes.capacity }

  /// Reads once, and says whether anything came. A peer that has gone is an end like any other.
  @discardableResult
  package mutating func fill(from source: Descriptor) throws(SystemError) -> Bool {
    if start > 0 { (bytes, scanned, start) = (Array(bytes[start...]), scanned - start, 0) }
    do {
      let count = try source.read(into: &bytes)
      hasEnded = count == 0
      return count ?? 0 > 0
    } catch {
      hasEnded = true
      guard error.code == ECONNRESET else { throw error }
      return false
    }
  }

  /// The next line that is not blank. At the end of the stream, a last line counts too unless it `needsNewline`.
  package mutating func next(needsNewline: Bool = false) -> ArraySlice<UInt8>? {
    while start < bytes.count {
      let newline: Int? = bytes.withUnsafeBytes { buffer in
        guard let base = buffer.baseAddress else { return nil }
        return memchr(base + scanned, Int32(UInt8.newline), buffer.count - scanned).map {
          UnsafeRawPointer($0) - base
        }
      }
      scanned = newline.map { $0 + 1 } ?? bytes.count
      guard let end = newline ?? (hasEnded && !needsNewline ? bytes.count : nil) else { return nil }
      let line = bytes[start..<end]
      start = scanned
      if !line.allSatisfy(\.isBlank) { return line }
    }
    (bytes, start, scanned) = ([], 0, 0)
    return nil
  }

  /// Takes what has been read for the whole stream.
  package mutating func end() { hasEnded = true }

  /// Drops what has not been taken, and reads no more.
  package mutating func abandon() { (bytes, start, scanned, hasEnded) = ([], 0, 0, true) }
}
