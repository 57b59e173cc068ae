import Core
import Posix

enum Terminal {
  enum Style: String {
    case bold = "1"
    case dim = "2"
    case red = "31"
    case green = "32"
    case yellow = "33"
    case blue = "34"
  }

  static let usesColour: Bool =
    Descriptor.output.isTerminal && Environment["NO_COLOR"] == nil && Environment["TERM"] != "dumb"

  /// The terminal's columns, or `nil` if the output goes elsewhere and nothing need be cut.
  static var width: Int? {
    let measured = Descriptor.output.terminalWidth
    return (measured ?? Environment["COLUMNS"].flatMap { Int($0) }).map { min(max($0, 20), 1000) }
  }

  /// A reader that has gone ends the program quietly.
  static func write(_ bytes: [UInt8]) throws {
    do { try Descriptor.output.write(bytes) } catch {
      throw error.code == .brokenPipe ? Exit(status: 0) : error
    }
  }

  static func print(_ line: String) throws { try write(Array((line + "\n").utf8)) }
  static func print(_ lines: [String]) throws {
    try write(Array(lines.map { $0 + "\n" }.joined().utf8))
  }
  static func print(_ json: JSON) throws { try write(json.line) }

  static func warn(_ line: String) {
    // There is nowhere left to report an error stream that cannot be written.
    try? Descriptor.error.write(Array((line + "\n").utf8))
  }

  /// Shows how long work stands, on one line of a terminal. An empty text clears it.
  static func progress(_ text: String) {
    if Descriptor.error.isTerminal { try? Descriptor.error.write(Array("\r\u{1B}[K\(text)".utf8)) }
  }
}

extension String {
  /// As one word of a command that the user may paste.
  var shellQuoted: String { "'" + sanitized.escaping { $0 == "'" ? "'\\''" : nil } + "'" }
  func styled(_ style: Terminal.Style?) -> String {
    guard let style, Terminal.usesColour, !isEmpty else { return self }
    return "\u{1B}[\(style.rawValue)m\(self)\u{1B}[0m"
  }
}
