import Core
import Posix

/// Reads a code or a token. As an argument, other users could see it and the shell would keep it.
enum SecretInput {
  private static let limit: Int = 4.kibibytes

  /// A line that is typed without being shown, or else all of standard input. `nil` if it is empty.
  static func read(prompt: String) throws -> String? {
    var bytes: [UInt8] = []
    if Descriptor.input.isTerminal {
      try Descriptor.input.withoutEcho {
        try Descriptor.error.write(Array("\(prompt) (not shown as you type): ".utf8))
        _ = try Descriptor.input.read(into: &bytes)
      }
    } else {
      bytes = try Descriptor.input.readAll(limit: limit)
    }
    return try Refusal.naming("Standard input") { try String(file: bytes) }.trimmed.nonEmpty
  }
}
