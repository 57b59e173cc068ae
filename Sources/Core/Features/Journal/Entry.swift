/// A journal entry. It changes only through ``alter(_:at:)``.
public struct Entry: Sendable, Identifiable, Equatable {
  /// What can be altered about an entry.
  @nonexhaustive
  public enum Change: Sendable {
    case text(String)
    /// Its time, with the seconds east of UTC where it was written.
    case at(Instant, offset: Int)
    case tags([String])
  }

  /// Its UUID.
  public package(set) var id: String
  /// Its number, for people to type. It is zero until the entry is added to a state.
  public package(set) var number: Int = 0
  /// What was written.
  public private(set) var text: String
  /// The time that it is filed under.
  public private(set) var at: Instant
  /// Seconds east of UTC where it was written.
  public private(set) var offset: Int = 0
  /// The names of its tags.
  public internal(set) var tags: [String] = []
  /// When it last really changed.
  public internal(set) var altered: Instant?

  /// Makes an entry. The id is a UUID; the text is trimmed, and empty text is refused.
  public init(id: String, text: String, at: Instant, offset: Int = 0) throws {
    self.init(uncheckedID: id.lowercased(), text: try text.asText(), at: at)
    self.offset = offset
    try validate()
  }

  private init(uncheckedID id: String, text: String, at: Instant) {
    self.id = id
    self.text = text
    self.at = at
  }

  /// The entry after `changes`, stamped as altered at `time` if anything really changed.
  public func alter(_ changes: Change..., at time: Instant? = nil) throws -> Entry {
    try applying(changes).stamped(against: self, at: time)
  }

  /// Compares every field, and text by its bytes.
  public static func == (left: Entry, right: Entry) -> Bool {
    left.hasSameJSON(as: right)
  }

  /// What clocks showed where and when it was written.
  package var local: LocalTime { LocalTime(at, offset: offset) }

  /// The entry after `changes`, not stamped as altered.
  package func applying(_ changes: [Change]) throws -> Entry {
    var entry = self
    for change in changes {
      switch change {
      case .text(let text):
        entry.text = try text.asText()
      case .at(let instant, let offset):
        entry.at = instant
        entry.offset = offset
      case .tags(let tags):
        entry.tags = try Tag.names(tags)
      }
    }
    try entry.validate()
    return entry
  }

  /// The `@tags` in a text. A dot is a part of one only where a name follows, as in `@work.acme`.
  package static func tags(in text: String) -> [String] {
    // A name's limit counts scalars, and one character can be several.
    let characterLimit = Limit.name / 4
    return text.words.compactMap { word in
      let name = word.after("@")?.prefix { $0.isLetter || $0.isNumber || "-_/.".contains($0) }
      let levels = name?.prefix(characterLimit)
        .split(separator: ".", omittingEmptySubsequences: false)
      return levels?.prefix { !$0.isEmpty }.joined(separator: ".").nonEmpty
    }
  }
}

extension Entry: TaggedText, Fielded {
  package static let kind: String = "entries"
  package static let nature = Nature.userData(
    sync: .byField(
      SyncFields(
        texts: ["text"], groups: ["at": ["at", "offset"]], lists: ["tags"],
        keptWhenDeleted: ["tags"])))
  package static let noun: String = "journal entry"
  package static let pluralNoun: String = "journal entries"
  package static let blank: Entry = Entry(uncheckedID: "", text: "", at: Instant(seconds: 0))
  package static let fields: [Field<Entry>] = [
    Field("id", \.id, required: true),
    Field("number", \.number),
    Field("text", \.text, required: true),
    Field("at", \.at, required: true),
    Field("tags", \.tags),
    Field("offset", \.offset, sparse: true),
    Field("altered", \.altered, sparse: true),
  ]

  package static let byNumber: Index<Entry> = Index { $0.number }
  static let byTime: Index<Entry> = Index { $0.at.seconds }
  package static let indexes: [Index<Entry>] = [byNumber, byTime]

  package var key: String { id }
  package var fingerprint: String { "\(minute) \(tags.sorted().json) \(text)" }
  /// Some journals keep no more of the time than this.
  private var minute: Int { at.seconds / Length.minute }

  package static func lookalikes(of entries: [Entry], in stored: Records<Entry>) -> [Entry] {
    Set(entries.map(\.minute)).flatMap { minute in
      let nearby = ((minute - 1) * Length.minute)...((minute + 1) * Length.minute)
      return stored.ordered(by: byTime, in: nearby).filter { $0.minute == minute }
    }
  }

  package var version: RecordVersion { RecordVersion(identities: [id], changed: altered) }

  package static func complete(_ record: inout Completion) {
    if record.lacks("at") {
      record.guessTimeOfImport(for: "at")
      record.supply("offset", record.stamp.offset)
    } else if let offset = record.moment(in: "at")?.offset {
      // An export has its times in UTC, and leaves out an offset that really is zero.
      record.supply("offset", offset)
    }
  }

  package func validate() throws {
    try validateIdentity()
    try validateTextAndTags()
    guard Zone.offsets.contains(offset) else {
      throw Refusal.invalid("offset: \(offset) is out of range.")
    }
  }

  package static func merge(
    _ entries: [Entry], in transaction: inout Transaction, _ merge: inout Merge
  ) throws {
    let incoming = merge.source.rereading(entries, asIn: transaction.state)
    try transaction.mergeTagged(incoming, report: &merge.report)
  }

  mutating func keepUnalterableFields(of stored: Entry) {
    number = stored.number
  }
}

extension Entry: ClockTimed {
  package var offsets: UTCOffsets { UTCOffsets(start: offset, end: offset) }

  package func reread(at offsets: UTCOffsets) -> [Entry] {
    var moved = self
    moved.offset = offsets.start
    moved.at = at + (offset - moved.offset)
    return [moved]
  }

  package func formerID(_ row: ZonelessRow) -> String {
    Identifier.derived(from: "\(row.earlierTwins &+ 1) \(at) \(row.formerText ?? text)")
  }

  package func neighbours(in stored: Records<Entry>) -> [Entry] {
    Array(stored.ordered(by: Self.byTime, in: at.minuteAround))
  }
}

extension State {
  /// Every journal entry, by id.
  public var entries: Records<Entry> { records(Entry.self) }
}

extension State.Subject {
  /// A journal entry. Tags that it names are created.
  public static func entry(_ entry: Entry) -> Self {
    .tagged(entry)
  }
}
