/// `config.ini`, read. A line with a mistake is reported and has no effect.
package struct Configuration: Sendable, Equatable {
  package var preferences: Preferences = Preferences()
  package var services: Services = Services()
  package var problems: [String] = []

  package init() {}

  package init(_ text: String) {
    var section: String?
    for (index, line) in text.lines.enumerated() where problems.count < 20 {
      do {
        try read(line.trimmed, section: &section)
      } catch {
        problems.append("line \(index + 1): \(error)")
      }
    }
    preferences.canShare = services.shareURL != nil
    preferences.hasCloud = services.cloudURL != nil
  }

  private mutating func read(_ line: String, section: inout String?) throws {
    guard !line.isEmpty, !line.hasPrefix(";"), !line.hasPrefix("#") else { return }
    if let header = line.after("[") {
      section = ""
      let name = try (header.halves(at: "]") ?! Refusal.invalid("The section's ] is missing."))
        .before.trimmed
        .lowercased()
      let sections = Setting.all.map(\.section)
      guard sections.contains(name) else {
        throw Refusal.invalid(
          "There is no section \(name.quoted).\(sections.suggestion(for: name))")
      }
      section = name
    } else if section != "" {
      let (key, value) =
        try line.halves(at: "=") ?! Refusal.invalid("Expected key = value, or a [section].")
      let setting = try Self.setting(
        key.trimmed.lowercased().replacing("-", with: "_"), in: section)
      try Refusal.naming(setting.key) { try setting.apply(&self, Self.value(value)) }
    }
  }

  private static func setting(_ key: String, in section: String?) throws -> Setting {
    let here = Setting.all.filter { $0.section == section }
    if let setting = here.first(where: { $0.key == key }) { return setting }
    if let other = Setting.all.first(where: { $0.key == key }) {
      throw Refusal.invalid("\(key) belongs under [\(other.section)].")
    }
    // What stands before a stray = may be part of a password, so only a plain word is repeated.
    let shown =
      key.utf8.allSatisfy { $0.isLetter || $0 == .ascii("_") } ? "key \(key.quoted)" : "such key"
    throw Refusal.invalid(
      "There is no \(shown).\((here.isEmpty ? Setting.all : here).map(\.key).suggestion(for: key))")
  }

  /// A comment begins at a `;` or `#` after a space, so one inside a URL or a password survives. Quotes keep anything.
  private static func value(_ raw: String) -> String {
    let text = raw.trimmed
    for quote in "\"'".unicodeScalars {
      guard let (inner, rest) = text.after(String(quote))?.halves(at: quote) else { continue }
      if rest.trimmed.first.map({ $0 == ";" || $0 == "#" }) != false { return inner }
      if text.unicodeScalars.last == quote {
        return String(text.unicodeScalars.dropFirst().dropLast())
      }
    }
    if text.hasPrefix("; ") || text.hasPrefix("# ") || text == ";" { return "" }
    let bytes = Array(text.utf8)
    let comment = bytes.indices.dropFirst().first {
      bytes[$0 - 1].isBlank && (bytes[$0] == .ascii(";") || bytes[$0] == .ascii("#"))
    }
    return String(decoding: bytes[..<(comment ?? bytes.count)], as: UTF8.self).trimmed
  }
}
