import Core

extension Declaration {
  /// The `name=` that a shell offers before a value is typed.
  var completionPrefix: String { name + "=" }

  /// The whole `name=value` words that are worth offering, if any are.
  func values(in action: Definition) -> Values? {
    let namesTag = name == "tags" || (action.name.hasPrefix("tag.") && kind == .text)
    if namesTag { return .tags(prefix: completionPrefix) }
    if name == "timer" { return .timers(prefix: completionPrefix) }

    let words: [String] =
      switch kind {
      case .choice(let choices): choices
      case .flag: ["true", "false"]
      case .duration: Length.presets.map(\.key)
      default: []
      }
    return words.isEmpty ? nil : .words(words.map { completionPrefix + $0 })
  }
}
