/// The text of `config.ini`, for reading or changing one setting. All else stays as it was written.
package struct ConfigurationText {
  /// A line that gives a setting its value, or would without the `;` in front.
  private struct SettingLine {
    let index: Int
    let isCommentedOut: Bool
    /// Up to the `=`, and after it.
    let head: String
    let tail: String
  }

  private var lines: [String]
  private let lineEnding: String
  private let settings: [Setting]

  package init(_ text: String, settings: [Setting]) {
    self.settings = settings
    lines = text.lines
    if lines.last == "" { lines.removeLast() }
    lineEnding = text.contains("\r\n") ? "\r\n" : "\n"
  }

  package var text: String {
    lines.map { line in line + lineEnding }.joined()
  }

  /// The value as it is written. Of several lines, the last counts.
  package func value(of setting: Setting) -> String? {
    guard let line = lines(of: setting).last(where: { !$0.isCommentedOut }) else { return nil }
    return Configuration.value(in: line.tail.trimmed)
  }

  /// Changes the setting's line, or adds one. A value that the setting does not take is refused.
  package mutating func set(_ setting: Setting, to value: String) throws {
    let written = try Self.written(value, for: setting)
    let found = lines(of: setting)
    if let line = found.last(where: { !$0.isCommentedOut }) {
      lines[line.index] = "\(line.head)= \(written)\(Self.comment(in: line.tail))"
      return
    }

    let newLine = "\(setting.key) = \(written)"
    if let example = found.last {
      lines.insert(newLine, at: example.index + 1)
    } else if let end = endOfSection(setting.section) {
      lines.insert(newLine, at: end)
    } else {
      if let last = lines.last, !last.trimmed.isEmpty { lines.append("") }
      lines += ["[\(setting.section)]", newLine]
    }
  }

  /// Turns the setting's lines into comments, so that their own comments stay. A secret does not.
  package mutating func unset(_ setting: Setting) {
    for line in lines(of: setting) where !line.isCommentedOut {
      let withoutValue = "\(line.head)=\(Self.comment(in: line.tail))"
      lines[line.index] = ";" + (setting.isSecret ? withoutValue : lines[line.index])
    }
  }

  /// Whether it has a credential or a private address, even in a line that is commented out.
  package var holdsSecret: Bool {
    settings.filter(\.isSecret).contains { setting in
      let values = lines(of: setting).map { Configuration.value(in: $0.tail.trimmed) }
      return values.contains { !$0.isEmpty && $0 != setting.example }
    }
  }

  private func lines(of setting: Setting) -> [SettingLine] {
    indices(inSection: setting.section).compactMap { index in
      guard let (head, tail) = lines[index].halves(at: "=") else { return nil }
      let uncommented = head.trimmed.after(";") ?? head.trimmed.after("#")
      guard Configuration.key(in: uncommented ?? head) == setting.key else { return nil }
      return SettingLine(index: index, isCommentedOut: uncommented != nil, head: head, tail: tail)
    }
  }

  /// The lines of a section, headings included. It may stand in the file more than once.
  private func indices(inSection name: String) -> [Int] {
    var isInSection = false
    return lines.indices.filter { index in
      if let heading = lines[index].trimmed.after("[") {
        isInSection = (try? Configuration.sectionName(in: heading, settings)) == name
      }
      return isInSection
    }
  }

  /// Comments at a section's end are most likely about the next one, so a new line goes before them.
  private func endOfSection(_ name: String) -> Int? {
    let lastWithContent = indices(inSection: name).last { index in
      guard let first = lines[index].trimmed.utf8.first else { return false }
      return !first.beginsComment
    }
    return lastWithContent.map { $0 + 1 }
  }

  /// The value in the first spelling that reads back as itself, also with a comment after it.
  private static func written(_ value: String, for setting: Setting) throws -> String {
    guard value.sanitized.isSame(as: value) else {
      throw Refusal.invalid("\(setting.name): The value holds a line break or a control character.")
    }
    var trial = Configuration()
    try Refusal.naming(setting.name) { try setting.apply(&trial, value) }

    let spellings = [value, "\"\(value)\"", "'\(value)'"]
    let faithful = spellings.first { spelling in
      [spelling, spelling + " ; comment"].allSatisfy { line in
        Configuration.value(in: line.trimmed).isSame(as: value)
      }
    }
    guard let faithful else {
      throw Refusal.invalid("\(setting.name): The value has both kinds of quote, and a ; or a #.")
    }
    return faithful
  }

  /// The comment after a value, with the spaces before it.
  private static func comment(in tail: String) -> String {
    let value = Configuration.value(in: tail.trimmed)
    let bytes = Array(tail.utf8)
    for index in bytes.indices where bytes[index].beginsComment {
      let before = String(decoding: bytes[..<index], as: UTF8.self)
      guard Configuration.value(in: before.trimmed).isSame(as: value) else { continue }
      let gap = bytes[..<index].reversed().prefix(while: \.isBlank).count
      return String(repeating: " ", count: max(gap, 1))
        + String(decoding: bytes[index...], as: UTF8.self)
    }
    return ""
  }
}
