import Core

extension Declaration {
  /// The `name=` that a shell offers before a value is typed.
  var completionPrefix: String { name + "=" }

  /// Whole `name=value` words worth offering.
  var completions: [String] {
    let values: [String] =
      switch kind {
      case .choice(let choices): choices
      case .flag: ["true", "false"]
      case .duration: Length.presets.map(\.key)
      default: []
      }
    return values.map { completionPrefix + $0 }
  }
}
