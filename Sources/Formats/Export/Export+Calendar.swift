import Core

extension Export {
  /// A calendar must have a component. This one adds nothing that an app would show.
  private static let utcZone: [String] = [
    "BEGIN:VTIMEZONE", "TZID:UTC", "BEGIN:STANDARD", "DTSTART:19700101T000000",
    "TZOFFSETFROM:+0000", "TZOFFSETTO:+0000", "END:STANDARD", "END:VTIMEZONE",
  ]

  /// The history as events and the to-dos as tasks, in iCalendar (RFC 5545).
  package var calendar: String {
    var lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Vigil//Vigil \(Version.release)//EN"]
    for fast in fasts {
      lines += component("VEVENT", id: fast.id, properties: Self.properties(of: fast))
    }
    let scale = PriorityScale(lettersInUse: items.compactMap(\.priority))
    for item in items {
      lines += component("VTODO", id: item.id, properties: Self.properties(of: item, scale))
    }
    if fasts.isEmpty, items.isEmpty { lines += Self.utcZone }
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

  private static func properties(of item: Item, _ scale: PriorityScale) -> [String] {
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
      lines.append("PRIORITY:\(scale.number(for: priority))")
    }
    if !item.tags.isEmpty {
      lines.append("CATEGORIES:" + item.tags.map(textValue).joined(separator: ","))
    }
    if let notes = item.annotations.joined(separator: "\n").nonEmpty {
      lines.append("DESCRIPTION:" + textValue(notes))
    }
    return lines
  }

  /// Turns letters into iCalendar's numbers, where 1 to 4 are high, 5 is medium and 6 to 9 are low.
  private struct PriorityScale {
    private static let lowest: Int = 9
    private static let alphabet: [String: Int] = ["A": 1, "B": 5, "C": 6, "D": 7, "E": 8]
    private static let taskwarrior: [String: Int] = ["H": 1, "M": 5, "L": lowest]

    private let numbers: [String: Int]

    /// H, M and L are Taskwarrior's words, unless other letters show them to be the alphabet's.
    init(lettersInUse letters: [String]) {
      let areTaskwarriors = letters.allSatisfy { Self.taskwarrior[$0] != nil }
      numbers = areTaskwarriors ? Self.taskwarrior : Self.alphabet
    }

    func number(for letter: String) -> Int {
      numbers[letter] ?? Self.lowest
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
