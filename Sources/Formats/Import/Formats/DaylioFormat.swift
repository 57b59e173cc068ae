import Core

/// The CSV that Daylio exports. A row's mood becomes a reading from 1 to 5, and its note an entry
/// with the activities as tags.
///
///     full_date,date,weekday,time,mood,activities,note_title,note
struct DaylioFormat: ImportFormat {
  private static let kind: String = "mood"
  /// The app's own moods in English. The file does not have the level of any other.
  private static let levels: [String: Int] = ["awful": 1, "bad": 2, "meh": 3, "good": 4, "rad": 5]
  /// A note is HTML, with only these tags and entities. The ampersand comes last.
  private static let markup: KeyValuePairs<String, String> = [
    "<br>": "\n", "<br/>": "\n", "<br />": "\n", "<p>": "", "</p>": "\n", "<b>": "", "</b>": "",
    "<i>": "", "</i>": "", "<u>": "", "</u>": "", "<ul>": "\n", "</ul>": "", "<ol>": "\n",
    "</ol>": "", "<li>": "- ", "</li>": "\n", "&nbsp;": " ", "&lt;": "<", "&gt;": ">",
    "&quot;": "\"", "&amp;": "&",
  ]

  /// The raw values are the titles. Early versions have a year in place of the full date.
  private enum Column: String, CaseIterable {
    case fullDate = "full_date"
    case title = "note_title"
    case year, date, weekday, time, mood, activities, note
  }

  private struct Row {
    let row: Table.Row
    let positions: [Column: Int]

    subscript(column: Column) -> String? { row.text(at: positions[column]) }

    var stamp: String {
      let day: [Column] = self[.fullDate] == nil ? [.date, .year] : [.fullDate]
      let parts = (day + [.time]).compactMap { column in row.dateOrTime(at: positions[column]) }
      return parts.joined(separator: " ")
    }

    var activities: [String] {
      self[.activities]?.split(separator: "|").compactMap(\.trimmed.nonEmpty) ?? []
    }
  }

  func read(_ file: ImportFile) throws -> Import? {
    guard let table = try file.csv(where: { Self.positions(in: $0) != nil }),
      let positions = Self.positions(in: table)
    else { return nil }

    var builder = ImportBuilder(file.options, reading: Reading.self)
    let rows = table.rows.map { Row(row: $0, positions: positions) }
    let order = try builder.dateOrder(of: rows.map(\.stamp))
    for row in rows {
      builder.kind = Reading.self
      builder.readRow(row.row.place) { builder in
        try table.refuseIfUnfit(row.row)
        guard let written = WrittenTime(row.stamp, order), written.time != nil else {
          throw Refusal.invalid("\(row.stamp.quoted) is not a date and time.")
        }
        read(row, at: try builder.time(written), into: &builder)
      }
    }
    builder.finishReadings()
    builder.sort(Entry.self) { $0.at }
    table.omitAll(besides: Set(positions.values), in: &builder)
    return builder.result(as: .daylio)
  }

  private static func positions(in table: Table) -> [Column: Int]? {
    var positions: [Column: Int] = [:]
    for column in Column.allCases {
      positions[column] = table.titles.firstIndex { $0.text.looseName == column.rawValue.looseName }
    }
    let hasDates = positions[.fullDate] != nil || positions[.year] != nil
    let hasRest = [Column.time, .mood, .activities].allSatisfy { positions[$0] != nil }
    return hasDates && hasRest ? positions : nil
  }

  /// The mood and the note are each taken even if the other cannot be.
  private func read(_ row: Row, at time: RowTime, into builder: inout ImportBuilder) {
    builder.readRow(row.row.place) { builder in
      try addMood(of: row, at: time, into: &builder)
    }
    var note = row[.note] ?? ""
    for (html, plain) in Self.markup {
      note.replace(html, with: plain)
    }
    guard let text = "\(row[.title] ?? "")\n\(note.trimmed)".trimmed.nonEmpty else { return }
    builder.kind = Entry.self
    builder.readRow(row.row.place) { builder in
      try builder.addEntry(text, at: time, tags: row.activities)
    }
  }

  /// The reading's note has the mood's name and the activities, since a row may have no entry.
  private func addMood(of row: Row, at time: RowTime, into builder: inout ImportBuilder) throws {
    guard let name = row[.mood] else { throw Refusal.invalid("It has no mood.") }
    let key = name.lowercased()
    guard let level = builder.options.moods[key] ?? Self.levels[key] else {
      throw Refusal.invalid(
        """
        The file does not have the level of the mood \(name.quoted). Import it again with one from \
        1 (worst) to 5 (best), as in --moods \("\(name.sanitized)=3".shellWord).
        """)
    }
    let parts = [name, row.activities.joined(separator: ", ").nonEmpty].compactMap(\.self)
    try builder.addReading(
      Amount(Double(level), unit: nil), of: Self.kind, at: time, note: parts.joined(separator: ": ")
    )
  }
}
