import Core
import Posix

/// The encoding of a file or of piped text: UTF-8, or what `--encoding` names.
struct TextEncoding {
  private static let cure: String = """
    Name the encoding with --encoding, as in --encoding windows-1252 or --encoding utf-16, \
    or mend that line if the rest is UTF-8.
    """

  /// As `iconv` knows it, or `nil` for UTF-8.
  let name: String?

  init(named name: String?) {
    let isUTF8 = ["", "utf-8", "utf8"].contains(name?.lowercased() ?? "")
    self.name = isUTF8 ? nil : name
  }

  func text(of bytes: [UInt8]) throws -> String {
    guard let name else { return try String(file: bytes, cure: Self.cure) }
    return try String(file: Self.convert(bytes, from: name), cure: "Is it really \(name.quoted)?")
  }

  /// Runs the `iconv` program. The function of that name loads modules, which static `ctl` cannot.
  private static func convert(_ bytes: [UInt8], from name: String) throws -> [UInt8] {
    let (output, writer) = try Descriptor.pipe()
    // Its complaint gives a byte's position, in the user's language. The refusal below says more.
    let complaints = try Descriptor(path: "/dev/null", mode: .readAndWrite)
    let process: Process.ID
    do {
      process = try Process.spawn(
        ["iconv", "-f", name, "-t", "UTF-8"],
        streams: [.memory(holding: bytes), consume writer, complaints])
    } catch {
      throw Refusal.invalid("\(error) Install iconv, or save the text again as UTF-8.")
    }
    let converted = try output.readAll(limit: .max)
    guard try Process.wait(for: process) == 0 else {
      throw Refusal.invalid(
        """
        This is no text in \(name.quoted), or there is no such encoding. \
        "iconv --list" has their names.
        """)
    }
    return converted
  }
}
