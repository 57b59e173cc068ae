extension Item: TaggedText, Fielded {
  package static let kind: String = "todos"
  package static let nature = Nature.userData(
    sync: .byField(
      SyncFields(
        texts: ["text", "annotations"],
        groups: [
          "due": ["due", "dueAt", "repeatDay", "repeatShift"],
          "done": ["completed", "completedAt"], "repeat": ["repeat", "repeatFrom"],
        ], lists: ["tags", "annotations", "after"],
        keptWhenDeleted: ["tags", "created", "priority", "wait", "after", "series", "next"])))
  package static let noun: String = "to-do"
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
    Field("wait", \.wait, sparse: true),
    Field("after", \.after, sparse: true),
    Field("repeat", \.recurrence, sparse: true),
    Field("repeatFrom", \.repeatFrom, sparse: true),
    Field("repeatDay", \.repeatDay, sparse: true),
    Field("repeatShift", \.repeatShift, sparse: true),
    Field("series", \.series, sparse: true),
    Field("next", \.next, sparse: true),
    Field("annotations", \.annotations, sparse: true),
    Field("contexts", \.contexts, sparse: true),
    Field("extras", \.extras, sparse: true),
  ]

  package static let byNumber: Index<Item> = Index { $0.number }
  static let openByUrgency: Index<Item> = Index { item in
    item.completed ? nil : Urgency.rank(of: item)
  }
  static let completedByTime: Index<Item> = Index { item in
    item.completed ? (item.completedAt ?? item.created).seconds : nil
  }
  static let openByWait: Index<Item> = Index { item in
    item.completed ? nil : item.wait?.number
  }
  static let openAfterOthers = Index<Item> { item in
    item.completed || item.after.isEmpty ? nil : item.number
  }
  package static let indexes: [Index<Item>] = [
    byNumber, openByUrgency, completedByTime, openByWait, openAfterOthers,
  ]

  package var key: String { id }

  package var listLength: Int { tags.count + annotations.count + after.count }

  var searchedText: String { ([text] + annotations).joined(separator: "\n") }

  /// A priority, a wait or a rule is how one to-do stands for now, but other tags or notes make it
  /// another to-do.
  package var fingerprint: String {
    let dueMinute = dueAt.map { $0.seconds / Length.minute }
    let parts: JSON = [
      completed.json, due.json, dueMinute.json, text.json, tags.sorted().json, annotations.json,
    ]
    return parts.description
  }

  package static func lookalikes(of items: [Item], in stored: Records<Item>) -> [Item] {
    let texts = Set(items.map { ExactText($0.text) })
    return stored.filter { texts.contains(ExactText($0.text)) }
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
    try validateLinks()
    try validateSeries()
    guard extras.isNull || extrasAreTexts else {
      throw extras.isNot("extras as an object of texts")
    }
  }

  private func validateLinks() throws {
    for case let id? in [series, next] + after where !Identifier.isWellFormed(id) {
      throw Refusal.invalid("\(id.quoted) is not a UUID in lower case.")
    }
  }

  private func validateSeries() throws {
    if let repeatDay, !(1...31).contains(repeatDay) {
      throw Refusal.invalid("repeatDay: \(repeatDay) is no day of a month.")
    }
    guard (0...Day.length).contains(repeatShift) else {
      throw Refusal.invalid("repeatShift: \(repeatShift) is out of range.")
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
    let distinct = items.map { item in item.toldApart(from: stored) }

    // A later export has a series at another date, and a series needs only one open to-do.
    var openBySeries: [ExactText: Item] = [:]
    if items.contains(where: { $0.recurrence != nil }) {
      for item in stored.ordered(by: openByUrgency) {
        if let series = item.seriesFingerprint { openBySeries[series] = item }
      }
    }
    try transaction.mergeTagged(distinct, report: &merge.report) { item in
      item.seriesFingerprint.flatMap { openBySeries[$0] }
    }
  }

  /// What is the same in the open to-dos of one series, as long as the user has not changed them.
  private var seriesFingerprint: ExactText? {
    guard !completed, recurrence != nil else { return nil }
    let parts: JSON = [seriesID.json, text.json, annotations.json]
    return ExactText(parts.description)
  }

  /// A line of todo.txt gets its id from its text and dates, so lines in two files that differ only
  /// in their tags or in being done get the same. If neither has been altered they are two, and
  /// this one gets another id.
  private func toldApart(from stored: Records<Item>) -> Item {
    guard Identifier.isDerived(id), series == nil, altered == nil else { return self }
    var item = self
    if let namesake = stored[item.id], namesake.altered == nil, bareTags != namesake.bareTags {
      item.id = Identifier.derived(from: "\(item.id) \(tags.sorted().json)")
    }
    if let namesake = stored[item.id], namesake.altered == nil, completed != namesake.completed {
      item.id = Identifier.derived(from: "\(item.id) \(completed)")
    }
    return item
  }

  /// Release 1 took the comma after a tag for a part of its name.
  private var bareTags: Set<String> { Set(tags.map(Tag.withoutPunctuation)) }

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
  /// A to-do. Tags that it names are created, and completing one that repeats adds the next.
  public static func item(_ item: Item) -> Self {
    let plain = Self.tagged(item)
    return Self(
      add: plain.add, update: { transaction in try transaction.updateTodo(item) },
      remove: plain.remove)
  }
}
