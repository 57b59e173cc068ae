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
    let scale = CalendarPriority(lettersInUse: items.compactMap(\.priority))
    for item in items {
      let properties = CalendarTask.properties(of: item, scale, zone: wording.zone)
      lines += component("VTODO", id: item.id, properties: properties)
    }
    if fasts.isEmpty, items.isEmpty { lines += Self.utcZone }
    lines.append("END:VCALENDAR")
    return lines.map { CalendarText.folded($0) + "\r\n" }.joined()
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
    let label = fast.isTracked ? fast.activity.label?.lines.first : nil
    let name = fast.isFast ? "Fast" : label ?? fast.timer
    lines.append("SUMMARY:" + CalendarText.escaped("\(name) \(Length.text(fast.length))"))
    if let note = fast.note {
      lines.append("DESCRIPTION:" + CalendarText.escaped(note))
    }
    if !fast.tags.isEmpty {
      lines.append("CATEGORIES:" + fast.tags.map(CalendarText.escaped).joined(separator: ","))
    }
    // The time does not count as busy.
    lines.append("TRANSP:TRANSPARENT")
    return lines
  }
}
