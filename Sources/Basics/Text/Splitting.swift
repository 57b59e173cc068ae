/// Taking text apart.
///
/// These work on `String(self)` because a call from another module is not specialized. Going
/// through the protocol for each byte makes `trimmed` 2.5 times slower, and `sanitized` 11 times.
extension StringProtocol {
  /// The text, or `nil` if it is empty.
  package var nonEmpty: String? { isEmpty ? nil : String(self) }

  /// Without white space at either end.
  package var trimmed: String {
    let text = String(self)
    let scalars = text.unicodeScalars
    guard let first = scalars.firstIndex(where: { !$0.isSpace }),
      let last = scalars.lastIndex(where: { !$0.isSpace })
    else { return "" }
    return String(decoding: text.utf8[first..<scalars.index(after: last)], as: UTF8.self)
  }

  /// The runs of text between white space.
  package var words: [String] {
    let text = String(self)
    let runs = text.unicodeScalars.split { $0.isSpace }
    return runs.map { run in
      String(decoding: text.utf8[run.startIndex..<run.endIndex], as: UTF8.self)
    }
  }

  /// The lines, whether they end in LF, CRLF or CR.
  package var lines: [String] {
    let bytes = Array(String(self).utf8)
    var lines: [String] = []
    var start = 0
    for (position, byte) in bytes.enumerated() where byte == .newline || byte == .ascii("\r") {
      let endsCRLF = byte == .newline && position > 0 && bytes[position - 1] == .ascii("\r")
      if !endsCRLF { lines.append(String(decoding: bytes[start..<position], as: UTF8.self)) }
      start = position + 1
    }
    return lines + [String(decoding: bytes[start...], as: UTF8.self)]
  }

  /// What follows `prefix`, if the text begins with it.
  package func after(_ prefix: String) -> String? {
    let bytes = String(self).utf8
    guard bytes.starts(with: prefix.utf8) else { return nil }
    return String(decoding: bytes.dropFirst(prefix.utf8.count), as: UTF8.self)
  }

  /// The text on either side of the first `separator`, which must be ASCII.
  package func halves(at separator: Unicode.Scalar) -> (before: String, after: String)? {
    let bytes = String(self).utf8
    guard let position = bytes.firstIndex(of: .ascii(separator)) else { return nil }
    let before = String(decoding: bytes[..<position], as: UTF8.self)
    let after = String(decoding: bytes[bytes.index(after: position)...], as: UTF8.self)
    return (before, after)
  }
}

extension Unicode.Scalar {
  /// Whether Unicode counts this as white space.
  package var isSpace: Bool {
    // Not looking ASCII up in Unicode's tables takes a quarter off a journal's import.
    if isASCII { return self == " " || ("\t"..."\r").contains(self) }
    return properties.isWhitespace
  }
}
