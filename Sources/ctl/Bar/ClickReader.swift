import Core
import Posix

/// The buttons that do something, by the numbers that X11 and the bars give them.
enum MouseButton: Int {
  case left = 1
  case right = 3
}

/// Reads the clicks that a bar sends on standard input, one to a line.
///
/// i3blocks sends bare button numbers. i3bar sends the elements of an array that never ends, as in
/// `,{"name":"vigil","button":1}`.
struct ClickReader {
  /// Whatever sends a longer line is no bar, and is not listened to any more.
  private static let lineLimit: Int = 64.kibibytes

  private var lines: LineBuffer = LineBuffer()

  /// Whether clicks may still come. A terminal is left alone, since a person types there.
  var isOpen: Bool { !lines.hasEnded && !Descriptor.input.isTerminal }

  /// Reads once, which blocks unless standard input is ready.
  mutating func read() throws -> [MouseButton] {
    try lines.fill(from: .input)
    var buttons: [MouseButton] = []
    while let line = lines.next() {
      if let number = Self.buttonNumber(in: line), let button = MouseButton(rawValue: number) {
        buttons.append(button)
      }
    }
    if lines.count > Self.lineLimit { lines.abandon() }
    return buttons
  }

  private static func buttonNumber(in line: ArraySlice<UInt8>) -> Int? {
    let element = line.drop { byte in byte.isBlank || byte == .ascii("[") || byte == .ascii(",") }
    // Some bars put the array's comma after the element, so what follows the brace is left out.
    guard let beforeBrace = element.split(separator: .ascii("}")).first else { return nil }
    if let number = Int(String(decoding: beforeBrace, as: UTF8.self).trimmed) { return number }
    // A line that does not parse is not a click, and a bar has nobody to tell of it.
    guard let click = try? JSON(parsing: beforeBrace + [.ascii("}")]) else { return nil }
    return click["button"].int
  }
}
