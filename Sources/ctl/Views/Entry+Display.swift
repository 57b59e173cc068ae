import Core

extension Entry {
  /// A heading, and under it the whole text.
  func lines(_ wording: Wording) -> [String] {
    [heading(wording)] + text.hanging(from: "".indented)
  }

  func heading(_ wording: Wording) -> String {
    let tagList = tags.map { " @" + $0.sanitized }.joined()
    return numberAndTime(wording).styled(.bold) + tagList.styled(.dim)
  }

  /// Its time and the beginning of its text, in one line that fits the terminal.
  func shortLine(_ wording: Wording) -> String {
    let opening = numberAndTime(wording) + "  "
    let room = min(Terminal.room(after: opening.width, atLeast: 1), Table.widestColumn)
    let firstLine = text.lines.first ?? ""
    return opening.styled(.bold) + firstLine.sanitized.cut(to: room)
  }

  private func numberAndTime(_ wording: Wording) -> String {
    "#\(number)  \(wording.stamp(local))"
  }
}

extension Excerpt {
  /// To stand under a heading.
  var shownLines: [String] {
    let rest =
      otherLineCount > 0 ? ["(\(otherLineCount.counted("other line")))".indented.styled(.dim)] : []
    return lines.flatMap { line in line.hanging(from: "".indented) } + rest
  }
}
