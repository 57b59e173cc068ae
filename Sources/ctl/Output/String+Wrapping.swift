import Core

/// Breaking text into lines, always between words. A word that is too long gets a line to itself.
extension String {
  /// A hanging text keeps at least this many columns, even if it then runs over.
  private static let narrowestText: Int = 16

  /// Lines of at most `columns`.
  func wrapped(to columns: Int) -> [String] {
    words.filling(columns)
  }

  /// A message as lines of at most `columns`. A command in it stays whole, so it can be copied.
  func wrappedMessage(to columns: Int) -> [String] {
    lines.flatMap { line in
      line.width <= columns ? [line] : line.wordsAndCommands.filling(columns)
    }
  }

  /// A user's text after `label`, sanitized, with its further lines lined up under the first.
  func hanging(from label: String) -> [String] {
    let room = Terminal.room(after: label.width, atLeast: Self.narrowestText)
    let textLines = lines.map(\.sanitized).flatMap { line in
      // A line that fits keeps its spaces, which may line something up.
      line.width <= room ? [line] : line.wrappedKeepingIndent(to: room)
    }
    return textLines.lined(upAfter: label)
  }

  private func wrappedKeepingIndent(to columns: Int) -> [String] {
    let indent = String(prefix { $0 == " " }.prefix(columns / 2))
    return wrapped(to: columns - indent.width).map { indent + $0 }
  }

  /// A command runs from `"ctl` to its closing quote, or from a `ctl` after a colon to the end.
  private var wordsAndCommands: [String] {
    var units: [String] = []
    var isInQuotedCommand = false
    var isInLastCommand = false
    for word in words {
      let followsColon = units.last?.hasSuffix(":") ?? false
      if isInQuotedCommand || isInLastCommand {
        units[units.count - 1] += " " + word
        if word.contains("\"") { isInQuotedCommand = false }
      } else {
        units.append(word)
        isInQuotedCommand = word == "\"ctl"
        isInLastCommand = word == "ctl" && followsColon
      }
    }
    return units
  }
}

extension [String] {
  /// The elements, joined into lines of at most `columns`.
  func filling(_ columns: Int, separator: String = " ") -> [String] {
    var lines: [String] = []
    var used = 0
    for word in self {
      let wordWidth = word.width
      if !lines.isEmpty, used + separator.width + wordWidth <= columns {
        lines[lines.count - 1] += separator + word
        used += separator.width + wordWidth
      } else {
        lines.append(word)
        used = wordWidth
      }
    }
    return lines
  }

  /// The first line after `label`, and the others after as many spaces.
  func lined(upAfter label: String) -> [String] {
    let blank = "".padded(to: label.width)
    return enumerated().map { index, line in (index == 0 ? label : blank) + line }
  }
}
