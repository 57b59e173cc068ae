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
    /// How often it comes back, or never.
    case recurrence(Recurrence?)
    /// What a repeating to-do's next occurrence is counted from.
    case repeatFrom(Recurrence.Origin)
    /// The day until which it is hidden, or none.
    case wait(Day?)
    /// All its notes.
    case annotations([String])
    /// The ids of the to-dos that must be done first.
    case after([String])
  }

  /// Its UUID.
  public package(set) var id: String
  /// Its number, for people to type. It is zero until the to-do is added to a state.
  public package(set) var number: Int = 0
  /// What is to be done.
  public internal(set) var text: String
  /// Whether it is done.
  public internal(set) var completed: Bool = false
  /// The day on which it is due.
  public internal(set) var due: Day?
  /// The time at which it is due, if one was given.
  public internal(set) var dueAt: Instant?
  /// The names of its tags.
  public internal(set) var tags: [String] = []
  /// When it was made.
  public internal(set) var created: Instant
  /// When it last really changed.
  public package(set) var altered: Instant?
  /// Its priority, one capital letter.
  public internal(set) var priority: String?
  /// How often it comes back. Completing it adds the next one.
  public internal(set) var recurrence: Recurrence?
  /// What the next one is counted from, if it repeats.
  public internal(set) var repeatFrom: Recurrence.Origin?
  /// The day until which lists and bars leave it out.
  public internal(set) var wait: Day?
  /// The ids of the to-dos that must be done first. It is blocked while one of them is open.
  public internal(set) var after: [String] = []
  /// Its notes, oldest first.
  public package(set) var annotations: [String] = []
  /// The id of the to-do that completing it added.
  public package(set) var next: String?

  package internal(set) var completedAt: Instant?
  /// The id of the to-do that its series began with, if that is another.
  package var series: String?
  /// The day of the month that its series aims at, if this month is too short to have it.
  package var repeatDay: Int?
  /// The seconds by which `dueAt` is later than its series aims at, as the clocks skip that time.
  package var repeatShift: Int = 0
  /// Which of its tags were contexts in todo.txt.
  package var contexts: [String] = []
  /// Another app's fields that Vigil has no use for, kept so that an export gives them back.
  package var extras: JSON = .null

  /// Makes an open to-do. The id is a UUID; the text is trimmed, and empty text is refused.
  public init(id: String, text: String, created: Instant) throws {
    self.init(uncheckedID: id.lowercased(), text: try text.asText(), created: created)
    try validateIdentity()
  }

  init(uncheckedID id: String, text: String, created: Instant) {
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
    left.hasSameJSON(as: right)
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
        item.setDue(day, at: nil)
      case .dueAt(let instant, let day):
        item.setDue(day, at: instant)
      case .tags(let tags):
        item.tags = try Tag.names(tags)
      case .priority(let priority):
        item.priority = try priority.map(Self.checked(priority:))
      case .recurrence(let recurrence):
        item.setRecurrence(recurrence)
      case .repeatFrom(let origin):
        try item.setRepeatFrom(origin)
      case .wait(let day):
        // With no due date, it is this day that repeats.
        if item.due == nil, day != item.wait { item.repeatDay = nil }
        item.wait = day
      case .annotations(let notes):
        item.annotations = try notes.map { try $0.asText() }
      case .after(let ids):
        var seen: Set<String> = []
        item.after = ids.map { $0.lowercased() }.filter { seen.insert($0).inserted }
      }
    }
    return item
  }

  /// Whether it is still to be done, but hidden on that day.
  public func isWaiting(on today: Day) -> Bool {
    guard !completed, let wait else { return false }
    return wait > today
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

  /// As in "weekly" or "every 3 days from completion".
  package var recurrenceText: String? {
    guard let recurrence else { return nil }
    if repeatsAtEndOfMonth { return "monthly on the last day" }
    return repeatFrom == .done ? "\(recurrence.phrase) from completion" : recurrence.phrase
  }

  /// Whether a text can be a priority, which is one ASCII letter in either case.
  package static func isPriority(_ text: String) -> Bool {
    text.utf8.count == 1 && text.utf8.allSatisfy(\.isLetter)
  }

  static func checked(priority: String) throws -> String {
    guard isPriority(priority) else {
      throw priority.json.isNot("a priority from A to Z")
    }
    return priority.uppercased()
  }

  /// A series goes on from a due date that the user has chosen.
  private mutating func setDue(_ day: Day?, at instant: Instant?) {
    if day != due { repeatDay = nil }
    if instant != dueAt { repeatShift = 0 }
    due = day
    dueAt = instant
  }

  private mutating func setRecurrence(_ new: Recurrence?) {
    recurrence = new
    repeatFrom = new == nil ? nil : repeatFrom ?? .due
    if new?.countsMonths != true { repeatDay = nil }
    if new == nil { repeatShift = 0 }
  }

  private mutating func setRepeatFrom(_ origin: Recurrence.Origin) throws {
    if recurrence != nil {
      repeatFrom = origin
    } else if origin != .due {
      throw Refusal.invalid("repeatFrom: The to-do does not repeat. Give repeat too.")
    }
  }
}

extension Item {
  /// One that was imported without the time of its completion is on no day.
  package func completionDay(in zone: Zone) -> Day? {
    completedAt.map { time in zone.local(time).day }
  }
}
