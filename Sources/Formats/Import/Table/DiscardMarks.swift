import Core

/// The columns in which a row says that it was deleted, cancelled or only planned.
struct DiscardMarks {
  private static let deletedWords: Set<String> = ["deleted", "isdeleted", "removed", "trashed"]
  private static let deletedFillers: Set<String> = [
    "is", "was", "at", "on", "date", "time", "flag",
  ]
  /// A spreadsheet writes `false` in its own language.
  private static let wordsForNo: Set<String> = ImportBuilder.wordsForNothing.union([
    "false", "no", "n", "f", "falsch", "faux", "falso",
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
      throw Refusal.invalid("It was deleted.")
    }
    if let status = row.text(at: status), Self.discardedStatuses.contains(status.looseName) {
      throw Refusal.invalid("Its status is \(status.quoted).")
    }
  }

  private static func meansNo(_ mark: String) -> Bool {
    wordsForNo.contains(mark.lowercased()) || Spreadsheet.number(mark, isWhole: false) == 0
  }
}
