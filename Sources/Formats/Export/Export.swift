import Core

/// The formats that other programs read. The lossless one is ``Archive/export(state:)``.
package struct Export {
  private let fasts: [Fast]
  private let items: [Item]
  private let entries: [Entry]
  private let wording: Wording

  package init(state: JSON, _ wording: Wording) throws {
    let rows = try Archive.rows(state)
    fasts = rows.compactMap { $0.record(as: Fast.self) }.sorted {
      ($0.start, $0.number) < ($1.start, $1.number)
    }
    items = rows.compactMap { $0.record(as: Item.self) }.sorted { $0.number < $1.number }
    entries = rows.compactMap { $0.record(as: Entry.self) }.sorted {
      ($0.at, $0.number) < ($1.at, $1.number)
    }
    self.wording = wording
  }

  package var csv: String {
    let rows = fasts.map { fast -> [String] in
      [
        String(fast.number), CSV.cell(fast.timer),
        Moment(fast.start, offset: fast.startOffset).description,
        Moment(fast.end, offset: fast.endOffset).description, String(fast.length),
        fast.goal.map(String.init) ?? "",
        String(fast.paused), CSV.cell(fast.note ?? ""),
      ]
    }
    return
      ([["number", "timer", "start", "end", "seconds", "goal_seconds", "paused_seconds", "note"]]
      + rows).map {
        $0.joined(separator: ",") + "\r\n"
      }.joined()
  }

  package var todoText: String {
    let options = Import.Options(now: wording.now, zone: wording.zone)
    return items.map { TodoText.line($0, options) + "\n" }.joined()
  }

  package var markdown: String {
    func text(_ text: String) -> String {
      text.sanitized.escaping { "\\`*_[]<>#|&~!".unicodeScalars.contains($0) ? "\\\($0)" : nil }
    }
    func tags(_ names: [String]) -> String { names.map { " +" + text($0) }.joined() }
    var lines = ["# Vigil", "", "## To-dos", ""]
    for item in items {
      let due = item.dueAt.map { wording.stamp(wording.zone.local($0)) } ?? item.due?.description
      let head = "- [\(item.completed ? "x" : " ")] " + (item.priority.map { "(\($0)) " } ?? "")
      lines.append(head + text(item.text) + tags(item.tags) + (due.map { " (due \($0))" } ?? ""))
      lines += item.annotations.map { "  - " + text($0) }
    }
    lines += ["", "## Journal"]
    for entry in entries {
      lines +=
        ["", "### \(wording.stamp(entry.local))\(tags(entry.tags))", ""]
        + entry.text.lines.map { "> " + text($0) + "  " }
    }
    lines += [
      "", "## History", "", "| Timer | Start | End | Length | Goal | Note |",
      "|---|---|---|---|---|---|",
    ]
    lines += fasts.map { fast in
      let cells = [
        text(fast.timer), wording.stamp(fast.localStart), wording.stamp(fast.localEnd),
        Length.text(fast.length),
        fast.goal.map(Length.text) ?? "", text(fast.note ?? ""),
      ]
      return "| \(cells.joined(separator: " | ")) |"
    }
    return lines.joined(separator: "\n") + "\n"
  }

  package var calendar: String {
    func component(_ kind: String, _ id: String, _ properties: [String?]) -> [String] {
      ["BEGIN:\(kind)", "UID:\(id)", "DTSTAMP:\(wording.now.compact)"]
        + properties.compactMap { $0 } + ["END:\(kind)"]
    }
    let events = fasts.flatMap { fast in
      component(
        "VEVENT", fast.id,
        [
          "DTSTART:\(fast.start.compact)",
          fast.end > fast.start ? "DTEND:\(fast.end.compact)" : nil,
          "SUMMARY:"
            + Self.value("\(fast.isFast ? "Fast" : fast.timer) \(Length.text(fast.length))"),
          fast.note.map { "DESCRIPTION:" + Self.value($0) }, "TRANSP:TRANSPARENT",
        ])
    }
    let todos = items.flatMap { item in
      component(
        "VTODO", item.id,
        [
          "CREATED:\(item.created.compact)", "SUMMARY:" + Self.value(item.text),
          "STATUS:" + (item.completed ? "COMPLETED" : "NEEDS-ACTION"),
          item.dueAt.map { "DUE:\($0.compact)" }
            ?? item.due.map { "DUE;VALUE=DATE:" + $0.description.filter { $0 != "-" } },
          item.completedAt.map { "COMPLETED:\($0.compact)" },
          // Taskwarrior's letters are high, medium and low; todo.txt's count down from A.
          item.priority.map { "PRIORITY:\(["A": 1, "H": 1, "B": 5, "M": 5][$0] ?? 9)" },
          item.tags.isEmpty
            ? nil : "CATEGORIES:" + item.tags.map(Self.value).joined(separator: ","),
          item.annotations.joined(separator: "\n").nonEmpty.map { "DESCRIPTION:" + Self.value($0) },
        ])
    }
    let lines =
      ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Vigil//Vigil \(Version.release)//EN"] + events
      + todos + [
        "END:VCALENDAR"
      ]
    return lines.map(Self.folded).joined()
  }

  private static func value(_ text: String) -> String {
    text.lines.map {
      $0.sanitized.escaping { "\\;,".unicodeScalars.contains($0) ? "\\\($0)" : nil }
    }
    .joined(
      separator: "\\n")
  }

  /// RFC 5545 allows 75 bytes a line, and a fold must not split a character.
  private static func folded(_ line: String) -> String {
    var used = 0
    let folded = line.escaping { scalar in
      used += UTF8.width(scalar)
      guard used > 75 else { return nil }
      used = 1 + UTF8.width(scalar)
      return "\r\n \(scalar)"
    }
    return folded + "\r\n"
  }
}
