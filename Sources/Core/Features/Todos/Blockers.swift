/// Which open to-dos are blocked by others that they come after.
///
/// Nothing of this is stored. So completing, removing or undoing needs no repair, and neither does a
/// merge. An action cannot make a circle, but a merge or an import can. Its links then block nothing.
struct Blockers {
  private let todos: Records<Item>
  /// By the id of the blocked to-do.
  private let blockerIDs: [String: [String]]

  init(in state: State) {
    todos = state.todos
    var links: [String: [String]] = [:]
    for item in todos.ordered(by: Item.openAfterOthers) {
      links[item.id] = state.openPrerequisites(of: item).map(\.id)
    }
    blockerIDs = Graph(links).withoutCycles.filter { _, blockers in !blockers.isEmpty }
  }

  /// In no order.
  var blockedTodos: [Item] { blockerIDs.keys.compactMap { id in todos[id] } }

  func isBlocked(_ item: Item) -> Bool {
    !item.after.isEmpty && blockerIDs[item.id] != nil
  }

  func numbers(blocking item: Item) -> [Int] {
    guard isBlocked(item) else { return [] }
    return blockerIDs[item.id, default: []].compactMap { id in todos[id]?.number }.sorted()
  }

  func numbers(blockedBy item: Item) -> [Int] {
    let blocked = blockerIDs.filter { _, blockers in blockers.contains(item.id) }
    return blocked.keys.compactMap { id in todos[id]?.number }.sorted()
  }
}

extension State {
  /// The to-dos that `item` comes after, and that are still to be done.
  func openPrerequisites(of item: Item) -> [Item] {
    item.after.compactMap { id in todos[id] }.filter { !$0.completed }
  }

  /// Whether making ``Blockers`` reads only a few records.
  var hasFewBlockers: Bool { todos.count(in: Item.openAfterOthers) <= State.fewRecords }

  /// Refuses a new prerequisite that comes after `item` itself, directly or through others.
  func refuseCircle(through item: Item, changedFrom old: Item) throws {
    var visited = Set(old.after)
    for prerequisite in item.after.compactMap({ id in todos[id] }) {
      guard prerequisite.id != item.id || old.after.contains(item.id) else {
        throw Refusal.invalid("To-do #\(item.number) cannot come after itself.")
      }
      var pending = [prerequisite.id]
      while let id = pending.popLast() {
        guard visited.insert(id).inserted else { continue }
        guard id != item.id else {
          throw Refusal.invalid(
            """
            That would make a circle: #\(prerequisite.number), \(prerequisite.label), already comes \
            after #\(item.number), \(item.label).
            """)
        }
        pending += todos[id]?.after ?? []
      }
    }
  }
}
