/// Words such as `yesterday: Broke the fast`, where a day or a time comes before the first colon.
package struct DatedText {
  package let time: String
  package let text: String

  package init?(_ words: [String], _ reader: TimeReader) {
    guard let last = words.prefix(DateWords.most).firstIndex(where: { $0.hasSuffix(":") }) else {
      return nil
    }
    time = String(words[...last].joined(separator: " ").dropLast())
    text = words[(last + 1)...].joined(separator: " ")
    // "3d: printed a case" is about printing.
    guard reader.isDayOrTime(time), Length.seconds(time) == nil else { return nil }
  }
}
