import Core

/// To-dos, one to a row.
struct TodoTable {
  let items: [Item]
  let wording: Wording

  var lines: [String] {
    var table = Table([
      .right("#"), .left(""), .left("Due"), .left("Hidden until"), .left("Repeats"), .left("Pri"),
      .text("To-do"), .left("Tags"),
    ])
    for item in items {
      add(item, to: &table)
    }
    return table.lines
  }

  private func add(_ item: Item, to table: inout Table) {
    var mark = ""
    var style = Style.plain
    var due = item.dueText(wording) ?? ""
    let wait = item.isWaiting(on: wording.today) ? item.wait : nil
    if item.completed {
      mark = "✓"
      style = .dim
    } else if item.isOverdue(wording) {
      mark = "!"
      style = .red
      due += " (overdue)"
    }
    let cells = [
      String(item.number),
      mark,
      due,
      wait.map(wording.day) ?? "",
      item.completed ? "" : item.recurrence?.description ?? "",
      item.priority ?? "",
      ([item.text] + item.annotations).joined(separator: " · "),
      item.tags.map { "+" + $0 }.joined(separator: " "),
    ]
    table.add(cells, style: style)
  }
}
