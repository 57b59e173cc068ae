import Core

/// A review in the terminal. Its lists are as long as leaves a week on one screen.
struct ReviewScreen {
  private static let labelWidth = 11
  /// A usual terminal's, less one for the prompt.
  private static let screenLines = 23
  private static let listLengths = 1...8

  let words: ReviewWords
  let listsAll: Bool

  private var review: Review { words.review }

  var lines: [String] {
    guard !listsAll else { return lines(listing: .max) }
    let fitting = Self.listLengths.last { lines(listing: $0).count <= Self.screenLines }
    return lines(listing: fitting ?? Self.listLengths.lowerBound)
  }

  /// With at most `limit` lines in each list.
  private func lines(listing limit: Int) -> [String] {
    let completed = review.completed.reversed().prefix(limit).map(words.line(forCompleted:))
    let written = review.entries.reversed().prefix(limit).map { entry in
      "\(words.dated(entry.local)): \(entry.text.shortened(to: Table.widestColumn))"
    }
    let due = review.next.due.prefix(limit).map(words.line(forDue:))

    var others = section("Weight", words.weight) + section("Tracked", words.time)
    others += list("Completed", words.completed, completed, of: review.completed.count)
    others += list("Written", words.written, written, of: review.entries.count)
    others += section("Next", words.next, items: due)

    let title = words.title.wrapped(to: Terminal.width ?? .max).map { $0.styled(.bold) }
    let blocks = [title + section("Fasts", words.fasts), fastLines, others]
    return Array(blocks.filter { !$0.isEmpty }.joined(separator: [""]))
  }

  private var fastLines: [String] {
    guard let whole = table(isBrief: false) else { return [] }
    return whole.naturalWidth <= Terminal.width ?? .max
      ? whole.lines : table(isBrief: true)?.lines ?? []
  }

  private func table(isBrief: Bool) -> Table? {
    guard let (titles, rows) = words.fastTable(isBrief: isBrief) else { return nil }
    let isOfDays = review.fasts.periods.isEmpty
    var table = Table(titles.map { isOfDays || $0 == titles.first ? .left($0) : .right($0) })
    for row in rows {
      table.add(row)
    }
    return table
  }

  private func list(_ title: String, _ summary: String?, _ latest: [String], of count: Int)
    -> [String]
  {
    let ending = latest.count < count ? ", the latest first. --all lists each." : "."
    return section(title, summary.map { $0 + ending }, items: latest)
  }

  private func section(_ title: String, _ summary: String?, items: [String] = []) -> [String] {
    guard let summary else { return [] }
    let room = Terminal.room(after: Self.labelWidth, atLeast: 1)
    let lines = summary.wrapped(to: room) + items.map { $0.sanitized.cut(to: room) }
    return lines.enumerated().map { position, line in
      (position == 0 ? title : "").padded(to: Self.labelWidth).styled(.bold) + line
    }
  }
}
