import Client
import Core
import Host

/// A bar that shows how many to-dos are open, and the most urgent one.
struct TodosTopic: BarTopic {
  private static let listedInTooltip: Int = 10
  /// These two are in characters.
  private static let longestInBar: Int = 40
  private static let longestInTooltip: Int = 80

  static let name: String = "todos"
  static let pointer: String = "/todos"
  static let placeholders: KeyValuePairs<String, String> = [
    "count": "how many are open",
    "next": "the most urgent one's text",
  ]

  let options: BarOptions

  private var filterWords: TypedWords { TypedWords(grammar: .filter, words: options.filter) }

  func checkOptions() throws {
    guard !options.filter.isEmpty else { return }
    do {
      _ = try filterWords.parse(on: Connection(), timeout: Bar.fetchTimeout)
    } catch is Unreachable {
      // The bar waits for the daemon, and then has any refusal in its tooltip.
    }
  }

  func fetch(from connection: Connection, timeout: Duration) throws -> BarView {
    guard !options.filter.isEmpty else {
      let openCount = try connection.ask(.todoCounts(), timeout: timeout).open
      let mostUrgent = try connection.ask(
        .todos(filter: .active, limit: Self.listedInTooltip), timeout: timeout)
      return { wording in content(mostUrgent, openCount: openCount, wording: wording) }
    }

    let parsed = try filterWords.parse(on: connection, timeout: timeout).query
    let request = parsed["filter"].isNull ? parsed.with("filter", Filter.active.json) : parsed
    let matching = try connection.ask(
      TypedQuery<[Item]>(request: request).askedHere(), timeout: timeout)
    let staleAt = try nextChange(of: request, on: connection, timeout: timeout)
    return { wording in
      let mostUrgent = Array(matching.prefix(Self.listedInTooltip))
      var content = content(mostUrgent, openCount: matching.count, wording: wording)
      content.staleAt = staleAt
      return content
    }
  }

  /// When time alone may change what a filter matches: `due:today` at midnight, and `overdue` just
  /// after a due time.
  private func nextChange(of request: JSON, on connection: Connection, timeout: Duration) throws
    -> Instant
  {
    let midnight = Self.nextMidnight
    guard request["overdue"] == true else { return midnight }
    let upcoming = TypedQuery<[Item]>(request: request.with("overdue", false).with("limit", 1))
    let dueAt = try connection.ask(upcoming.askedHere(), timeout: timeout).first?.dueAt
    return min(midnight, dueAt.map { $0 + 1 } ?? midnight)
  }

  private func content(_ items: [Item], openCount: Int, wording: Wording) -> BarContent {
    let text = text(next: items.first?.text ?? "", openCount: openCount)
    guard openCount > 0 else {
      return BarContent(text: text, tooltip: ["Nothing to do"], mood: .idle)
    }
    var tooltip = items.map { Self.tooltipLine(for: $0, wording: wording) }
    if openCount > items.count {
      tooltip.append("and \(openCount - items.count) more")
    }
    let isAnyOverdue = items.contains { $0.isOverdue(wording) }
    return BarContent(text: text, tooltip: tooltip, mood: isAnyOverdue ? .overdue : .running)
  }

  private func text(next: String, openCount: Int) -> String {
    if let template = options.template {
      return template.fill { placeholder in placeholder == "count" ? String(openCount) : next }
    }
    let count = openCount.counted("to-do")
    return openCount == 0 ? count : "\(count): \(next.shortened(to: Self.longestInBar))"
  }

  private static func tooltipLine(for item: Item, wording: Wording) -> String {
    let line = "#\(item.number) \(item.text.shortened(to: longestInTooltip))"
    guard let due = item.dueText(wording) else { return line }
    return item.isOverdue(wording) ? "\(line) (overdue: \(due))" : "\(line) (\(due))"
  }
}
