import Core

/// The text of jrnl, in which an entry begins at a line such as `[2025-04-02 08:15] Title`.
///
/// The first heading shows how the file spells them. A stamp that is spelled otherwise, as those of
/// a pasted chat are, is a part of an entry's text. As in jrnl, a heading in brackets may lack
/// its time.
struct JournalFormat: ImportFormat {
  enum Condition {
    /// The user said that the file is a journal.
    case declared
    /// Its first line is a heading with brackets.
    case firstLineIsInBrackets
    /// One of its first lines is a heading.
    case recognised
  }

  /// How much of the file is searched for the first entry, in scalars.
  private static let openingLength: Int = 2000
  /// How many lines of other text may stand above the first entry.
  private static let titleLineLimit: Int = 3

  let when: Condition

  /// An entry as it stands in the file. Its date can be read only once all dates have been seen.
  private struct Section {
    let lineNumber: Int
    /// The heading as it is written.
    let line: String
    let heading: JournalHeading
    let followsEmptyLine: Bool
    var body: [String] = []

    var text: String { text(with: body) }

    /// The text that releases 1 and 2 took its id from. That ended at any stamp with a time in
    /// brackets, and took in the following entries that have no time.
    func formerText(followedBy later: ArraySlice<Section>) -> String? {
      guard heading.hasTime else { return nil }
      let joined = later.prefix { !$0.heading.hasTime }.flatMap { [$0.line] + $0.body }
      let lines = (body + joined).prefix { JournalHeading(inBrackets: $0)?.hasTime != true }
      let former = text(with: Array(lines))
      return former.utf8.count <= Limit.text ? former : nil
    }

    private func text(with lines: [String]) -> String {
      ([heading.title] + lines).joined(separator: "\n").trimmed
    }
  }

  func read(_ file: ImportFile) throws -> Import? {
    guard when != .declared || file.options.format == .jrnl else { return nil }
    guard let first = firstHeading(in: file.text) else {
      if let stamp = file.opening.lines.first.flatMap(JournalHeading.possibleStamp) {
        throw Refusal.invalid(
          """
          This looks like a journal, but Vigil cannot read the time \(stamp.quoted). If it is jrnl's, \
          use "jrnl --format json | ctl import -".
          """)
      }
      guard when == .declared else { return nil }
      throw Refusal.invalid("No line begins with a date and a time, as an entry does.")
    }

    var builder = ImportBuilder(file.options, reading: Entry.self)
    let sections = sections(of: file.text, spelled: first.spelling, builder: &builder)
    guard when == .declared || first.isInBrackets || looksLikeJournal(sections) else { return nil }

    let order = try builder.dateOrder(of: sections.map(\.heading.stamp))
    for (index, section) in sections.enumerated() {
      builder.readRow("line \(section.lineNumber)") { builder in
        guard let written = WrittenTime(section.heading.stamp, order) else {
          throw Refusal.invalid("\(section.heading.stamp.quoted) is not a date.")
        }
        try builder.addEntry(
          section.text, at: builder.time(written),
          formerText: section.formerText(followedBy: sections[(index + 1)...]))
      }
    }
    return builder.result(as: .jrnl)
  }

  private func firstHeading(in text: String) -> JournalHeading? {
    let opening = when == .declared ? text : String(text.unicodeScalars.prefix(Self.openingLength))
    let lines = opening.lines.filter { !$0.trimmed.isEmpty }
    let candidates =
      switch when {
      case .declared: lines[...]
      case .firstLineIsInBrackets: lines.prefix(1)
      case .recognised: lines.prefix(Self.titleLineLimit + 1)
      }
    let headings = candidates.lazy.compactMap { line in
      JournalHeading(inBrackets: line)
        ?? (when == .firstLineIsInBrackets ? nil : JournalHeading(withoutBrackets: line))
    }
    return headings.first
  }

  /// A log, a table and a list of to-dos can have lines that begin with a time too. But they have
  /// no empty line above each, and no words after it.
  private func looksLikeJournal(_ sections: [Section]) -> Bool {
    let likeEntries = sections.count { section in
      let title = section.heading.title
      let opening = title.prefix { !$0.isLetter }
      return section.followsEmptyLine && opening.count < title.count
        && !opening.contains(where: \.isNumber)
    }
    let todoLines = sections.flatMap(\.body).map(TodoText.Head.init).count { head in
      head.isDone || head.priority != nil
    }
    return likeEntries * 2 > sections.count && todoLines < sections.count
  }

  private func sections(
    of text: String, spelled first: JournalHeading.Spelling, builder: inout ImportBuilder
  ) -> [Section] {
    var spelling = first
    var sections: [Section] = []
    var otherStamps: [Int] = []
    var followsEmptyLine = true
    for (lineNumber, line) in zip(1..., text.lines) {
      defer { followsEmptyLine = line.trimmed.isEmpty }
      let heading =
        JournalHeading(inBrackets: line)
        ?? (spelling.isInBrackets ? nil : JournalHeading(withoutBrackets: line))
      if let heading {
        let new = Section(
          lineNumber: lineNumber, line: line, heading: heading,
          followsEmptyLine: followsEmptyLine || sections.isEmpty)
        if isEntry(new, after: sections.last, in: spelling) {
          sections.append(new)
          if !spelling.hasTime, heading.hasTime { spelling = heading.spelling }
          continue
        }
      }
      if heading != nil || JournalHeading.possibleStamp(in: line) != nil {
        otherStamps.append(lineNumber)
      }

      if let last = sections.indices.last {
        sections[last].body.append(line)
      } else if !line.trimmed.isEmpty {
        builder.omit("Line \(lineNumber), \(line.quoted), which stands above the first entry.")
      }
    }
    if let first = otherStamps.first {
      builder.guess(
        """
        A stamp that is written unlike the headings is kept as text. That goes for \
        \(otherStamps.count.counted("line")), from line \(first) on. If those are \
        entries, undo the import, and use "jrnl --format json" or a file for each spelling.
        """)
    }
    return sections
  }

  /// Journals that were joined may differ in their clocks. Such a heading is known by its place: it
  /// follows an empty line, and is no earlier than the entry above it.
  private func isEntry(
    _ section: Section, after previous: Section?, in spelling: JournalHeading.Spelling
  ) -> Bool {
    let own = section.heading.spelling
    if own == spelling { return true }
    guard own.isInBrackets == spelling.isInBrackets, own.isIndented == spelling.isIndented else {
      return false
    }
    guard own.hasTime, spelling.hasTime else {
      return own.date.hasPrefix(spelling.date) || spelling.date.hasPrefix(own.date)
    }
    guard own.date == spelling.date, section.followsEmptyLine, let previous else { return false }
    return DateOrder.usual.contains { order in
      guard let earlier = WrittenTime(previous.heading.stamp, order),
        let later = WrittenTime(section.heading.stamp, order)
      else { return false }
      return (earlier.day, earlier.time ?? 0) <= (later.day, later.time ?? 0)
    }
  }
}
