/// A record that carries tags.
///
/// Every tag that it names is in the state. Renaming or removing a tag reaches each kind that
/// conforms, with nothing more to declare.
protocol Tagged: Record {
  var tags: [String] { get set }

  /// Notes when it last really changed, if its kind keeps that.
  mutating func markAsAltered(at time: Instant)
}

/// A user's text with tags, such as a to-do.
protocol TaggedText: Tagged, Numbered {
  var text: String { get }
  /// What a search looks through.
  var searchedText: String { get }
  /// When it last really changed.
  var altered: Instant? { get set }

  /// Copies what an update can never change from the record that is stored.
  mutating func keepUnalterableFields(of stored: Self)
}

extension Catalog {
  static let taggedTypes = vigil.types.compactMap { $0 as? any Tagged.Type }
}

extension Tagged {
  package var listLength: Int { tags.count }

  static func tags(of row: (any Row)?) -> [String] {
    row?.record(as: Self.self)?.tags ?? []
  }

  /// Every use of a tag on a record of this kind, with repeats.
  static func tagsInUse(in state: State) -> [String] {
    state.records(Self.self).flatMap(\.tags)
  }

  /// The tags on the records of this kind that `edits` wrote.
  static func tagsWritten(by edits: [Edit]) -> [String] {
    edits.changes(of: Self.self).flatMap { change in change.after?.tags ?? [] }
  }
}

extension TaggedText {
  package var label: String { text.quoted }
  var searchedText: String { text }

  mutating func markAsAltered(at time: Instant) {
    altered = time
  }

  func validateTextAndTags() throws {
    _ = try Refusal.naming("text") { try text.asText() }
    try Tag.validate(tags)
  }

  /// This record stamped as altered at `time`, or `old` if nothing else differs from that.
  func stamped(against old: Self, at time: Instant?) -> Self {
    var record = self
    record.altered = old.altered
    guard !record.hasSameJSON(as: old) else { return old }
    record.altered = time ?? altered
    return record
  }
}

extension Transaction {
  /// Adds a record and the tags that it names. It returns the record with its number.
  @discardableResult
  mutating func addTagged<Kind: Tagged & Numbered>(_ record: Kind) throws -> Kind {
    let added = try insert(record)
    try createTags(added.tags)
    return added
  }

  /// Replaces the record that has the same id, and returns it as it is then stored.
  @discardableResult
  mutating func updateTagged<Kind: TaggedText>(_ record: Kind) throws -> Kind {
    let stored = try state.find(Kind.self, RecordReference(record.id))
    var updated = record
    updated.keepUnalterableFields(of: stored)
    updated = updated.stamped(against: stored, at: alterationTime)
    put(updated)
    try createTags(updated.tags)
    return updated
  }

  /// Merges like any numbered records, and creates the tags that the new ones name.
  mutating func mergeTagged<Kind: TaggedText>(
    _ records: [Kind], report: inout MergeReport, otherMatch: (Kind) -> Kind? = { _ in nil }
  ) throws {
    try mergeNumbered(records, report: &report, otherMatch: otherMatch) { transaction, added, _ in
      try transaction.createTags(added.tags)
    }
  }
}

extension State.Subject {
  static func tagged<Kind: TaggedText>(_ record: Kind) -> Self {
    Self(
      add: { transaction in try transaction.addTagged(record) },
      update: { transaction in try transaction.updateTagged(record) },
      remove: { transaction in
        transaction.remove(try transaction.state.find(Kind.self, RecordReference(record.id)))
      })
  }
}

extension State {
  /// The names of the tags that any record has.
  var tagNamesInUse: Set<ExactText> {
    let names = Catalog.taggedTypes.flatMap { $0.tagsInUse(in: self) }
    return Set(names.map { ExactText($0) })
  }
}
