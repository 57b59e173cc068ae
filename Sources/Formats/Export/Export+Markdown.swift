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
    line += literal(item.text) + tagList(item.tags)
    if let dueAt = item.dueAt {
      line += " (due \(wording.stamp(wording.zone.local(dueAt))))"
    } else if let due = item.due {
      line += " (due \(due))"
    }
    if !item.completed, let wait = item.wait { line += " (wait \(wait))" }
    if !item.completed, let rule = item.recurrenceText { line += " (repeats \(rule))" }
    return [line] + item.annotations.map { "  - " + literal($0) }
  }

  private func section(for entry: Entry) -> [String] {
    let heading = "### " + wording.stamp(entry.local) + tagList(entry.tags)
    // Two spaces at the end of a line keep its break.
    let quotation = entry.text.lines.map { "> " + literal($0) + "  " }
    return ["", heading, ""] + quotation
  }

  private func tableRow(for fast: Fast) -> String {
    let cells = [
      literal(fast.timer),
      wording.stamp(fast.localStart),
      wording.stamp(fast.localEnd),
      Length.text(fast.length),
      fast.goal.map(Length.text) ?? "",
      literal(fast.note ?? ""),
    ]
    return "| \(cells.joined(separator: " | ")) |"
  }

  private func tableRow(for reading: Reading) -> String {
    let cells = [
      literal(reading.kind),
      wording.stamp(reading.local),
      literal(reading.amount.text),
      literal(reading.note ?? ""),
    ]
    return "| \(cells.joined(separator: " | ")) |"
  }

  private func tagList(_ names: [String]) -> String {
    names.map { " +" + literal($0) }.joined()
  }

  /// The user's text, with nothing in it that Markdown would take as markup.
  private func literal(_ text: String) -> String {
    text.backslashEscaping("\\`*_[]<>#|&~!")
  }
}
