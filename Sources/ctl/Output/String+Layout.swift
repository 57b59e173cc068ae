import Core

extension String {
  /// With spaces added, so that it takes at least `columns`.
  func padded(to columns: Int, onLeft: Bool = false) -> String {
    let spaces = String(repeating: " ", count: Swift.max(0, columns - width))
    return onLeft ? spaces + self : self + spaces
  }

  /// With its end replaced by an ellipsis if it takes more than `columns`.
  func cut(to columns: Int) -> String {
    guard width > columns else { return self }
    let ellipsis: Character = "…"
    var kept = ""
    var used = ellipsis.width
    for character in self {
      used += character.width
      guard used <= columns else { break }
      kept.append(character)
    }
    kept.append(ellipsis)
    return kept
  }

  var indented: String { "  " + self }

  var withoutTrailingSpaces: String {
    var text = self
    while text.unicodeScalars.last == " " {
      text.unicodeScalars.removeLast()
    }
    return text
  }
}
