import Core

/// The bars, and how each is kept from reading users' text as markup.
enum BarStyle: String, CaseIterable {
  case plain
  case waybar
  case i3bar
  case i3blocks
  case polybar
  case tmux

  private static let characterLimit: Int = 200
  /// i3blocks would cut a longer line in the middle of a character.
  private static let byteLimit: Int = 800
  private static let fullPercentage: Int = 100
  private static let zeroWidthSpace: Unicode.Scalar = "\u{200B}"

  /// Whether the bar tells of clicks on standard input.
  var sendsClicks: Bool { self == .i3bar || self == .i3blocks }

  func line(for content: BarContent, topicName: String) -> String {
    let text = Self.presentable(content.text)
    switch self {
    case .plain, .i3blocks: return text
    case .polybar: return Self.breakingPolybarTags(in: text)
    case .tmux: return text.escaping { scalar in scalar == "#" ? "##" : nil }
    case .waybar: return Self.waybarModule(text, content).description
    case .i3bar: return Self.i3barBlocks(text, mood: content.mood, instance: topicName).description
    }
  }

  private static func presentable(_ original: String) -> String {
    var text = original.shortened(to: characterLimit).sanitized
    while text.utf8.count > byteLimit {
      text.unicodeScalars.removeLast()
    }
    // An empty line would hide the module.
    return text.trimmed.isEmpty ? "–" : text
  }

  /// Polybar has no escape for its tags, which begin with `%{`, but a zero-width space breaks one.
  private static func breakingPolybarTags(in text: String) -> String {
    var result = String.UnicodeScalarView()
    for scalar in text.unicodeScalars {
      if scalar == "{", result.last == "%" { result.append(zeroWidthSpace) }
      result.append(scalar)
    }
    return String(result)
  }

  private static func waybarModule(_ text: String, _ content: BarContent) -> JSON {
    let tooltip = content.tooltip.map(\.sanitized.escapingMarkup).joined(separator: "\n")
    return [
      "text": text.escapingMarkup.json,
      "tooltip": tooltip.json,
      "percentage": min(content.percentage, fullPercentage).json,
      "class": content.mood.rawValue.json,
      "alt": content.mood.rawValue.json,
    ]
  }

  private static func i3barBlocks(_ text: String, mood: Mood, instance: String) -> JSON {
    let block: JSON = [
      "name": "vigil",
      "instance": instance.json,
      "full_text": text.json,
      "markup": "none",
    ]
    return .array([block.with("color", colour(for: mood)?.json)])
  }

  private static func colour(for mood: Mood) -> String? {
    switch mood {
    case .reached, .shortBreak, .longBreak: "#6FCF97"
    case .offline: "#888888"
    case .overdue: "#EB8F6B"
    default: nil
    }
  }
}
