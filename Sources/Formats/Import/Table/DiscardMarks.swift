import Core

/// The columns in which a row says that it was deleted, cancelled or only planned.
struct DiscardMarks {
  private static let deletedWords: Set<String> = ["deleted", "isdeleted", "removed", "trashed"]
  private static let deletedFillers: Set<String> = [
    "is", "was", "at", "on", "date", "time", "flag",
  ]
  /// A spreadsheet writes `true` and `false` in its own language.
  private static let wordsForYes: Set<String> = deletedWords.union([
    "true", "yes", "y", "t", "x", "ja", "wahr", "oui", "vrai", "verdadero", "vero", "waar",
    "истина",
  ])
  private static let wordsForNo: Set<String> = ImportBuilder.wordsForNothing.union([
    "false", "no", "n", "f", "nein", "falsch", "non", "faux", "falso", "onwaar", "ложь", "active",
    "\\n",
  ])
  private static let discardedStatuses: Set<String> = [
    "deleted", "removed", "discarded", "cancelled", "canceled", "planned", "scheduled",
  ]

  let deleted: Int?
  let status: Int?

  init(among titles: [Title]) {
    deleted = titles.firstIndex { title in
      title.means(Self.deletedWords, with: Self.deletedFillers)
        || title.text.looseName == "deletedat"
    }
    status = titles.firstIndex { $0.means(["status", "state"]) }
  }

  var positions: [Int] { [deleted, status].compactMap(\.self) }

  func refuseIfDiscarded(_ row: Table.Row) throws {
    if let mark = row.text(at: deleted), !Self.meansNo(mark) {
      guard !Self.meansYes(mark) else { throw Refusal.invalid("It was deleted.") }
      throw Refusal.invalid(
        "\(mark.quoted) does not say whether it was deleted. Write yes or no in that column.")
    }
    if let status = row.text(at: status), Self.discardedStatuses.contains(status.looseName) {
      throw Refusal.invalid("Its status is \(status.quoted).")
    }
  }

  /// A database writes `0`, or a date of zeros.
  private static func meansNo(_ mark: String) -> Bool {
    wordsForNo.contains(mark.lowercased()) || mark.allSatisfy("0.,-: ".contains)
  }

  /// The mark may also be the time of the deletion.
  private static func meansYes(_ mark: String) -> Bool {
    wordsForYes.contains(mark.lowercased()) || Double(mark) != nil || WrittenTime.isDate(mark)
  }
}
