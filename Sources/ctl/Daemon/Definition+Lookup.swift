import Core

extension Definition {
  /// The action with this name or alias, if this release has one that a client may send.
  static func named(_ name: String) -> Definition? {
    Catalog.actions.first { action in action.name == name || action.aliases.contains(name) }
  }
}
