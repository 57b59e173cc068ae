import Core

/// To-dos, one to a row. Where columns would squeeze the text, all goes into one that wraps.
struct TodoTable {
  let todos: [ListedTodo]
  let wording: Wording

  var lines: [String] {
    let columns = columns
    let texts = todos.map { todo in text(of: todo.item) }
    return columns.fitsTerminal(narrowing: texts) ? columns.lines : sentences.lines
  }

  private var columns: Table {
    var table = Table([
      .right("#"), .left(""), .left("Done"), .left("Due"), .left("Hidden until"), .left("After"),
      .left("Repeats"), .left("Pri"),
      .text("To-do"), .left("Tags"),
    ])
    for todo in todos {
      let item = todo.item
      let cells = [
        String(item.number), mark(of: item), done(of: item) ?? "", due(of: item) ?? "",
        wait(of: item) ?? "",
        todo.blockedBy.listedAsNumbers,
        rule(of: item)?.description ?? "", item.priority ?? "", text(of: item),
        item.tags.asTagWords,
      ]
      table.add(cells, style: style(of: item))
    }
    return table
  }

  private var sentences: Table {
    var table = Table([.right("#"), .left(""), .text("To-do")])
    for todo in todos {
      let item = todo.item
      let words = [item.priority.map { "(\($0))" }, text(of: item), item.tags.asTagWords.nonEmpty]
      let facts = [
        done(of: item).map { "done " + $0 }, due(of: item).map { "due " + $0 },
        wait(of: item).map { "hidden until " + $0 },
        todo.blockedBy.listedAsNumbers.nonEmpty.map { "after " + $0 }, rule(of: item)?.phrase,
      ]
      let style = style(of: item)
      let headline = words.compactMap { $0 }.joined(separator: " ")
      table.add([String(item.number), mark(of: item), headline], style: style)
      if let details = facts.compactMap({ $0 }).joined(separator: ", ").nonEmpty {
        table.add(["", "", details], style: style == .plain ? .dim : style)
      }
    }
    return table
  }

  // MARK: Cells

  private func style(of item: Item) -> Style {
    if item.completed { return .dim }
    return item.isOverdue(wording) ? .red : .plain
  }

  private func mark(of item: Item) -> String {
    if item.completed { return "✓" }
    return item.isOverdue(wording) ? "!" : ""
  }

  private func done(of item: Item) -> String? {
    item.completionDay(in: wording.zone).map { day in wording.day(day) }
  }

  private func due(of item: Item) -> String? {
    item.dueText(wording).map { item.isOverdue(wording) ? $0 + " (overdue)" : $0 }
  }

  private func wait(of item: Item) -> String? {
    item.isWaiting(on: wording.today) ? item.wait.map(wording.day) : nil
  }

  private func rule(of item: Item) -> Recurrence? {
    item.completed ? nil : item.recurrence
  }

  private func text(of item: Item) -> String {
    ([item.text] + item.annotations).joined(separator: " · ")
  }
}
