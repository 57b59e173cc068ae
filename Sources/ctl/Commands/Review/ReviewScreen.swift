import Core

/// A review in the terminal. A week fills 24 lines, since each list has only its first few.
struct ReviewScreen {
  private static let labelWidth = 11
  private static let listedLines = 2

  let words: ReviewWords
  let listsAll: Bool

  private var review: Review { words.review }
  private var width: Int { Terminal.width ?? .max }

  var lines: [String] {
    let others =
      section("Weight", words.weight) + section("Focus", words.focus) + completed + written
      + section("Next", words.next, items: review.next.due.map(words.line(forDue:)))
    let head = words.title.wrapped(to: width).map { $0.styled(.bold) }
    return head + section("Fasts", words.fasts) + table + (others.isEmpty ? [] : [""] + others)
  }

  private var table: [String] {
    guard let (titles, rows) = words.fastTable else { return [] }
    let isOfDays = review.fasts.periods.isEmpty
    var table = Table(titles.map { isOfDays || $0 == titles.first ? .left($0) : .right($0) })
    for row in rows {
      table.add(row)
    }
    return [""] + table.lines
  }

  private var completed: [String] {
    let latestFirst = review.completed.reversed().map(words.line(forCompleted:))
    return section(
      "Completed", words.completed.map { $0 + ending(after: latestFirst) }, items: latestFirst)
  }

  private var written: [String] {
    let latestFirst = review.entries.reversed().map { entry in
      "\(words.dated(entry.local)): \(entry.text.shortened(to: Table.widestColumn))"
    }
    return section(
      "Written", words.written.map { $0 + ending(after: latestFirst) }, items: latestFirst)
  }

  private func ending(after items: [String]) -> String {
    listsAll || items.count <= Self.listedLines ? "." : ". These are the latest; --all lists each."
  }

  private func section(_ title: String, _ summary: String?, items: [String] = []) -> [String] {
    guard let summary else { return [] }
    let room = Terminal.room(after: Self.labelWidth, atLeast: 1)
    let listed = items.prefix(listsAll ? .max : Self.listedLines)
    let lines = summary.wrapped(to: room) + listed.map { $0.sanitized.cut(to: room) }
    return lines.enumerated().map { position, line in
      (position == 0 ? title : "").padded(to: Self.labelWidth).styled(.bold) + line
    }
  }
}
