/// A label on to-dos, journal entries and tracked time. Dots nest it, as in `work.acme`.
public struct Tag: Sendable, Equatable {
  /// Its name, which is its key in the state.
  public private(set) var name: String

  /// Makes a tag. The name is trimmed, and an empty one is refused.
  public init(_ name: String) throws {
    self.name = try name.asName()
  }

  private init(unchecked name: String) {
    self.name = name
  }

  /// Checked names in their order, each once.
  package static func names(_ written: [String]) throws -> [String] {
    let names = try written.map { try $0.asName() }
    var seen: Set<ExactText> = []
    return names.filter { name in seen.insert(ExactText(name)).inserted }
  }

  /// Refuses a record's tags unless ``names(_:)`` would leave them as they are.
  static func validate(_ names: [String]) throws {
    guard try self.names(names) == names else {
      throw Refusal.invalid("tags: A name is repeated, or has space around it.")
    }
  }

  /// A name that stood in a sentence, without the comma or the bracket that came after it there.
  package static func withoutPunctuation(_ word: String) -> String {
    guard let last = word.last, !last.isLetter, !last.isNumber else { return word }
    let openers: [Character: Character] = [")": "(", "]": "[", "}": "{"]
    let opened = Set(word.filter(openers.values.contains))
    var name = word[...]
    while let last = name.last {
      // A bracket that was opened inside the name belongs to it.
      let closesNothing = openers[last].map { !opened.contains($0) } ?? false
      guard closesNothing || ".,;:!?…\"'”’»。、，".contains(last) else { break }
      name.removeLast()
    }
    return String(name)
  }
}

extension Tag: Record, Fielded {
  package static let kind: String = "tags"
  package static let nature = Nature.userData(sync: .byField(SyncFields(texts: [])))
  package static let blank: Tag = Tag(unchecked: "")
  package static let fields: [Field<Tag>] = [Field("name", \.name)]
  static let byPath = Index<Tag> { tag in TagPath(tag.name).rank }
  package static let indexes = [byPath]

  package var key: String { name }

  package func validate() throws {
    guard try name.asName().isSame(as: name) else {
      throw Refusal.invalid("A tag's name has no space at either end.")
    }
  }

  /// A tag that is on no record is only a name.
  package static func hasContent(in state: State) -> Bool {
    false
  }

  package static func merge(
    _ tags: [Tag], in transaction: inout Transaction, _ merge: inout Merge
  ) {
    for tag in tags {
      transaction.put(tag)
    }
  }
}

extension State {
  /// Every tag, by name.
  public var tags: Records<Tag> { records(Tag.self) }

  func tag(named name: String) throws -> Tag {
    guard let tag = tags[spelling(ofTag: name)] else { throw unknownTag(name) }
    return tag
  }

  func unknownTag(_ name: String) -> Refusal {
    // Comparing spellings is slow, so a huge list is not searched to its end.
    let candidateLimit = 1000
    let suggestion = tags.prefix(candidateLimit).map(\.name).suggestion(for: name)
    return Refusal(.notFound, "There is no tag \(name.quoted).\(suggestion)")
  }
}

extension State.Subject {
  /// A tag. Removing it takes it off every record.
  public static func tag(_ tag: Tag) -> Self {
    Self(
      add: { transaction in transaction.put(tag) },
      // A tag is only its name, so an update can only check that it is there.
      update: { transaction in _ = try transaction.state.tag(named: tag.name) },
      remove: { transaction in try transaction.removeEverywhere(tag) })
  }
}

extension State.Replacement {
  /// Makes these the only tags. The others are taken off every record.
  public static func tags(_ tags: [Tag]) -> Self {
    Self { transaction in try transaction.replaceTags(with: tags.map(\.name)) }
  }
}

extension [String] {
  /// Tags' names as they are typed, as in `+home +shop`.
  package var asTagWords: String { map { name in "+" + name }.joined(separator: " ") }
}
