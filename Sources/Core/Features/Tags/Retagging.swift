// Renaming and removing tags, in the list of tags and on every record.

extension Transaction {
  /// The tags that are nested in it move along. If a new name is a tag already, the two become one.
  mutating func rename(_ old: Tag, to new: Tag) throws {
    let oldPath = TagPath(old.name)
    let newPath = TagPath(new.name)
    let moving = state.tags.filter { tag in oldPath.contains(tag.name) }
    guard !moving.isEmpty else { throw state.unknownTag(old.name) }
    // When `work` becomes `work.old`, the tags that are in `work.old` already are in their place.
    let movesIntoItself = oldPath != newPath && oldPath.contains(new.name)

    var newNames: [ExactText: String] = [:]
    for tag in moving where !movesIntoItself || !newPath.contains(tag.name) {
      let name = oldPath.moving(tag.name, to: new.name)
      guard !name.isSame(as: tag.name) else { continue }
      newNames[ExactText(tag.name)] = name
      remove(tag)
    }
    try createTags(newNames.values.sorted())
    try retag { name in newNames[ExactText(name)] ?? name }
  }

  /// Returns the tag in its stored spelling. Those that are nested in it stay.
  @discardableResult
  mutating func removeEverywhere(_ tag: Tag) throws -> Tag {
    let stored = try state.tag(named: tag.name)
    remove(stored)
    try retag { name in name.isSame(as: stored.name) ? nil : name }
    return stored
  }

  /// Makes these the only tags.
  mutating func replaceTags(with names: [String]) throws {
    let kept = Set(names.map { ExactText($0) })
    for tag in state.tags where !kept.contains(ExactText(tag.name)) {
      remove(tag)
    }
    try createTags(names)
    try retag { name in kept.contains(ExactText(name)) ? name : nil }
  }

  /// Gives each tag on each record its new name, or takes it off if that is `nil`.
  private mutating func retag(to newName: (String) -> String?) throws {
    for type in Catalog.taggedTypes {
      try retag(type, to: newName)
    }
  }

  private mutating func retag<Kind: Tagged>(_: Kind.Type, to newName: (String) -> String?) throws {
    func changes(_ name: String) -> Bool {
      guard let new = newName(name) else { return true }
      return !new.isSame(as: name)
    }

    for var record in state.records(Kind.self) where record.tags.contains(where: changes) {
      record.tags = try Tag.names(record.tags.compactMap(newName))
      if let alterationTime { record.markAsAltered(at: alterationTime) }
      put(record)
    }
  }
}
