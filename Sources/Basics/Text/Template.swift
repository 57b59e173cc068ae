/// Text with `{placeholders}`, in which `{{` and `}}` are literal braces.
///
/// Every placeholder is checked when the template is made, so filling it in cannot fail.
package struct Template: Sendable {
  private enum Piece {
    case literal(String)
    case placeholder(name: String)
  }

  private var pieces: [Piece] = []

  /// Reads a template that may use the keys of `placeholders`.
  package init(_ source: String, placeholders: some Sequence<(key: String, value: String)>) throws {
    var rest = source
    while let opening = rest.halves(at: "{") {
      appendLiteral(opening.before)
      if let afterSecondBrace = opening.after.after("{") {
        appendLiteral("{")
        rest = afterSecondBrace
        continue
      }
      guard let closing = opening.after.halves(at: "}") else {
        throw Refusal.invalid("A { is not closed. For a literal one write {{.")
      }
      try appendPlaceholder(closing.before, among: placeholders.map(\.key))
      rest = closing.after
    }
    appendLiteral(rest)
  }

  /// The text, with what `value` gives for each placeholder's name.
  package func fill(_ value: (String) -> String) -> String {
    var result = ""
    for piece in pieces {
      switch piece {
      case .literal(let text): result += text
      case .placeholder(let name): result += value(name)
      }
    }
    return result
  }

  private mutating func appendLiteral(_ text: String) {
    pieces.append(.literal(text.replacing("}}", with: "}")))
  }

  private mutating func appendPlaceholder(_ name: String, among known: [String]) throws {
    guard known.contains(name) else {
      let shown = name.shortened(to: 40).sanitized
      throw Refusal.invalid(
        """
        There is no placeholder {\(shown)}.\(known.suggestion(for: name)) \
        Known: \(known.listed("and")).
        """)
    }
    pieces.append(.placeholder(name: name))
  }
}
