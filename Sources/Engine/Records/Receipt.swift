/// A note that something has gone out, such as an alert, so that undo and redo do not repeat it.
package struct Receipt: BookkeepingRecord, Fielded {
  /// What went out. Each feature has its own functions that make these.
  package struct Subject {
    package let key: String

    package init(key: String) {
      self.key = key
    }
  }

  /// How many are kept, which is two for each step that undo can reach back over.
  package static let limit: Int = 4096

  package static let kind: String = "marks"
  package static let blank: Receipt = Receipt(key: "", number: 0)
  package static let fields: [Field<Receipt>] = [
    Field("key", \.key),
    Field("number", \.number, required: true),
  ]
  package static let byAge: Index<Receipt> = Index { $0.number }
  package static let indexes: [Index<Receipt>] = [byAge]

  package var key: String
  /// Counts up, so the oldest has the lowest.
  package var number: Int

  package func validate() throws {
    try number.checkAsCounter()
  }
}

extension State {
  package func hasReceipt(for subject: Receipt.Subject) -> Bool {
    records(Receipt.self)[subject.key] != nil
  }
}

extension Transaction {
  /// A receipt's key has the times of what it is about, which may have been deleted.
  package mutating func dropReceiptsNotInUse() {
    let inUse = Set(catalog.features.flatMap { $0.receiptsInUse(in: state) }.map(\.key))
    for receipt in state.records(Receipt.self) where !inUse.contains(receipt.key) {
      remove(receipt)
    }
  }

  /// Notes that something has gone out, unless that is noted already.
  package mutating func keepReceipt(for subject: Receipt.Subject) {
    guard !state.hasReceipt(for: subject) else { return }
    let newest = state.records(Receipt.self).last(by: Receipt.byAge)
    put(Receipt(key: subject.key, number: (newest?.number ?? 0) + 1))

    let receipts = state.records(Receipt.self)
    if receipts.count > Receipt.limit, let oldest = receipts.first(by: Receipt.byAge) {
      remove(oldest)
    }
  }
}
