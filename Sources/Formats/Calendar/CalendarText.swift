import Core

/// How iCalendar (RFC 5545) writes text and long lines.
package enum CalendarText {
  static let opening: String = "BEGIN:VCALENDAR"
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

  /// Other apps fold a line even inside a UTF-8 letter. This moves the rest of each such letter
  /// back in front of the fold, so that the file can be decoded and its lines keep their numbers.
  package static func mendLettersSplitByFolds(in bytes: inout [UInt8]) {
    let start = bytes.withoutByteOrderMark.drop(while: \.isBlank).prefix(opening.utf8.count)
    guard String(decoding: start, as: UTF8.self).uppercased() == opening else { return }

    // From the end, since one letter can be folded twice.
    for newline in bytes.indices.dropFirst().dropLast().reversed() where bytes[newline] == .newline
    {
      guard bytes[newline + 1] == .ascii(" ") || bytes[newline + 1] == .ascii("\t") else {
        continue
      }
      let foldStart = bytes[newline - 1] == .ascii("\r") ? newline - 1 : newline
      let fold = Array(bytes[foldStart...(newline + 1)])
      let rest = Array(bytes[(newline + 2)...].prefix(3).prefix(while: UTF8.isContinuation))
      bytes.replaceSubrange(foldStart..<(newline + 2 + rest.count), with: rest + fold)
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
