/// Finds where a date ends that was typed without quotes, as in `--from dec 1`.
package enum DateWords {
  /// The longest is a range like "from Monday 5 January 2026 to Friday 9 January 2026".
  static let most: Int = 10

  /// Takes the most words off `rest` that go on from `first` to a text which `fits`. That is also
  /// given the words which would be left.
  package static func take(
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
