import Core

extension Import {
  /// Reads jrnl's text, where an entry begins at a line such as `[2025-04-02 08:15] Title`.
  ///
  /// Unless the first entry `mustLead`, a few lines may stand above it.
  mutating func readJournal(_ text: String, mustLead: Bool) throws -> Bool {
    func heading(_ line: String) -> (date: String, title: String)? {
      guard let (date, title) = line.trimmed.after("[")?.halves(at: "]"), date.utf8.count < 60,
        DateOrder.allCases.contains(where: { WrittenTime(date, $0)?.time != nil })
      else { return nil }
      return (date, title)
    }
    let opening = String(text.unicodeScalars.prefix(2000)).lines.filter { !$0.trimmed.isEmpty }
    guard opening.prefix(mustLead ? 1 : 4).contains(where: { heading($0) != nil }) else {
      return false
    }
    format = "jrnl"
    var entries: [(line: Int, date: String, body: [String])] = []
    for (index, line) in text.lines.enumerated() {
      if let (date, title) = heading(line) {
        entries.append((index + 1, date, [title.trimmed]))
      } else if !entries.isEmpty {
        entries[entries.count - 1].body.append(line)
      } else if !line.trimmed.isEmpty {
        remarks.append(
          "Line \(index + 1), \(line.quoted), stands above the first entry and is left out.")
      }
    }
    let order = try DateOrder.settle(entries.map(\.date), told: options.dateOrder)
    for (line, date, body) in entries {
      row("line \(line)") { file in
        let at = try file.moment(
          WrittenTime(date, order) ?! Refusal.invalid("\(date.quoted) is not a date."))
        let text = body.joined(separator: "\n").trimmed
        let entry = try Entry(
          id: file.id(for: "\(at.instant) \(text)"), text: text, at: at.instant,
          offset: at.offset ?? 0)
        file.rows.append(try entry.applying([.tags(Entry.tags(in: text))]).row)
      }
    }
    return true
  }
}
