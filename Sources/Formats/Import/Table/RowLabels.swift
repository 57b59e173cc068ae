import Core

/// The column in which each row says what or whose it is, as a time tracker's `Activity` and a
/// shared scale's `User` do.
struct RowLabels {
  private static let subjectWords: Set<String> = [
    "type", "activity", "category", "project", "task", "tag", "tags", "label", "event",
  ]
  private static let personWords: Set<String> = ["user", "name", "person", "profile", "member"]

  let position: Int
  /// In lower case.
  private let wanted: Set<String>
  /// Whether the user chose the label.
  private let isChosen: Bool

  /// The rows with the user's tag, if any column has that.
  init?(_ table: Table, tag: String?) {
    guard let tag else { return nil }
    self.init(table, wanted: [tag.lowercased()], isChosen: true)
  }

  /// The rows that say that they are fasts, if any does.
  init?(fastsIn table: Table) {
    self.init(table, wanted: ["fast", "fasting"], isChosen: false)
  }

  private init?(_ table: Table, wanted: Set<String>, isChosen: Bool) {
    let found = table.titles.indices.first { position in
      table.titles[position].has(anyOf: Self.subjectWords.union(Self.personWords))
        && table.rows.contains { row in
          !wanted.isDisjoint(with: Self.labels(in: row.text(at: position) ?? ""))
        }
    }
    guard let found else { return nil }
    position = found
    self.wanted = wanted
    self.isChosen = isChosen
  }

  func refuseIfOther(_ row: Table.Row) throws {
    let cell = row.text(at: position) ?? ""
    guard wanted.isDisjoint(with: Self.labels(in: cell)) else { return }
    // A fasting app may call one fast "Fast", and the next "16:8" or "Water fast".
    let mayBeFast =
      cell.isEmpty || Title(cell).has(anyOf: wanted) || (try? Length.goal(cell)) != nil
    guard isChosen || !mayBeFast else { return }
    throw Refusal.invalid(cell.isEmpty ? "It has no tag." : "It is marked \(cell.quoted).")
  }

  /// The names in a column of people, if there are several.
  static func people(in table: Table) -> [String] {
    guard let position = table.titles.firstIndex(where: { $0.means(personWords, with: ["id"]) })
    else { return [] }
    let names = Set(table.rows.compactMap { $0.text(at: position) })
    return names.count > 1 ? names.sorted() : []
  }

  private static func labels(in cell: String) -> [String] {
    cell.lowercased().split(separator: ",").map(\.trimmed)
  }
}
