/// A note that something went out, such as an alert, so that undo and redo do not send it again.
struct Mark: Record, Fielded {
  /// More than undo can reach back over.
  static let limit: Int = 4096

  static let kind: String = "marks"
  static let layout: Layout = .hidden
  static let blank: Mark = Mark(key: "", number: 0)
  static let fields: [Field<Mark>] = [Field("key", \.key), Field("number", \.number)]
  static let byAge: Index<Mark> = Index { $0.number }
  static let indexes: [Index<Mark>] = [byAge]

  var key: String
  var number: Int
}

extension State {
  func isMarked(_ key: String) -> Bool { records(Mark.self)[key] != nil }

  /// Leaves a mark, and says whether it is new.
  @discardableResult
  mutating func mark(_ key: String) -> Bool {
    guard !isMarked(key) else { return false }
    put(Mark(key: key, number: (records(Mark.self).last(by: Mark.byAge)?.number ?? 0) + 1))
    if records(Mark.self).count > Mark.limit, let oldest = records(Mark.self).first(by: Mark.byAge)
    {
      remove(oldest)
    }
    return true
  }
}
