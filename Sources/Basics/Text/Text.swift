extension StringProtocol {
  /// Without white space at either end.
  package var trimmed: String {
    if let first = utf8.first, let last = unicodeScalars.last?.value, (33..<127).contains(first),
      (33..<127).contains(last)
    {
      return String(self)
    }
    let scalars = unicodeScalars
    guard let first = scalars.firstIndex(where: { !$0.isSpace }),
      let last = scalars.lastIndex(where: { !$0.isSpace })
    else { return "" }
    return String(decoding: utf8[first..<scalars.index(after: last)], as: UTF8.self)
  }

  /// The runs of text between white space.
  package var words: [String] {
    unicodeScalars.split { $0.isSpace }.map { String(String.UnicodeScalarView($0)) }
  }

  /// The lines, whether they end in LF, CRLF or CR.
  package var lines: [String] {
    split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" || $0 == "\r" }.map {
      String($0)
    }
  }

  /// Replaces each scalar for which `replacement` has text. Scalars, since an accent can hide a `<` in a character.
  package func escaping(_ replacement: (Unicode.Scalar) -> String?) -> String {
    var result = ""
    for scalar in unicodeScalars {
      if let text = replacement(scalar) {
        result += text
      } else {
        result.unicodeScalars.append(scalar)
      }
    }
    return result
  }

  /// On one line, with nothing that a terminal or a bar would obey, and nothing that reorders its neighbours.
  package var sanitized: String {
    if utf8.allSatisfy({ (32..<127).contains($0) }) { return String(self) }
    return escaping { scalar in
      switch scalar.value {
      case 9, 10, 13, 0x85, 0x2028, 0x2029: " "
      case 0..<32, 0x7F..<0xA0, 0x202A...0x202E, 0x2066...0x2069, 0xFFFE, 0xFFFF: "\u{FFFD}"
      default: nil
      }
    }
  }

  /// As literal text in HTML, Pango or a notification's body.
  package var escapingMarkup: String {
    escaping {
      $0 == "&" ? "&amp;" : $0 == "<" ? "&lt;" : $0 == ">" ? "&gt;" : $0 == "\"" ? "&quot;" : nil
    }
  }

  /// Shortened, sanitized and in quotes, for use in a message.
  package var quoted: String { "\"\(shortened(to: 60).sanitized)\"" }

  package func shortened(to length: Int) -> String {
    guard utf8.count > length else { return String(self) }
    // One character can be any number of scalars, so those are bounded too.
    let head = String(String.UnicodeScalarView(unicodeScalars.prefix(length * 8)))
    return head.count <= length && head.utf8.count == utf8.count
      ? head : head.prefix(Swift.max(length - 1, 0)) + "…"
  }

  /// What follows `prefix`, if the text begins with it.
  package func after(_ prefix: String) -> String? {
    utf8.starts(with: prefix.utf8)
      ? String(decoding: utf8.dropFirst(prefix.utf8.count), as: UTF8.self) : nil
  }

  /// The text on either side of the first `separator`.
  package func halves(at separator: Unicode.Scalar) -> (before: String, after: String)? {
    utf8.firstIndex(of: .ascii(separator)).map {
      (
        String(decoding: utf8[..<$0], as: UTF8.self),
        String(decoding: utf8[utf8.index(after: $0)...], as: UTF8.self)
      )
    }
  }

  package var nonEmpty: String? { isEmpty ? nil : String(self) }
  package var sentenceCased: String { prefix(1).uppercased() + dropFirst() }

  /// Whether each of `words` occurs in the text, in any letter case.
  package func mentions(_ words: [String]) -> Bool {
    guard !words.isEmpty else { return true }
    let text = lowercased()
    return words.allSatisfy { text.contains($0.lowercased()) }
  }
}

extension Unicode.Scalar {
  package var isSpace: Bool {
    isASCII ? value == 32 || (9...13).contains(value) : properties.isWhitespace
  }
}

extension [String] {
  /// As in "a, b or c".
  package func listed(_ conjunction: String) -> String {
    guard count > 1, let last else { return first ?? "" }
    return dropLast().joined(separator: ", ") + " \(conjunction) " + last
  }

  /// Names the element that `typo` is nearest to, as a sentence to put after another.
  package func suggestion(for typo: String) -> String {
    let typo = [UInt8](typo.prefix(40).lowercased().utf8)
    let nearest = map { (name: $0, cost: Self.distance([UInt8]($0.lowercased().utf8), typo)) }.min {
      $0.cost < $1.cost
    }
    return nearest.map { " The nearest is \"\($0.name)\"." } ?? ""
  }

  /// Edits between two spellings, where swapping neighbours is one edit and a shared beginning breaks ties.
  private static func distance(_ name: [UInt8], _ typo: [UInt8]) -> Int {
    var rows = [[Int](0...typo.count)]
    for (i, letter) in name.enumerated() {
      var row = [i + 1]
      for (j, typed) in typo.enumerated() {
        var cost = Swift.min(rows[i][j] + (letter == typed ? 0 : 1), rows[i][j + 1] + 1, row[j] + 1)
        if i > 0, j > 0, letter == typo[j - 1], name[i - 1] == typed {
          cost = Swift.min(cost, rows[i - 1][j - 1] + 1)
        }
        row.append(cost)
      }
      rows.append(row)
    }
    return rows[name.count][typo.count] * 2 - zip(name, typo).prefix { $0 == $1 }.count
  }
}
