/// The tags that to-dos, journal entries and tracked time share.
enum TagsFeature: StoreFeature {
  static let kinds: [any Record.Type] = [Tag.self]
  static var actions: [Definition] { [add, rename, remove, replace] }
  static var queries: [Query] { [TagsQuestion.query] }
  static let phrases: KeyValuePairs<String, String> = [
    "tag.add": "added a tag",
    "tag.rename": "renamed a tag",
    "tag.remove": "removed a tag",
    "tag.replace": "replaced the tags",
  ]

  static func repair(in transaction: inout Transaction) throws {
    for type in Catalog.taggedTypes {
      try transaction.createTags(type.tagsInUse(in: transaction.state))
    }
  }

  /// Brings back any tag that a record names but the state lacks.
  ///
  /// A hook's answer can join an older step, so undo may remove a tag that is still in use.
  static func didRevert(_ reversion: inout Reversion, in transaction: inout Transaction) throws {
    let restored = reversion.restored
    let lostTag = restored.changes(of: Tag.self).contains { change in change.after == nil }
    if lostTag { return try repair(in: &transaction) }
    for type in Catalog.taggedTypes {
      try transaction.createTags(type.tagsWritten(by: restored))
    }
  }

  private static let name: Parameter<String> = .name("name", help: "The tag's name.")
  private static let newName: Parameter<String> = .name("to", help: "Its new name.")

  private static let add: Definition = Definition(
    "tag.add", summary: "Adds a tag.", parameters: [name.required]
  ) { arguments in
    TagAction.add(try Tag(arguments.require(name)))
  } sentence: { reply, _ in
    "Added the tag \(try quotedName(in: reply))."
  }
  .ifUnchanged { reply, _ in "Nothing changed: there already is a tag \(try quotedName(in: reply))."
  }

  private static let rename: Definition = Definition(
    "tag.rename",
    summary: "Renames a tag and those nested in it on every record, or merges it into another.",
    parameters: [name.required, newName.required]
  ) { arguments in
    try TagAction.rename(Tag(arguments.require(name)), to: Tag(arguments.require(newName)))
  } sentence: { reply, _ in
    "The tag is now \(try quotedName(in: reply))."
  }

  private static let remove: Definition = Definition(
    "tag.remove", summary: "Removes a tag from every record.", parameters: [name.required]
  ) { arguments in
    TagAction.remove(try Tag(arguments.require(name)))
  } sentence: { reply, _ in
    "Removed the tag \(try quotedName(in: reply))."
  }

  private static let replace: Definition = Definition(
    "tag.replace", summary: "Makes these the only tags, and takes the others off every record.",
    parameters: [Parameter.tags.required]
  ) { arguments in
    TagAction.replace(with: try arguments.require(.tags))
  } sentence: { reply, _ in
    let count = reply["result"].object?.count ?? 0
    return "The store has \(count.counted("tag"))."
  }

  private static func quotedName(in reply: ActionReply) throws -> String {
    try Tag(json: reply["result"]).name.quoted
  }

  /// They are no part of the past, but whoever has deleted a tag's last record may think so.
  static func describePurge(in state: State, to report: inout PurgeReport) {
    let inUse = state.tagNamesInUse
    let unused = state.tags.count { !inUse.contains(ExactText($0.name)) }
    guard unused > 0 else { return }
    report.left.append(
      "\(unused.counted("unused tag")), which the store still lists. Remove any such, and purge again."
    )
    report.hints += [.query("tags", "lists the tags"), .action("tag.remove", "removes one")]
  }
}

extension Event.Name {
  static let tagAdd: Self = Self(rawValue: "tag.add")
  static let tagRename: Self = Self(rawValue: "tag.rename")
  static let tagRemove: Self = Self(rawValue: "tag.remove")
  static let tagReplace: Self = Self(rawValue: "tag.replace")
}

extension TagsFeature {
  static let events = [
    EventDefinition(
      .tagAdd, when: "`tag.add` creates a tag. A tag that its first use creates raises none",
      carrying: .init("id", "the tag's name")),
    EventDefinition(.tagRename, when: "a tag is renamed", carrying: .init("id", "the new name")),
    EventDefinition(.tagRemove, when: "a tag is removed", carrying: .init("id", "the tag's name")),
    EventDefinition(.tagReplace, when: "`tag.replace` changes the list of tags"),
  ]
}
