/// What can be done with tags.
enum TagAction: ClientAction {
  case add(Tag)
  /// If the new name is a tag already, the two become one.
  case rename(Tag, to: Tag)
  case remove(Tag)
  case replace(with: [String])

  var isUndoable: Bool { true }

  func reduce(in transaction: inout Transaction) throws -> ActionResult {
    switch self {
    case .add(let tag):
      transaction.put(tag)
      transaction.raise(.tagAdd, id: tag.name)
      return ActionResult(tag)

    case .rename(let old, let new):
      try transaction.renameTag(old, to: new)
      transaction.raise(.tagRename, id: new.name)
      return ActionResult(new)

    case .remove(let tag):
      try transaction.removeTag(tag)
      transaction.raise(.tagRemove, id: tag.name)
      return ActionResult(tag)

    case .replace(let names):
      try transaction.replaceTags(with: names)
      transaction.raise(.tagReplace)
      return ActionResult(transaction.state.json(of: Tag.self))
    }
  }
}

extension Transaction {
  /// Gives a tag's new name, or `nil` if the tag is to go.
  private typealias Renaming = (_ name: String) -> String?

  /// Adds those of the tags that are not there yet.
  mutating func createTags(_ names: [String]) throws {
    for name in names where state.tags[name] == nil {
      put(try Tag(name))
    }
  }

  mutating func removeTag(_ tag: Tag) throws {
    _ = try state.tag(named: tag.name)
    try retag { name in name.isSame(as: tag.name) ? nil : name }
  }

  mutating func replaceTags(with names: [String]) throws {
    let kept = Set(names.map { ExactText($0) })
    try retag { name in kept.contains(ExactText(name)) ? name : nil }
    try createTags(names)
  }

  fileprivate mutating func renameTag(_ old: Tag, to new: Tag) throws {
    _ = try state.tag(named: old.name)
    try retag { name in name.isSame(as: old.name) ? new.name : name }
  }

  /// Renames or removes tags, both in the list of tags and on every record.
  private mutating func retag(_ renaming: Renaming) throws {
    for type in Catalog.taggedTypes {
      try retag(type, renaming)
    }
    let newNames = state.tags.compactMap { tag in renaming(tag.name) }
    for tag in state.tags where Self.isAffected(tag.name, by: renaming) {
      remove(tag)
    }
    try createTags(newNames)
  }

  private mutating func retag<Kind: Tagged>(_: Kind.Type, _ renaming: Renaming) throws {
    for old in state.records(Kind.self) {
      guard old.tags.contains(where: { Self.isAffected($0, by: renaming) }) else { continue }
      var record = old
      record.tags = try Tag.names(old.tags.compactMap(renaming))
      put(record.stamped(against: old, at: alterationTime))
    }
  }

  private static func isAffected(_ name: String, by renaming: Renaming) -> Bool {
    guard let newName = renaming(name) else { return true }
    return !newName.isSame(as: name)
  }
}
