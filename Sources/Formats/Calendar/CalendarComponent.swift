import Core

/// One line of an iCalendar file, such as `DUE;TZID=Europe/Berlin:20260306T170000`.
struct CalendarProperty {
  /// In capitals.
  let name: String
  /// The zone that a time is said to be in.
  let zoneName: String?
  /// Whether it is a `RELATED-TO` that names a task which must be done first, as in RFC 9253.
  let namesPrerequisite: Bool
  /// The file's own definition of that zone.
  fileprivate(set) var definedZone: CalendarZone?
  /// As it is written.
  var value: String

  init?(_ line: String) {
    // A parameter in quotes may hold a colon or a semicolon.
    var isInQuotes = false
    func isOutsideQuotes(_ byte: UInt8, equalTo symbol: Unicode.Scalar) -> Bool {
      if byte == .ascii("\"") { isInQuotes.toggle() }
      return byte == .ascii(symbol) && !isInQuotes
    }

    guard let colon = line.utf8.firstIndex(where: { isOutsideQuotes($0, equalTo: ":") }) else {
      return nil
    }
    let parts = line.utf8[..<colon].split { isOutsideQuotes($0, equalTo: ";") }
    let head = parts.map { String(decoding: $0, as: UTF8.self) }
    name = head.first?.uppercased() ?? ""
    namesPrerequisite =
      name == "RELATED-TO" && head.contains { $0.uppercased() == "RELTYPE=DEPENDS-ON" }
    let zone = head.compactMap { $0.halves(at: "=") }.first { $0.before.uppercased() == "TZID" }
    zoneName = zone.map {
      CalendarText.unescaped($0.after.filter { $0 != "\"" }).joined(separator: ",")
    }
    value = String(decoding: line.utf8[colon...].dropFirst(), as: UTF8.self).trimmed
  }

  /// The same property for each value in its list.
  var each: [CalendarProperty] {
    texts.map { text in
      var single = self
      single.value = text
      return single
    }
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
    let zones = CalendarZone.all(in: ended)
    return ended.map { $0.knowing(zones) }
  }

  private func knowing(_ zones: [String: CalendarZone]) -> CalendarComponent {
    var component = self
    for (index, property) in properties.enumerated() {
      component.properties[index].definedZone = property.zoneName.flatMap { zones[$0] }
    }
    return component
  }
}
