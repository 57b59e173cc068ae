import Core

/// The text of jrnl, in which an entry begins at a line such as `[2025-04-02 08:15] Title`.
struct JournalFormat: ImportFormat {
  /// How much of the file is searched for the first entry, in scalars.
  private static let openingLength: Int = 2000

  /// How many lines of other text may stand above the first entry.
  let linesAllowedAbove: Int

  /// The line that begins an entry.
  private struct Heading {
    /// Text between brackets that is this long is no date.
    private static let dateLengthLimit: Int = 60

    let date: String
    let title: String

    init?(_ line: String) {
      guard let halves = line.trimmed.after("[")?.halves(at: "]") else { return nil }
      let date = halves.before
      guard date.utf8.count < Self.dateLengthLimit,
        DateOrder.allCases.contains(where: { order in WrittenTime(date, order)?.time != nil })
      else { return nil }
      self.date = date
      title = halves.after.trimmed
    }
  }

  /// An entry as it stands in the file. Its date can be read only once all dates have been seen.
  private struct Section {
    let lineNumber: Int
    let date: String
    var lines: [String]
  }

  func read(_ file: ImportFile) throws -> Import? {
    guard beginsWithEntry(file.text) else { return nil }

    var builder = ImportBuilder(file.options)
    let sections = sections(of: file.text, builder: &builder)
    let order = try DateOrder.determine(for: sections.map(\.date), chosen: file.options.dateOrder)
    for section in sections {
      builder.readRow("line \(section.lineNumber)") { builder in
        try readEntry(section, order: order, into: &builder)
      }
    }
    return builder.result(as: .jrnl)
  }

  private func beginsWithEntry(_ text: String) -> Bool {
    let opening = String(text.unicodeScalars.prefix(Self.openingLength))
    let lines = opening.lines.filter { !$0.trimmed.isEmpty }
    return lines.prefix(linesAllowedAbove + 1).contains { Heading($0) != nil }
  }

  private func sections(of text: String, builder: inout ImportBuilder) -> [Section] {
    var sections: [Section] = []
    for (lineNumber, line) in zip(1..., text.lines) {
      if let heading = Heading(line) {
        sections.append(Section(lineNumber: lineNumber, date: heading.date, lines: [heading.title]))
      } else if let last = sections.indices.last {
        sections[last].lines.append(line)
      } else if !line.trimmed.isEmpty {
        builder.remark(
          "Line \(lineNumber), \(line.quoted), stands above the first entry and is left out.")
      }
    }
    return sections
  }

  private func readEntry(
    _ section: Section, order: DateOrder, into builder: inout ImportBuilder
  ) throws {
    guard let written = WrittenTime(section.date, order) else {
      throw Refusal.invalid("\(section.date.quoted) is not a date.")
    }
    let moment = try builder.moment(written)
    let text = section.lines.joined(separator: "\n").trimmed
    let id = builder.id(for: "\(moment.instant) \(text)")
    let entry = try Entry(id: id, text: text, at: moment.instant, offset: moment.offset ?? 0)
    builder.add(try entry.applying([.tags(Entry.tags(in: text))]))
  }
}
