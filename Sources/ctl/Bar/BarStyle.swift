import Core

/// What a bar shows, before any bar's markup.
struct BarContent {
  var text: String
  var tooltip: [String] = []
  var percentage: Int = 0
  /// For styling, such as `running`.
  var mood: String
}

/// The bars, and how each is kept from reading users' text as markup.
enum BarStyle: String, CaseIterable {
  case plain
  case waybar
  case i3bar
  case i3blocks
  case polybar
  case tmux

  func line(_ content: BarContent, name: String) -> String {
    // An empty line would hide the module, and i3blocks cuts a long one in the middle of a character.
    var text = content.text.shortened(to: 200).sanitized
    while text.utf8.count > 800 { text.unicodeScalars.removeLast() }
    if text.trimmed.isEmpty { text = "–" }
    switch self {
    case .plain, .i3blocks: return text
    case .polybar:
      // Polybar has no escape for its tags, but a zero-width space breaks one.
      var previous: Unicode.Scalar?
      return text.escaping { exchange(&previous, with: $0) == "%" && $0 == "{" ? "\u{200B}{" : nil }
    case .tmux: return text.escaping { $0 == "#" ? "##" : nil }
    case .waybar:
      let tooltip = content.tooltip.map(\.sanitized.escapingMarkup).joined(separator: "\n")
      let module: JSON = [
        "text": text.escapingMarkup.json, "tooltip": tooltip.json,
        "percentage": min(content.percentage, 100).json,
        "class": content.mood.json,
        "alt": content.mood.json,
      ]
      return module.description
    case .i3bar:
      let block: JSON = [
        "name": "vigil", "instance": name.json, "full_text": text.json, "markup": "none",
      ]
      return JSON.array([
        block.with(
          "color", ["reached": "#6FCF97", "offline": "#888888", "overdue": "#EB8F6B"][content.mood])
      ]).description
    }
  }
}
