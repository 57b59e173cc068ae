import Core
import Formats

/// A review as Markdown, with each to-do and each entry in full.
struct ReviewPage {
  let words: ReviewWords

  private var review: Review { words.review }

  var lines: [String] {
    let completed = review.completed.map {
      "- [x] " + Markdown.literal(words.line(forCompleted: $0))
    }
    let due = review.next.due.map { "- [ ] " + Markdown.literal(words.line(forDue: $0)) }
    let blocks =
      [["# " + words.title]]
      + section("Fasts", words.fasts, [table])
      + section("Weight", words.weight)
      + section("Tracked", words.time)
      + section("Completed", words.completed.map { $0 + "." }, [completed])
      + section("Written", words.written.map { $0 + "." }, review.entries.flatMap(blocks))
      + section("Next", words.next, [due])
    return Array(blocks.filter { !$0.isEmpty }.joined(separator: [""]))
  }

  private var table: [String] {
    guard let (titles, rows) = words.fastTable() else { return [] }
    return ([titles, titles.map { _ in "---" }] + rows).map(Markdown.row)
  }

  private func blocks(of entry: Entry) -> [[String]] {
    [["### " + words.dated(entry.local)], Markdown.quotation(entry.text)]
  }

  private func section(_ title: String, _ summary: String?, _ body: [[String]] = []) -> [[String]] {
    guard let summary else { return [] }
    return [["## " + title], [Markdown.literal(summary)]] + body
  }
}
