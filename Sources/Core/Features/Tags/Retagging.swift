// Renaming and removing tags, in the list of tags and on every record.

extension Transaction {
  /// If the new name is a tag already, the two become one.
  mutating func rename(_ old: Tag, to new: Tag) throws {
    _ = try state.tag(named: old.name)
    guard !old.name.isSame(as: new.name) else { return }
    remove(old)
    put(new)
    try retag(where: { $0.isSame(as: old.name) }, to: new.name)
  }

  mutating func removeEverywhere(_ tag: Tag) throws {
    remove(try state.tag(named: tag.name))
    try retag(where: { $0.isSame(as: tag.name) }, to: nil)
  }

  /// Makes these the only tags.
  mutating func replaceTags(with names: [String]) throws {
    let kept = Set(names.map { ExactText($0) })
    for tag in state.tags where !kept.contains(ExactText(tag.name)) {
      remove(tag)
    }
    try createTags(names)
    try retag(where: { !kept.contains(ExactText($0)) }, to: nil)
  }

  /// Replaces each tag that `isOld` picks, or takes it off if `new` is `nil`.
  private mutating func retag(where isOld: (String) -> Bool, to new: String?) throws {
    for type in Catalog.taggedTypes {
      try retag(type, where: isOld, to: new)
    }
  }

  private mutating func retag<Kind: Tagged>(
    _: Kind.Type, where isOld: (String) -> Bool, to new: String?
  ) throws {
    for var record in state.records(Kind.self) where record.tags.contains(where: isOld) {
      record.tags = try Tag.names(record.tags.compactMap { name in isOld(name) ? new : name })
      record.altered = alterationTime ?? record.altered
      put(record)
    }
  }
}
