import Core

/// Finds where a date ends that was typed without quotes, as in `--from dec 1`.
enum DateWords {
  /// The longest is a range like "from Monday 5 January 2026 to Friday 9 January 2026".
  static let most: Int = 10

  /// Takes the most words off `rest` that go on from `first` to a text which `fits`. That is also
  /// given the words which would be left.
  static func take(
    beginning first: String, from rest: inout ArraySlice<String>,
    fits: (_ text: String, _ left: ArraySlice<String>) -> Bool
  ) -> String {
    guard !first.isEmpty else { return first }
    for count in stride(from: min(rest.count, most - 1), to: 0, by: -1) {
      let text = ([first] + rest.prefix(count)).joined(separator: " ")
      guard fits(text, rest.dropFirst(count)) else { continue }
      rest.removeFirst(count)
      return text
    }
    return first
  }
}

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
