/// The number that a record had at the latest wipe, which it gets back if it is imported again.
package struct WipedNumber: BookkeepingRecord, Fielded {
  package static let kind: String = "wiped"
  package static let blank: WipedNumber = WipedNumber(key: "", number: 0)
  package static let fields: [Field<WipedNumber>] = [
    Field("key", \.key),
    Field("number", \.number, required: true),
  ]

  package var key: String
  package var number: Int

  fileprivate static func key<Kind: Numbered>(of record: Kind) -> String {
    Kind.kind + record.id
  }
}

extension State {
  package func hadItsNumberAtLastWipe(_ record: some Numbered) -> Bool {
    guard record.number > 0 else { return false }
    return records(WipedNumber.self)[WipedNumber.key(of: record)]?.number == record.number
  }
}

extension Transaction {
  /// Notes the number of every record, in place of those from the wipe before.
  package mutating func rememberNumbers(ofWiped wiped: State) {
    removeAll(WipedNumber.self)
    for type in catalog.numberedTypes {
      rememberNumbers(of: type, in: wiped)
    }
  }

  private mutating func rememberNumbers<Kind: Numbered>(of _: Kind.Type, in wiped: State) {
    for record in wiped.records(Kind.self) {
      put(WipedNumber(key: WipedNumber.key(of: record), number: record.number))
    }
  }
}
