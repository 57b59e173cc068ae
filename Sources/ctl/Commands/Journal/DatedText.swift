import Core

/// Words such as `yesterday: Broke the fast`, where a day or a time comes before the first colon.
struct DatedText {
  let time: String
  let text: String

  init?(_ words: [String]) {
    guard let last = words.prefix(DateWords.most).firstIndex(where: { $0.hasSuffix(":") }) else {
      return nil
    }
    time = String(words[...last].joined(separator: " ").dropLast())
    text = words[(last + 1)...].joined(separator: " ")
    // "3d: printed a case" is about printing.
    guard TimeReader.past.isDayOrTime(time), Length.seconds(time) == nil else { return nil }
  }
}
