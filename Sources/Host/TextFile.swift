import Core
import Posix

/// The text in a file: UTF-8, UTF-16 or else Windows-1252, unless the user names an encoding.
package struct TextFile {
  /// An encoding, by the name that `iconv` knows it by.
  package struct Encoding: RawRepresentable, Equatable, Sendable {
    package static let utf8: Encoding = Encoding(rawValue: "UTF-8")
    package static let utf16: Encoding = Encoding(rawValue: "UTF-16")
    package static let windows1252: Encoding = Encoding(rawValue: "Windows-1252")

    package let rawValue: String

    package init(rawValue: String) {
      self.rawValue = rawValue
    }

    /// One of the encodings that release 1 read without being told.
    fileprivate init(of bytes: [UInt8]) {
      // Without its mark, UTF-16 shows by the zero in each of its first letters.
      let zeros = bytes.prefix(4).map { $0 == 0 }
      if bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF]) {
        self = .utf16
      } else if zeros == [false, true, false, true] {
        self.init(rawValue: "UTF-16LE")
      } else if zeros == [true, false, true, false] {
        self.init(rawValue: "UTF-16BE")
      } else {
        self = String(validating: bytes, as: UTF8.self) == nil ? .windows1252 : .utf8
      }
    }
  }

  private static let byteOrderMark: Unicode.Scalar = "\u{FEFF}"

  /// The text, without a byte order mark.
  package private(set) var text: String
  package let encoding: Encoding

  package init(_ bytes: [UInt8], encoding named: Encoding? = nil) throws {
    encoding = named ?? Encoding(of: bytes)
    if named == nil, encoding == .utf8 {
      text = String(decoding: bytes, as: UTF8.self)
    } else {
      text = try Self.convert(bytes, from: encoding, isNamed: named != nil)
    }
    while text.unicodeScalars.first == Self.byteOrderMark {
      text.unicodeScalars.removeFirst()
    }
  }

  /// Runs the `iconv` program. The function of that name loads modules, which static `ctl` cannot.
  private static func convert(_ bytes: [UInt8], from encoding: Encoding, isNamed: Bool) throws
    -> String
  {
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
      guard !isNamed else {
        throw Refusal.invalid(
          """
          This is no text in \(encoding.rawValue.quoted), or there is no such encoding. \
          "iconv --list" has their names.
          """)
      }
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
