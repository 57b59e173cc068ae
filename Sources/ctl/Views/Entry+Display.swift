import Core

extension Entry {
  /// A heading, and under it the whole text.
  func lines(_ wording: Wording) -> [String] {
    let title = "#\(number)  \(wording.stamp(local))"
    let tagList = tags.map { " @" + $0.sanitized }.joined()
    let heading = title.styled(.bold) + tagList.styled(.dim)
    return [heading] + text.hanging(from: "".indented)
  }
}
