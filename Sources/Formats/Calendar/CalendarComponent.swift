import Core

/// One line of an iCalendar file, such as `DUE;TZID=Europe/Berlin:20260306T170000`.
struct CalendarProperty {
  /// In capitals.
  let name: String
  /// The zone that a time is said to be in.
  let zoneName: String?
  /// As it is written.
  let value: String

  init?(_ line: String) {
    // A parameter in quotes may hold a colon.
    var isInQuotes = false
    let colon = line.utf8.firstIndex { byte in
      if byte == .ascii("\"") { isInQuotes.toggle() }
      return byte == .ascii(":") && !isInQuotes
    }
    guard let colon else { return nil }
    let head = String(decoding: line.utf8[..<colon], as: UTF8.self).split(separator: ";")
    name = head.first?.uppercased() ?? ""
    zoneName = head.lazy.compactMap { $0.after("TZID=") }.first?.filter { $0 != "\"" }
    value = String(decoding: line.utf8[colon...].dropFirst(), as: UTF8.self).trimmed
  }

  var texts: [String] { CalendarText.unescaped(value) }
  /// Not every app escapes the commas in a single text.
  var text: String { texts.joined(separator: ",") }
}

/// A task, an event or another part of a calendar, without the parts that are inside it.
struct CalendarComponent {
  /// Such as `VTODO`.
  let kind: String
  let lineNumber: Int
  private(set) var properties: [CalendarProperty] = []

  subscript(name: String) -> CalendarProperty? {
    properties.first { $0.name == name }
  }

  func properties(named name: String) -> [CalendarProperty] {
    properties.filter { $0.name == name }
  }

  /// Every component of a file, at any depth, in the order in which they end.
  static func all(in text: String) throws -> [CalendarComponent] {
    var ended: [CalendarComponent] = []
    var open: [CalendarComponent] = []
    for (number, line) in CalendarText.unfolded(text) where !line.trimmed.isEmpty {
      let property = CalendarProperty(line)
      if let property, property.name == "BEGIN" {
        open.append(CalendarComponent(kind: property.value.uppercased(), lineNumber: number))
      } else if let property, property.name == "END", property.value.uppercased() == open.last?.kind
      {
        ended.append(open.removeLast())
      } else if let property, property.name != "END", !open.isEmpty {
        open[open.count - 1].properties.append(property)
      } else {
        throw Refusal.invalid("Line \(number), \(line.quoted), does not belong in a calendar.")
      }
    }
    if let last = open.last {
      throw Refusal.invalid(
        "The file is cut off: the \(last.kind.quoted) from line \(last.lineNumber) has no end.")
    }
    return ended
  }
}
