extension StringProtocol {
  /// Whether each of `words` occurs in the text, in any letter case.
  package func mentions(_ words: [String]) -> Bool {
    guard !words.isEmpty else { return true }
    let text = lowercased()
    return words.allSatisfy { text.contains($0.lowercased()) }
  }
}
