import Core

extension String {
  /// The columns that it takes in a terminal.
  var width: Int {
    // Breaking text into characters and looking up their properties is slow, and Latin text needs neither.
    let isNarrow = unicodeScalars.allSatisfy {
      $0.value < 0x300 || $0 == "✓" || $0 == "✎" || $0 == "…"
    }
    return isNarrow ? unicodeScalars.count : reduce(0) { $0 + $1.width }
  }

  func padded(to columns: Int, onLeft: Bool = false) -> String {
    let space = String(repeating: " ", count: Swift.max(0, columns - width))
    return onLeft ? space + self : self + space
  }

  func cut(to columns: Int) -> String {
    guard utf8.count > columns, width > columns else { return self }
    var used = 1
    return prefix { character in
      used += character.width
      return used <= columns
    } + "…"
  }

  /// Lines of at most `columns`, broken between words.
  func wrapped(to columns: Int) -> [String] {
    words.reduce(into: []) { lines, word in
      if let last = lines.last, last.width + 1 + word.width <= columns {
        lines[lines.count - 1] += " " + word
      } else {
        lines.append(word)
      }
    }
  }
}

extension Character {
  /// East Asian wide and fullwidth blocks.
  private static let wide: [ClosedRange<UInt32>] = [
    0x1100...0x115F, 0x2E80...0x303E, 0x3041...0xA4CF, 0xA960...0xA97F, 0xAC00...0xD7A3,
    0xF900...0xFAFF,
    0xFE30...0xFE6F, 0xFF01...0xFF60,
    0xFFE0...0xFFE6, 0x20000...0x3FFFD,
  ]

  fileprivate var width: Int {
    guard let first = unicodeScalars.first, !first.isASCII || unicodeScalars.count > 1 else {
      return 1
    }
    if first.properties.isEmojiPresentation || unicodeScalars.contains("\u{FE0F}") { return 2 }
    if Self.wide.contains(where: { $0.contains(first.value) }) { return 2 }
    return unicodeScalars.count {
      ![.nonspacingMark, .enclosingMark, .format].contains($0.properties.generalCategory)
    }
  }
}
