import Core

extension Export {
  /// The to-dos, the journal, the history and the measurements as one page for reading.
  package var markdown: String {
    var lines = ["# Vigil"]
    lines += ["", "## To-dos", ""]
    lines += items.flatMap(listItem)
    lines += ["", "## Journal"]
    lines += entries.flatMap(section)
    lines += ["", "## History", ""]
    lines += ["| Timer | Start | End | Length | Goal | Note |", "|---|---|---|---|---|---|"]
    lines += fasts.map(tableRow)
    if !readings.isEmpty {
      lines += ["", "## Measurements", "", "| Kind | Time | Value | Note |", "|---|---|---|---|"]
      lines += readings.map(tableRow)
    }
    return lines.joined(separator: "\n") + "\n"
  }

  private func listItem(for item: Item) -> [String] {
    var line = item.completed ? "- [x] " : "- [ ] "
    if let priority = item.priority {
      line += "(\(priority)) "
    }
    line += Markdown.literal(item.text) + tagList(item.tags)
    if let dueAt = item.dueAt {
      line += " (due \(wording.stamp(wording.zone.local(dueAt))))"
    } else if let due = item.due {
      line += " (due \(due))"
    }
    if !item.completed, let wait = item.wait { line += " (wait \(wait))" }
    if !item.completed, let rule = item.recurrenceText { line += " (repeats \(rule))" }
    return [line] + item.annotations.map { "  - " + Markdown.literal($0) }
  }

  private func section(for entry: Entry) -> [String] {
    let heading = "### " + wording.stamp(entry.local) + tagList(entry.tags)
    return ["", heading, ""] + Markdown.quotation(entry.text)
  }

  private func tableRow(for fast: Fast) -> String {
    let cells = [
      Markdown.literal(fast.timer),
      wording.stamp(fast.startMoment),
      wording.stamp(fast.endMoment),
      Length.text(fast.length),
      fast.goal.map(Length.text) ?? "",
      Markdown.literal(fast.note ?? ""),
    ]
    return Markdown.row(cells)
  }

  private func tableRow(for reading: Reading) -> String {
    let cells = [
      Markdown.literal(reading.kind),
      wording.stamp(reading.local),
      Markdown.literal(reading.amount.text),
      Markdown.literal(reading.note ?? ""),
    ]
    return Markdown.row(cells)
  }

  private func tagList(_ names: [String]) -> String {
    names.map { " +" + Markdown.literal($0) }.joined()
  }
}
