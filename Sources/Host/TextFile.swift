import Core
import Posix

/// The text in a file: UTF-8, UTF-16 with its byte order mark, or else Windows-1252.
package struct TextFile {
  /// An encoding, by the name that `iconv` knows it by.
  package enum Encoding: String {
    case utf8 = "UTF-8"
    case utf16 = "UTF-16"
    case windows1252 = "Windows-1252"
  }

  private static let byteOrderMark: Unicode.Scalar = "\u{FEFF}"
  private static let utf16Marks: [[UInt8]] = [[0xFF, 0xFE], [0xFE, 0xFF]]

  /// The text, without a byte order mark.
  package private(set) var text: String
  package let encoding: Encoding

  package init(_ bytes: [UInt8]) throws {
    if let valid = String(validating: bytes, as: UTF8.self) {
      encoding = .utf8
      text = valid
    } else {
      let hasMark = Self.utf16Marks.contains { bytes.starts(with: $0) }
      encoding = hasMark ? .utf16 : .windows1252
      text = try Self.convert(bytes, from: encoding)
    }
    while text.unicodeScalars.first == Self.byteOrderMark {
      text.unicodeScalars.removeFirst()
    }
  }

  /// Runs the `iconv` program. The function of that name loads modules, which static `ctl` cannot.
  private static func convert(_ bytes: [UInt8], from encoding: Encoding) throws -> String {
    let (output, writer) = try Descriptor.pipe()
    // Its complaint gives a byte's position, in the user's language. The refusal below says more.
    let complaints = try Descriptor(path: "/dev/null", mode: .readAndWrite)
    let process: Process.ID
    do {
      process = try Process.spawn(
        ["iconv", "-f", encoding.rawValue, "-t", Encoding.utf8.rawValue],
        streams: [.memory(holding: bytes), consume writer, complaints])
    } catch {
      throw Refusal.invalid("This is not UTF-8. \(error) Install iconv, or save it again as UTF-8.")
    }
    let converted = try output.readAll(limit: .max)
    guard try Process.wait(for: process) == 0 else {
      throw Refusal.invalid(
        """
        This is not a text file in UTF-8 or \(encoding.rawValue). \
        Unpack it, or save it again as UTF-8.
        """)
    }
    return String(decoding: converted, as: UTF8.self)
  }
}

extension String {
  /// Reads a file's text, as ``TextFile`` does.
  package init(file bytes: [UInt8]) throws {
    self = try TextFile(bytes).text
  }
}
