import Core
import Posix

/// Standard output and standard error. Nothing is buffered: each call is one write.
enum Terminal {
  /// The width to lay things out for where no other is known.
  static let standardWidth: Int = 80

  private static let narrowest: Int = 20
  private static let widest: Int = 1000
  private static let clearLine: String = "\r\u{1B}[K"

  static let usesColour: Bool =
    Descriptor.output.isTerminal && Environment["NO_COLOR"] == nil && Environment["TERM"] != "dumb"

  /// The terminal's columns, or `nil` if the output goes elsewhere and nothing need be cut.
  static var width: Int? {
    let declared = Environment["COLUMNS"].flatMap { Int($0) }
    guard let columns = Descriptor.output.terminalSize?.columns ?? declared else { return nil }
    return columns.clamped(to: narrowest...widest)
  }

  /// The columns that are left beside `used` ones. Without a terminal there is no end to them.
  static func room(after used: Int, atLeast least: Int) -> Int {
    guard let width else { return .max }
    return max(width - used, least)
  }

  /// If the reader has gone, as `head` does, this throws an ``Exit`` that ends the program quietly.
  static func write(_ bytes: [UInt8]) throws {
    do {
      try Descriptor.output.write(bytes)
    } catch {
      if error.code == .brokenPipe { throw Exit(status: .done) }
      throw error
    }
  }

  static func print(_ line: String) throws {
    try print([line])
  }

  static func print(_ lines: [String]) throws {
    var bytes: [UInt8] = []
    for line in lines {
      bytes += line.utf8
      bytes.append(.newline)
    }
    try write(bytes)
  }

  static func print(_ json: JSON) throws {
    try write(json.line)
  }

  /// Prints sentences for a person to read.
  static func say(_ message: String) throws {
    try print(wrapped(message, for: .output))
  }

  /// Prints a message on standard error, after the program's name.
  static func warn(_ message: String) {
    writeToStandardError(wrapped("ctl: \(message)", for: .error) + "\n")
  }

  /// Shows how far long work has come, on one line that each call replaces. Only a terminal does.
  static func showProgress(_ text: String) {
    guard Descriptor.error.isTerminal else { return }
    writeToStandardError(clearLine + text)
  }

  static func clearProgress() {
    showProgress("")
  }

  /// Only a terminal gets more lines, so that a script's `grep` still finds a whole sentence.
  private static func wrapped(_ message: String, for stream: Descriptor) -> String {
    guard let columns = stream.terminalSize?.columns else { return message }
    return message.wrappedMessage(to: max(columns, narrowest)).joined(separator: "\n")
  }

  private static func writeToStandardError(_ text: String) {
    // If standard error cannot be written, there is nowhere left to say so.
    try? Descriptor.error.write(Array(text.utf8))
  }
}
