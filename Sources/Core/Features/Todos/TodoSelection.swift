/// Whether a list has the to-dos that cannot be done yet, such as those that wait for a later day.
package enum Visibility: String, Coded, CaseIterable {
  case hidden
  case included
  case only

  /// Whether the list has a to-do that is, or is not, of the sort in question.
  func admits(_ isOfThatSort: Bool) -> Bool {
    self == .included || isOfThatSort == (self == .only)
  }
}

/// Which to-dos a query is about. A to-do must meet every condition that is given.
struct TodoSelection {
  private static let priorities: Parameter<[String]> = Parameter(
    "priorities", .list, help: "Only those with one of these letters; \"\" stands for none.")
  private static let dueFrom: Parameter<Day> = Parameter(
    "dueFrom", .day, help: "Only those that are due on this day or later.")
  private static let dueBy: Parameter<Day> = Parameter(
    "dueBy", .day, help: "Only those that are due on this day or before.")
  private static let doneFrom = Parameter<Day>(
    "doneFrom", .day, help: "Only those that were completed on this day or later.")
  private static let doneBy = Parameter<Day>(
    "doneBy", .day, help: "Only those that were completed on this day or before.")
  private static let hasDue: Parameter<Bool> = Parameter(
    "hasDue", .flag, help: "Only those with a due date, or only those without.")
  private static let overdue: Parameter<Bool> = Parameter(
    "overdue", .flag, help: "Only those that are overdue, or only those that are not.")
  private static let repeats: Parameter<Bool> = Parameter(
    "repeats", .flag, help: "Only those that repeat, or only those that do not.")

  static let parameters: [any Declared] =
    Search.parameters + [priorities, dueFrom, dueBy, doneFrom, doneBy, hasDue, overdue, repeats]

  private let search: Search
  private let priorities: [String]?
  private let firstDueDay: Day?
  private let lastDueDay: Day?
  private let firstDoneDay: Day?
  private let lastDoneDay: Day?
  private let hasDueDate: Bool?
  private let isOverdue: Bool?
  private let isRepeating: Bool?
  /// Whether there is any condition.
  let isNarrowed: Bool

  init(_ arguments: Arguments) throws {
    search = try Search(arguments)
    priorities = try arguments[Self.priorities]?.map { $0.uppercased() }
    firstDueDay = try arguments[Self.dueFrom]
    lastDueDay = try arguments[Self.dueBy]
    firstDoneDay = try arguments[Self.doneFrom]
    lastDoneDay = try arguments[Self.doneBy]
    hasDueDate = try arguments[Self.hasDue]
    isOverdue = try arguments[Self.overdue]
    isRepeating = try arguments[Self.repeats]
    isNarrowed = Self.parameters.contains(where: arguments.has)
  }

  /// The open to-dos among them, waiting or not, the most urgent first.
  func open(in state: State, _ wording: Wording) -> some Sequence<Item> {
    let open = state.todos.ordered(by: Item.openByUrgency)
    // They are in the order of their due days, so the first that is due later ends the search.
    return open.lazy.prefix(while: isDueInTime).filter { includes($0, wording) }
  }

  /// The completed to-dos among them, the latest first.
  func completed(in state: State, _ wording: Wording) -> some Sequence<Item> {
    let completed = state.todos.ordered(by: Item.completedByTime, reversed: true)
    return completed.lazy.filter { isDueInTime($0) && includes($0, wording) }
  }

  private func isDueInTime(_ item: Item) -> Bool {
    guard let lastDueDay else { return true }
    guard let due = item.due else { return false }
    return due <= lastDueDay
  }

  private func wasDoneInTime(_ item: Item, in zone: Zone) -> Bool {
    guard firstDoneDay != nil || lastDoneDay != nil else { return true }
    guard item.completed, let day = item.completionDay(in: zone) else { return false }
    return day >= firstDoneDay ?? day && day <= lastDoneDay ?? day
  }

  private func includes(_ item: Item, _ wording: Wording) -> Bool {
    guard wasDoneInTime(item, in: wording.zone) else { return false }
    if let firstDueDay {
      guard let due = item.due, due >= firstDueDay else { return false }
    }
    if let hasDueDate, hasDueDate != (item.due != nil) { return false }
    if let isOverdue, isOverdue != item.isOverdue(wording) { return false }
    if let isRepeating, isRepeating != (item.recurrence != nil) { return false }
    if let priorities, !priorities.contains(item.priority?.uppercased() ?? "") { return false }
    return search.matches(item)
  }
}
