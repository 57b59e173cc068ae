/// `config.ini`, read. A line with a mistake is reported and has no effect.
package struct Configuration: Sendable, Equatable {
  /// After this many mistakes the file is most likely not a configuration at all.
  private static let problemLimit: Int = 20

  package var preferences: Preferences = Preferences()
  package var services: Services = Services()
  /// Each mistake, with its line.
  package var problems: [String] = []

  package init() {}

  package init(_ text: String, settings: [Setting]) {
    var section = Section.none
    for (index, line) in text.lines.enumerated() where problems.count < Self.problemLimit {
      do {
        try read(line.trimmed, in: &section, settings)
      } catch {
        problems.append("line \(index + 1): \(error)")
      }
    }
  }

  /// Where in the file the reading is.
  private enum Section {
    /// Above the first heading.
    case none
    /// Under a faulty heading. That was reported, and the lines under it are passed over.
    case faulty
    case named(String)
  }

  private mutating func read(_ line: String, in section: inout Section, _ settings: [Setting])
    throws
  {
    if let heading = line.after("[") {
      section = .faulty
      section = .named(try Self.sectionName(in: heading, settings))
    }
    guard !line.unicodeScalars.contains("\u{FFFD}") else {
      throw Refusal.invalid("This line is not UTF-8. Save the file again as UTF-8.")
    }
    guard let first = line.utf8.first, !first.beginsComment, first != .ascii("[") else { return }
    switch section {
    case .faulty: return
    case .none: try readSetting(line, in: nil, settings)
    case .named(let name): try readSetting(line, in: name, settings)
    }
  }

  private mutating func readSetting(_ line: String, in section: String?, _ settings: [Setting])
    throws
  {
    guard let (writtenKey, writtenValue) = line.halves(at: "=") else {
      throw Refusal.invalid("Expected key = value, or a [section].")
    }
    let key = Self.key(in: writtenKey)
    let setting = try Self.setting(key, in: section, settings)
    try Refusal.naming(setting.key) {
      try setting.apply(&self, Self.value(in: writtenValue.trimmed))
    }
  }

  /// A key may be written in any letter case, and with dashes.
  package static func key(in written: String) -> String {
    written.trimmed.lowercased().replacing("-", with: "_")
  }

  static func sectionName(in heading: String, _ settings: [Setting]) throws -> String {
    guard let (written, _) = heading.halves(at: "]") else {
      throw Refusal.invalid("The section's ] is missing.")
    }
    let name = written.trimmed.lowercased()
    let sections = settings.map(\.section)
    guard sections.contains(name) else {
      throw Refusal.invalid("There is no section \(name.quoted).\(sections.suggestion(for: name))")
    }
    return name
  }

  private static func setting(_ key: String, in section: String?, _ settings: [Setting]) throws
    -> Setting
  {
    let neighbours = settings.filter { $0.section == section }
    if let setting = neighbours.first(where: { $0.key == key }) { return setting }
    if let misplaced = settings.first(where: { $0.key == key }) {
      throw Refusal.invalid("\(key) belongs under [\(misplaced.section)].")
    }

    // What stands before a stray = may be part of a password, so only a plain word is repeated.
    let isPlainWord = key.utf8.allSatisfy { $0.isLetter || $0 == .ascii("_") }
    let shown = isPlainWord ? "key \(key.quoted)" : "such key"
    let candidates = neighbours.isEmpty ? settings : neighbours
    throw Refusal.invalid("There is no \(shown).\(candidates.map(\.key).suggestion(for: key))")
  }

  /// The value in what follows the `=`, without its quotes or a comment after it.
  package static func value(in text: String) -> String {
    if let quoted = quotedValue(in: text, quote: "\"") ?? quotedValue(in: text, quote: "'") {
      return quoted
    }
    let isOnlyComment = text.hasPrefix("; ") || text.hasPrefix("# ") || text == ";"
    if isOnlyComment { return "" }

    // A comment begins only after a space, so a ; or # inside an address or a password survives.
    let bytes = Array(text.utf8)
    let comment = bytes.indices.dropFirst().first { index in
      bytes[index - 1].isBlank && bytes[index].beginsComment
    }
    return String(decoding: bytes[..<(comment ?? bytes.count)], as: UTF8.self).trimmed
  }

  /// Quotes keep anything, even more quotes.
  private static func quotedValue(in text: String, quote: Unicode.Scalar) -> String? {
    guard let (inner, rest) = text.after(String(quote))?.halves(at: quote) else { return nil }
    guard let next = rest.trimmed.utf8.first, !next.beginsComment else { return inner }
    guard text.unicodeScalars.last == quote else { return nil }
    return String(text.unicodeScalars.dropFirst().dropLast())
  }
}

extension UInt8 {
  var beginsComment: Bool { self == .ascii(";") || self == .ascii("#") }
}
