/// One date that is a rest day whatever its weekday, as in a holiday.
///
/// Each date is a record, so that two machines can each take a different one out of a holiday.
struct RestDay: Numbered, Fielded {
  static let kind = "restDays"
  static let nature = Nature.userData(sync: .byField(SyncFields(texts: [])))
  static let noun = "rest day"
  static let allowsTwins = false
  static let blank = RestDay(id: "", day: Day(number: 0))

  static let fields: [Field<RestDay>] = [
    Field("id", \.id, required: true),
    Field("number", \.number),
    Field("day", \.day, required: true),
  ]

  static let byNumber = Index<RestDay> { $0.number }
  static let byDay = Index<RestDay> { $0.day.number }
  static let indexes = [byNumber, byDay]

  var id: String
  var number = 0
  var day: Day

  var key: String { id }
  var fingerprint: String { label }
  var label: String { day.description }

  func validate() throws {
    try validateIdentity()
  }

  static func merge(
    _ days: [RestDay], in transaction: inout Transaction, _ merge: inout Merge
  ) throws {
    try transaction.mergeNumbered(days, report: &merge.report) { _, _, _ in }
  }
}

extension Records<RestDay> {
  /// In their order. A date that two machines each added is there twice.
  func on(_ days: ClosedRange<Day>) -> AnyIterator<RestDay> {
    ordered(by: RestDay.byDay, in: days.lowerBound.number...days.upperBound.number)
  }
}
