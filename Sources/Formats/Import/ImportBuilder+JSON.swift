import Core

/// What the JSON formats have in common.
extension ImportBuilder {
  /// Reads each item as a row, unless it is marked as deleted.
  mutating func readItems(of file: JSONFile, _ read: (JSON, inout ImportBuilder) throws -> Void) {
    skipBrokenLines(of: file)
    let markNames = file.discardMarkNames
    let marks = DiscardMarks(among: markNames.map(Title.init))
    for (index, item) in file.items.enumerated() {
      readRow(file.place(ofItem: index)) { builder in
        try marks.refuseIfDiscarded(Table.Row(place: "", members: markNames, of: item))
        try read(item, &builder)
      }
    }
  }

  mutating func skipBrokenLines(of file: JSONFile) {
    for line in file.brokenLines {
      skip("line \(line.number)", because: line.reason)
    }
  }

  /// Names what the file's outer object holds beside its list, and beside the `known` members.
  mutating func omitSections(of file: JSONFile, besides known: [String] = []) {
    guard let section = file.section, let members = file.root.object else { return }
    let knownNames = Set(known.map(\.looseName))
    var single: [String] = []
    for (name, value) in members where value.holdsSomething {
      if name == section || knownNames.contains(name.looseName) { continue }
      if let list = value.array {
        omit("The section \(name.quoted), with \(list.count.counted("record")).")
      } else {
        single.append(name)
      }
    }
    omit("section", named: single)
  }

  /// Sorts the fasts that were read from a list, and names all else in the file.
  ///
  /// - Returns: `false` if the other members show that the list is not one of fasts after all.
  mutating func finishFasts(of file: JSONFile, knownMembers: [String]) -> Bool {
    let others = file.memberNames(besides: knownMembers)
    let titles = ([file.section ?? ""] + file.memberNames).map(Title.init)
    let subject = OtherSubject(titles: titles, unread: others.map(Title.init))
    guard subject.signs(given: records(Fast.self)).isEmpty else { return false }

    sortFasts()
    omitSections(of: file)
    omit("member", named: others, of: "each fast")
    return true
  }

  /// The time that is written in a member of `item`, or `nil` if that is missing or empty.
  mutating func time(_ name: String, in item: JSON) throws -> RowTime? {
    let value = item[loosely: name]
    if value.isNull || value == "" { return nil }

    let text = value.string ?? value.description
    let order = try Refusal.naming(name) { try dateOrder(ofOne: text) }
    guard let written = WrittenTime(text, order) else {
      throw Refusal.invalid("\(name): \(value.isNot("a date and time"))")
    }
    return try time(written, inZoneNamed: item[loosely: Self.zoneMember].string?.nonEmpty)
  }

  /// A member's date stands by itself, so only one with dots can be in doubt and still be read.
  private mutating func dateOrder(ofOne date: String) throws -> DateOrder {
    if let chosen = options.dateOrder { return chosen }
    let (order, doubtful) = try DateOrder.determine(for: [date])
    if doubtful != nil {
      guess("Dates with dots are read with the day first. --dates mdy turns that round.")
    }
    return order
  }

  /// The member in which a record may name the zone of its times.
  static let zoneMember: String = "timezone"

  /// Reads a goal that is a number of `unit` seconds, or text such as `16h`. Zero is no goal.
  mutating func goal(_ value: JSON, unit: Double, ofFastFrom start: RowTime) -> Int? {
    goal(value.string ?? value.description, ofFastFrom: start) { text in
      guard let amount = Double(text) else { return try Length.goal(text) }
      return amount == 0 ? nil : try Length.checked(amount * unit)
    }
  }
}
