/// A label on to-dos and journal entries.
public struct Tag: Sendable, Equatable {
  /// Its name, which is its key in the state.
  public private(set) var name: String

  /// Makes a tag. The name is trimmed, and an empty one is refused.
  public init(_ name: String) throws { self.name = try name.asName() }

  private init(unchecked name: String) { self.name = name }

  /// Checked names in their order, each once.
  package static func names(_ names: [String]) throws -> [String] {
    guard names.count > 1 else { return try names.map { try $0.asName() } }
    var seen: Set<ExactText> = []
    return try names.map { try $0.asName() }.filter { seen.insert(ExactText($0)).inserted }
  }
}

extension Tag: Record, Fielded {
  package static let kind: String = "tags"
  package static let blank: Tag = Tag(unchecked: "")
  package static let fields: [Field<Tag>] = [Field("name", \.name)]

  package var key: String { name }

  package func validate() throws {
    guard try name.asName().isSame(as: name) else {
      throw Refusal.invalid("A tag's name has no space at either end.")
    }
  }

  package static func merge(_ tags: [Tag], into state: inout State, report: inout MergeReport) {
    for tag in tags { state.put(tag) }
  }
}

/// A record that carries tags and a user's text. Renaming or removing a tag reaches every kind that conforms.
protocol Tagged: Numbered {
  var text: String { get }
  var tags: [String] { get set }
  var altered: Instant? { get set }
}

extension Tagged {
  func validateText() throws {
    try validateIdentity()
    _ = try Refusal.naming("text") { try text.asText() }
    guard try Tag.names(tags) == tags else {
      throw Refusal.invalid("tags: A name is repeated, or has space around it.")
    }
  }

  func has(_ tag: String) -> Bool { tags.contains { $0.isSame(as: tag) } }

  /// The record stamped as altered at `time`, if it differs from `old`.
  func stamped(against old: Self, at time: Instant?) -> Self {
    var record = self
    record.altered = old.altered
    guard record.json != old.json else { return old }
    record.altered = time ?? altered
    return record
  }

  fileprivate static func retag(_ state: inout State, _ new: (String) -> String?) throws {
    for old in state.records(Self.self)
    where old.tags.contains(where: { new($0)?.isSame(as: $0) != true }) {
      var record = old
      record.tags = try Tag.names(old.tags.compactMap(new))
      state.put(record.stamped(against: old, at: state.time))
    }
  }

  fileprivate static func tags(in state: State) -> [String] {
    state.records(Self.self).flatMap(\.tags)
  }

  fileprivate static func tags(in edits: [Edit]) -> [String] {
    edits.changes(of: Self.self).flatMap { $0.after?.tags ?? [] }
  }
}

extension State {
  /// Every tag, by name.
  public var tags: Records<Tag> { records(Tag.self) }

  private static let taggedTypes: [any Tagged.Type] = Catalog.types.compactMap {
    $0 as? any Tagged.Type
  }

  /// The time of the change in hand. A library caller need not give one.
  var time: Instant? { now.seconds == 0 ? nil : now }

  mutating func createTags(_ names: [String]) throws {
    for name in names where tags[name] == nil { put(try Tag(name)) }
  }

  /// Gives each tag its new name, or removes it, in the tags and in every record.
  mutating func retag(_ new: (String) -> String?) throws {
    for type in Self.taggedTypes { try type.retag(&self, new) }
    let names = tags.compactMap { new($0.name) }
    for tag in tags where new(tag.name)?.isSame(as: tag.name) != true { remove(tag) }
    try createTags(names)
  }

  func tag(_ name: String) throws -> Tag {
    try tags[name]
      ?! Refusal(
        .notFound,
        "There is no tag \(name.quoted).\(tags.prefix(1000).map(\.name).suggestion(for: name))")
  }

  /// How often each tag is used, for each kind of record.
  var tagCounts: [(kind: String, counts: [ExactText: Int])] {
    Self.taggedTypes.map {
      ($0.kind, Dictionary($0.tags(in: self).map { (ExactText($0), 1) }, uniquingKeysWith: +))
    }
  }

  /// A hook's answer can join an older step, so undo may remove a tag that is still in use.
  mutating func mendTags() throws {
    let lostTag = outcome.edits.changes(of: Tag.self).contains { $0.after == nil }
    for type in Self.taggedTypes {
      try createTags(lostTag ? type.tags(in: self) : type.tags(in: outcome.edits))
    }
  }
}

extension State.Subject {
  /// A tag. Removing it takes it off every record.
  public static func tag(_ tag: Tag) -> Self {
    Self {
      $0.put(tag)
    } update: {
      $0.put(try $0.tag(tag.name))
    } remove: { state in
      _ = try state.tag(tag.name)
      try state.retag { $0.isSame(as: tag.name) ? nil : $0 }
    }
  }

  /// `keep` copies what can never be altered from the stored record to its update.
  static func tagged<Kind: Tagged>(
    _ record: Kind, keep: @escaping @Sendable (Kind, inout Kind) -> Void = { _, _ in }
  )
    -> Self
  {
    Self { state in
      try state.insert(record)
      try state.createTags(record.tags)
    } update: { state in
      let old = try state.find(Kind.self, record.id)
      var new = record
      new.number = old.number
      keep(old, &new)
      state.put(new.stamped(against: old, at: state.time))
      try state.createTags(new.tags)
    } remove: { state in
      state.remove(try state.find(Kind.self, record.id))
    }
  }
}

extension State.Replacement {
  /// Makes these the only tags. The others are taken off every record.
  public static func tags(_ tags: [Tag]) -> Self {
    Self { state in
      let kept = Set(tags.map { ExactText($0.name) })
      try state.retag { kept.contains(ExactText($0)) ? $0 : nil }
      try state.createTags(tags.map(\.name))
    }
  }
}
