import Core

/// How iCalendar (RFC 5545) writes text and long lines.
enum CalendarText {
  private static let bytesPerLine: Int = 75

  static func escaped(_ text: String) -> String {
    text.lines.map { $0.backslashEscaping("\\;,") }.joined(separator: "\\n")
  }

  /// The texts in a value, which commas separate.
  static func unescaped(_ value: String) -> [String] {
    var texts: [String] = []
    var text = String.UnicodeScalarView()
    var scalars = value.unicodeScalars.makeIterator()
    while let scalar = scalars.next() {
      if scalar == "," {
        texts.append(String(text))
        text.removeAll()
      } else if scalar == "\\", let escaped = scalars.next() {
        text.append(escaped == "n" || escaped == "N" ? "\n" : escaped)
      } else {
        text.append(scalar)
      }
    }
    return texts + [String(text)]
  }

  /// Breaks a long line, never inside a scalar. Each further part begins with a space.
  static func folded(_ line: String) -> String {
    var used = 0
    return line.escaping { scalar in
      used += UTF8.width(scalar)
      guard used > bytesPerLine else { return nil }
      let continuation = " \(scalar)"
      used = continuation.utf8.count
      return "\r\n" + continuation
    }
  }

  /// The whole lines of a file, each with the number of the line on which it begins.
  static func unfolded(_ text: String) -> [(number: Int, line: String)] {
    var lines: [(number: Int, line: String)] = []
    for (number, line) in zip(1..., text.lines) where !line.isEmpty {
      if let rest = line.after(" ") ?? line.after("\t"), !lines.isEmpty {
        lines[lines.count - 1].line += rest
      } else {
        lines.append((number, line))
      }
    }
    return lines
  }
}
