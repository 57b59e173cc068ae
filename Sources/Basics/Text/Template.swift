/// Text with `{placeholders}`. `{{` and `}}` are literal braces.
package struct Template: Sendable {
  private var pieces: [(text: String, isPlaceholder: Bool)] = []

  package init(_ source: String, placeholders: KeyValuePairs<String, String>) throws {
    var rest = source
    while let (text, tail) = rest.halves(at: "{") {
      pieces.append((text.replacing("}}", with: "}"), false))
      if let literal = tail.after("{") {
        pieces.append(("{", false))
        rest = literal
        continue
      }
      let (name, after) =
        try tail.halves(at: "}")
        ?! Refusal.invalid("A { is not closed. For a literal one write {{.")
      let names = placeholders.map(\.key)
      guard names.contains(name) else {
        throw Refusal.invalid(
          "There is no placeholder {\(name.shortened(to: 40).sanitized)}.\(names.suggestion(for: name)) Known: \(names.listed("and"))."
        )
      }
      pieces.append((name, true))
      rest = after
    }
    pieces.append((rest.replacing("}}", with: "}"), false))
  }

  package func fill(_ value: (String) -> String) -> String {
    pieces.reduce(into: "") { $0 += $1.isPlaceholder ? value($1.text) : $1.text }
  }
}
