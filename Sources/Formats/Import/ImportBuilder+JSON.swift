import Core

/// What the JSON formats have in common.
extension ImportBuilder {
  /// Reads each item as a row.
  mutating func readItems(_ items: [JSON], _ read: (JSON, inout ImportBuilder) throws -> Void) {
    for (index, item) in items.enumerated() {
      readRow("item \(index + 1)") { builder in
        try read(item, &builder)
      }
    }
  }

  /// The time that is written in a member of `item`, or `nil` if that is missing or empty.
  mutating func moment(_ name: String, in item: JSON) throws -> Moment? {
    let value = item[loosely: name]
    if value.isNull || value == "" { return nil }

    let orders = options.dateOrder.map { [$0] } ?? DateOrder.allCases
    let readings = orders.compactMap { order in WrittenTime(value.string ?? "", order) }
    guard let written = readings.first else {
      throw Refusal.invalid("\(name): \(value.isNot("a date and time"))")
    }
    guard readings.allSatisfy({ $0.day == written.day }) else {
      throw Refusal.invalid("\(name): \(DateOrder.doubt(about: value.description))")
    }
    return try moment(written)
  }

  /// Reads a goal that is a number of `unit` seconds, or text such as `16h`. Zero is no goal.
  mutating func goal(_ value: JSON, unit: Double, ofFastFrom start: Moment) -> Int? {
    goal(value.string ?? value.description, ofFastFrom: start) { text in
      guard let amount = Double(text) else { return try Length.goal(text) }
      return amount == 0 ? nil : try Length.checked(amount * unit)
    }
  }
}
