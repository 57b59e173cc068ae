/// A to-do. It changes only through ``alter(_:at:)``.
public struct Item: Sendable, Identifiable, Equatable {
  /// What can be altered about a to-do. Its id and creation date cannot.
  @nonexhaustive
  public enum Change: Sendable {
    case text(String)
    case completed(Bool)
    /// A day with no time, or no due date.
    case due(Day?)
    /// A time, and the calendar day that it falls on for the user.
    case dueAt(Instant, on: Day)
    case tags([String])
    /// One capital letter, or none.
    case priority(String?)
  }

  /// Its UUID.
  public private(set) var id: String
  /// Its number, for people to type. It is zero until the to-do is added to a state.
  public internal(set) var number: Int = 0
  /// What is to be done.
  public private(set) var text: String
  /// Whether it is done.
  public private(set) var completed: Bool = false
  /// The day on which it is due.
  public private(set) var due: Day?
  /// The time at which it is due, if one was given.
  public private(set) var dueAt: Instant?
  /// The names of its tags.
  public internal(set) var tags: [String] = []
  /// When it was made.
  public private(set) var created: Instant
  /// When it last really changed.
  public package(set) var altered: Instant?
  /// Its priority, one capital letter.
  public private(set) var priority: String?

  package private(set) var completedAt: Instant?
  /// Notes that another app had on it.
  package var annotations: [String] = []
  /// Which of its tags were contexts in todo.txt.
  package var contexts: [String] = []
  /// Another app's fields that Vigil has no use for, kept so that an export gives them back.
  package var extras: JSON = .null

  /// Makes an open to-do. The id is a UUID; the text is trimmed, and empty text is refused.
  public init(id: String, text: String, created: Instant) throws {
    self.init(uncheckedID: id.lowercased(), text: try text.asText(), created: created)
    try validateIdentity()
  }

  private init(uncheckedID id: String, text: String, created: Instant) {
    self.id = id
    self.text = text
    self.created = created
  }

  /// The to-do after `changes`, stamped as altered at `time` if anything really changed.
  public func alter(_ changes: Change..., at time: Instant? = nil) throws -> Item {
    try applying(changes, at: time).stamped(against: self, at: time)
  }

  /// Compares every field, and text by its bytes.
  public static func == (left: Item, right: Item) -> Bool {
    left.json == right.json
  }

  /// The to-do after `changes`, not stamped as altered. If they complete it, that was at `time`.
  package func applying(_ changes: [Change], at time: Instant?) throws -> Item {
    var item = self
    for change in changes {
      switch change {
      case .text(let text):
        item.text = try text.asText()
      case .completed(let completed):
        if completed != item.completed { item.completedAt = completed ? time : nil }
        item.completed = completed
      case .due(let day):
        item.due = day
        item.dueAt = nil
      case .dueAt(let instant, let day):
        item.due = day
        item.dueAt = instant
      case .tags(let tags):
        item.tags = try Tag.names(tags)
      case .priority(let priority):
        item.priority = try priority.map(Self.checked(priority:))
      }
    }
    return item
  }

  /// A to-do with only a day is overdue once that day has ended.
  package func isOverdue(_ wording: Wording) -> Bool {
    guard !completed else { return false }
    if let dueAt { return dueAt < wording.now }
    if let due { return due < wording.today }
    return false
  }

  /// As in "tomorrow" or "today 17:00".
  package func dueText(_ wording: Wording) -> String? {
    if let dueAt { return wording.time(dueAt) }
    return due.map(wording.day)
  }

  /// Whether a text can be a priority, which is one ASCII letter in either case.
  package static func isPriority(_ text: String) -> Bool {
    text.utf8.count == 1 && text.utf8.allSatisfy(\.isLetter)
  }

  private static func checked(priority: String) throws -> String {
    guard isPriority(priority) else {
      throw priority.json.isNot("a priority from A to Z")
    }
    return priority.uppercased()
  }
}

extension Item: Tagged, Fielded {
  package static let kind: String = "todos"
  package static let nature: Nature = .userData
  static let noun: String = "to-do"
  package static let blank: Item = Item(uncheckedID: "", text: "", created: Instant(seconds: 0))
  package static let fields: [Field<Item>] = [
    Field("id", \.id, required: true),
    Field("number", \.number),
    Field("text", \.text, required: true),
    Field("completed", \.completed),
    Field("due", \.due),
    Field("dueAt", \.dueAt),
    Field("tags", \.tags),
    Field("created", \.created, required: true),
    Field("altered", \.altered),
    Field("completedAt", \.completedAt, sparse: true),
    Field("priority", \.priority, sparse: true),
    Field("annotations", \.annotations, sparse: true),
    Field("contexts", \.contexts, sparse: true),
    Field("extras", \.extras, sparse: true),
  ]
  package static let linkedFields: [[String]] = [["due", "dueAt"], ["completed", "completedAt"]]

  static let byNumber: Index<Item> = Index { $0.number }
  static let openByUrgency: Index<Item> = Index { item in
    item.completed ? nil : Urgency.rank(of: item)
  }
  static let completedByTime: Index<Item> = Index { item in
    item.completed ? (item.completedAt ?? item.created).seconds : nil
  }
  package static let indexes: [Index<Item>] = [byNumber, openByUrgency, completedByTime]

  package var key: String { id }

  /// A priority is how one to-do stands for now, but other tags or notes make it another to-do.
  var fingerprint: String {
    let dueMinute = dueAt.map { $0.seconds / Length.minute }
    let parts: JSON = [
      completed.json, due.json, dueMinute.json, text.json, tags.sorted().json, annotations.json,
    ]
    return parts.description
  }

  package var version: RecordVersion { RecordVersion(identities: [id], changed: altered) }

  package static func complete(_ record: inout Completion) {
    record.guessTimeOfImport(for: "created")
  }

  package func validate() throws {
    try validateIdentity()
    try validateTextAndTags()
    if let priority { _ = try Self.checked(priority: priority) }
    if dueAt != nil, due == nil { throw Refusal.invalid("dueAt needs its day in due.") }
    guard extras.isNull || extrasAreTexts else {
      throw extras.isNot("extras as an object of texts")
    }
  }

  private var extrasAreTexts: Bool {
    guard let members = extras.object else { return false }
    return members.values.allSatisfy { $0.string != nil }
  }

  package static func merge(
    _ items: [Item], in transaction: inout Transaction, _ merge: inout Merge
  ) throws {
    let stored = transaction.state.todos
    let distinct = items.map { item in item.toldApart(from: stored[item.id]) }
    try transaction.mergeTagged(distinct, report: &merge.report)
  }

  /// A line of todo.txt gets its id from its text and dates, so lines in two files that differ only
  /// in their tags get the same. If neither has been altered they are two, and this gets another id.
  private func toldApart(from namesake: Item?) -> Item {
    guard let namesake, Identifier.isDerived(id), altered == nil, namesake.altered == nil,
      tags.sorted() != namesake.tags.sorted()
    else { return self }
    var item = self
    item.id = Identifier.derived(from: "\(id) \(tags.sorted().json)")
    return item
  }

  mutating func keepUnalterableFields(of stored: Item) {
    number = stored.number
    created = stored.created
  }
}

extension State {
  /// Every to-do, by id.
  public var todos: Records<Item> { records(Item.self) }
}

extension State.Subject {
  /// A to-do. Tags that it names are created.
  public static func item(_ item: Item) -> Self {
    .tagged(item)
  }
}
