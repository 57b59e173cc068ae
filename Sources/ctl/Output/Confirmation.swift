import Core
import Posix

/// A question that the user answers with yes or no. It is on standard error, so JSON stays clean.
enum Confirmation {
  static var canAsk: Bool { Descriptor.input.isTerminal && Descriptor.error.isTerminal }

  /// Any answer but `y` or `yes` is a no.
  static func ask(_ question: String) throws -> Bool {
    try Descriptor.error.write(Array("\(question) [y/N] ".utf8))
    var bytes: [UInt8] = []
    _ = try Descriptor.input.read(into: &bytes)
    let answer = String(decoding: bytes, as: UTF8.self).trimmed.lowercased()
    return ["y", "yes"].contains(answer)
  }
}
