/// What can be done with tags.
enum TagAction: ClientAction {
  case add(Tag)
  /// If the new name is a tag already, the two become one.
  case rename(Tag, to: Tag)
  case remove(Tag)
  case replace(with: [String])

  var isUndoable: Bool { true }

  var mayBeLarge: Bool {
    if case .add = self { false } else { true }
  }

  func reduce(in transaction: inout Transaction) throws -> ActionResult {
    switch self {
    case .add(let tag):
      transaction.put(tag)
      transaction.raise(.tagAdd, id: tag.name)
      return ActionResult(tag)

    case .rename(let old, let new):
      try transaction.rename(old, to: new)
      transaction.raise(.tagRename, id: new.name)
      return ActionResult(new)

    case .remove(let tag):
      let removed = try transaction.removeEverywhere(tag)
      transaction.raise(.tagRemove, id: removed.name)
      return ActionResult(removed)

    case .replace(let names):
      try transaction.replaceTags(with: names)
      transaction.raise(.tagReplace)
      return ActionResult(transaction.state.json(of: Tag.self))
    }
  }
}

extension Transaction {
  /// Adds those of the tags that are not there yet.
  mutating func createTags(_ names: [String]) throws {
    for name in names where state.tags[name] == nil {
      put(try Tag(name))
    }
  }
}
