/// Making text safe for the place where it is shown.
extension StringProtocol {
  /// Replaces each scalar for which `replacement` has text.
  ///
  /// It goes by scalars because a `<` with an accent after it is another character, but still
  /// opens a tag.
  package func escaping(_ replacement: (Unicode.Scalar) -> String?) -> String {
    var result = ""
    for scalar in String(self).unicodeScalars {
      if let text = replacement(scalar) {
        result += text
      } else {
        result.unicodeScalars.append(scalar)
      }
    }
    return result
  }

  /// On one line, with nothing that a terminal would obey or that reorders the text around it.
  package var sanitized: String {
    let text = String(self)
    // Not rebuilding printable text takes a tenth off a long list.
    if text.utf8.allSatisfy({ $0.isPrintable }) { return text }
    return text.escaping { scalar in
      if scalar.isTabOrLineBreak { return " " }
      if scalar.isControl || scalar.changesDirection || scalar.isForbiddenInXML {
        return "\u{FFFD}"
      }
      return nil
    }
  }

  /// As one word of a shell command that the user may type or paste.
  package var shellQuoted: String {
    let escaped = sanitized.escaping { scalar in scalar == "'" ? "'\\''" : nil }
    return "'\(escaped)'"
  }

  /// As ``shellQuoted``, but a word that needs no quotes has none.
  package var shellWord: String {
    let isPlain = utf8.allSatisfy { $0.isLetter || $0.isDigit || "-_./:@+".utf8.contains($0) }
    return isPlain && !isEmpty ? String(self) : shellQuoted
  }

  /// As literal text in HTML, Pango or a notification's body.
  package var escapingMarkup: String {
    escaping { scalar in
      switch scalar {
      case "&": "&amp;"
      case "<": "&lt;"
      case ">": "&gt;"
      case "\"": "&quot;"
      default: nil
      }
    }
  }
}

extension Unicode.Scalar {
  /// Besides ASCII's, these are Unicode's next line, line separator and paragraph separator.
  fileprivate var isTabOrLineBreak: Bool {
    switch self {
    case "\t", "\n", "\r", "\u{85}", "\u{2028}", "\u{2029}": true
    default: false
    }
  }

  /// The C0 controls, DEL and the C1 controls.
  fileprivate var isControl: Bool {
    self < " " || ("\u{7F}"..."\u{9F}").contains(self)
  }

  /// The embeddings, overrides and isolates of bidirectional text.
  fileprivate var changesDirection: Bool {
    ("\u{202A}"..."\u{202E}").contains(self) || ("\u{2066}"..."\u{2069}").contains(self)
  }

  fileprivate var isForbiddenInXML: Bool {
    self == "\u{FFFE}" || self == "\u{FFFF}"
  }
}
