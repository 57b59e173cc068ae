import Core

/// What the formats with to-dos have in common.
extension ImportBuilder {
  /// Puts a rule that Vigil cannot hold at the end of a to-do's text, and says so.
  mutating func keepingAsText(_ rule: String, in item: Item) throws -> Item {
    remarkOnUnheldRule(rule, of: item)
    return try item.applying([.text("\(item.text) \(rule)")], at: nil)
  }

  /// Puts the last day of a series at the end of a to-do's text, and says so.
  mutating func keepingEnd(_ day: Day, in item: Item) throws -> Item {
    let word = "until:\(day)"
    remark(
      """
      \(item.text.quoted) repeats with no end, since Vigil cannot hold \(word.quoted). \
      That is kept in its text.
      """)
    return try item.applying([.text("\(item.text) \(word)")], at: nil)
  }

  mutating func remarkOnUnheldRule(_ rule: String, of item: Item) {
    remark(
      """
      \(item.text.quoted) does not repeat, since Vigil cannot hold the rule \(rule.quoted). \
      That is kept in its text.
      """)
  }

  /// Names the fields of open to-dos that are kept, but do nothing here.
  mutating func remarkOnExtras(of items: some Sequence<Item>) {
    let names = items.filter { !$0.completed }.flatMap { $0.extras.object?.keys ?? [] }
    guard !names.isEmpty else { return }
    let listed = Set(names).sorted().map(\.quoted).listed("and")
    remark("Vigil does not act on \(listed). \"ctl todo show\" has what a to-do came with.")
  }

  /// Adds to-dos from a format that does not say which belong to one series.
  ///
  /// A completed one that repeats gets the open one with its text and rule as its successor. So
  /// reopening and completing it again adds no second.
  mutating func addLinkingSeries(_ items: [Item]) {
    func series(of item: Item) -> String? {
      item.recurrence.map { "\($0) \(item.text)" }
    }

    var openIDs: [String: String] = [:]
    for item in items where !item.completed {
      if let series = series(of: item) { openIDs[series] = item.id }
    }
    for var item in items {
      if item.completed, let series = series(of: item) { item.next = openIDs[series] }
      add(item)
    }
  }
}
