import Client
import Core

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

  func fetch(from connection: Connection, timeout: Duration) throws -> BarView {
    let openCount = try connection.ask(.todoCounts(), timeout: timeout).open
    let mostUrgent = try connection.ask(
      .todos(filter: .active, limit: Self.listedInTooltip), timeout: timeout)
    return { wording in content(mostUrgent, openCount: openCount, wording: wording) }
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
