/// A note that something has gone out, such as an alert, so that undo and redo do not repeat it.
struct Receipt: BookkeepingRecord, Fielded {
  /// What went out. Each feature has its own functions that make these.
  struct Subject {
    let key: String
  }

  /// How many are kept, which is two for each step that undo can reach back over.
  static let limit: Int = 4096

  static let kind: String = "marks"
  static let blank: Receipt = Receipt(key: "", number: 0)
  static let fields: [Field<Receipt>] = [
    Field("key", \.key),
    Field("number", \.number, required: true),
  ]
  static let byAge: Index<Receipt> = Index { $0.number }
  static let indexes: [Index<Receipt>] = [byAge]

  var key: String
  /// Counts up, so the oldest has the lowest.
  var number: Int

  func validate() throws {
    try number.checkAsCounter()
  }
}

extension State {
  func hasReceipt(for subject: Receipt.Subject) -> Bool {
    records(Receipt.self)[subject.key] != nil
  }
}

extension Transaction {
  /// A receipt's key has the times of what it is about, which may have been deleted.
  mutating func dropReceiptsNotInUse() {
    let inUse = Set(Catalog.features.flatMap { $0.receiptsInUse(in: state) }.map(\.key))
    for receipt in state.records(Receipt.self) where !inUse.contains(receipt.key) {
      remove(receipt)
    }
  }

  /// Notes that something has gone out, unless that is noted already.
  mutating func keepReceipt(for subject: Receipt.Subject) {
    guard !state.hasReceipt(for: subject) else { return }
    let newest = state.records(Receipt.self).last(by: Receipt.byAge)
    put(Receipt(key: subject.key, number: (newest?.number ?? 0) + 1))

    let receipts = state.records(Receipt.self)
    if receipts.count > Receipt.limit, let oldest = receipts.first(by: Receipt.byAge) {
      remove(oldest)
    }
  }
}
