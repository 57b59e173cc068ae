import Core

extension Option.Phrase {
  /// A first word that is complete stays by itself, so that it never takes a word of a text.
  func take(beginning first: String, from rest: inout ArraySlice<String>) -> String {
    let reader = TimeReader.past
    switch self {
    case .time:
      guard !reader.namesTime(first) else { return first }
      // In "--at yesterday morning run", only a time could add to the day.
      let fits = reader.isDayOrTime(first) ? reader.namesTime : reader.isDayOrTime
      return DateWords.take(beginning: first, from: &rest) { text, _ in fits(text) }
    case .days:
      let span = DateWords.take(beginning: first, from: &rest) { text, _ in reader.isSpan(text) }
      guard span == first else { return span }
      guard !reader.isDayOrTime(first) else { return first }
      return DateWords.take(beginning: first, from: &rest) { text, _ in
        (try? reader.days(text)) != nil
      }
    }
  }
}
