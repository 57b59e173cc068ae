import Core

extension Export {
  /// The history as events and the to-dos as tasks, in iCalendar (RFC 5545).
  package var calendar: String {
    var lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Vigil//Vigil \(Version.release)//EN"]
    for fast in fasts {
      lines += component("VEVENT", id: fast.id, properties: Self.properties(of: fast))
    }
    for item in items {
      lines += component("VTODO", id: item.id, properties: Self.properties(of: item))
    }
    lines.append("END:VCALENDAR")
    return lines.map { Self.folded($0) + "\r\n" }.joined()
  }

  private func component(_ kind: String, id: String, properties: [String]) -> [String] {
    ["BEGIN:\(kind)", "UID:\(id)", "DTSTAMP:\(wording.now.compact)"] + properties + ["END:\(kind)"]
  }

  private static func properties(of fast: Fast) -> [String] {
    var lines = ["DTSTART:" + fast.start.compact]
    // The standard wants an end to be later than the start.
    if fast.end > fast.start {
      lines.append("DTEND:" + fast.end.compact)
    }
    let name = fast.isFast ? "Fast" : fast.timer
    lines.append("SUMMARY:" + textValue("\(name) \(Length.text(fast.length))"))
    if let note = fast.note {
      lines.append("DESCRIPTION:" + textValue(note))
    }
    // The time does not count as busy.
    lines.append("TRANSP:TRANSPARENT")
    return lines
  }

  private static func properties(of item: Item) -> [String] {
    var lines = [
      "CREATED:" + item.created.compact,
      "SUMMARY:" + textValue(item.text),
      item.completed ? "STATUS:COMPLETED" : "STATUS:NEEDS-ACTION",
    ]
    if let dueAt = item.dueAt {
      lines.append("DUE:" + dueAt.compact)
    } else if let due = item.due {
      lines.append("DUE;VALUE=DATE:" + due.description.filter { $0 != "-" })
    }
    if let completedAt = item.completedAt {
      lines.append("COMPLETED:" + completedAt.compact)
    }
    if let priority = item.priority {
      lines.append("PRIORITY:\(Priority(letter: priority).rawValue)")
    }
    if !item.tags.isEmpty {
      lines.append("CATEGORIES:" + item.tags.map(textValue).joined(separator: ","))
    }
    if let notes = item.annotations.joined(separator: "\n").nonEmpty {
      lines.append("DESCRIPTION:" + textValue(notes))
    }
    return lines
  }

  private enum Priority: Int {
    case high = 1
    case medium = 5
    case low = 9

    /// Taskwarrior's letters are H, M and L, while todo.txt's count down from A.
    init(letter: String) {
      switch letter {
      case "A", "H": self = .high
      case "B", "M": self = .medium
      default: self = .low
      }
    }
  }

  private static func textValue(_ text: String) -> String {
    text.lines.map { $0.backslashEscaping("\\;,") }.joined(separator: "\\n")
  }

  /// Breaks a long line, never inside a scalar. Each further part begins with a space.
  private static func folded(_ line: String) -> String {
    let bytesPerLine = 75
    var used = 0
    return line.escaping { scalar in
      used += UTF8.width(scalar)
      guard used > bytesPerLine else { return nil }
      let continuation = " \(scalar)"
      used = continuation.utf8.count
      return "\r\n" + continuation
    }
  }
}
