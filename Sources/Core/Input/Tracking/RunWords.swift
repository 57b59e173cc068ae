/// The words for a tracked run, as in `9:00 to 10:30 Write the report +acme`. The times are optional.
struct RunWords {
  private static let separators: Set<String> = ["to", "until", "-"]

  private(set) var start: String?
  private(set) var end: String?
  private var rest: ArraySlice<String>

  /// Takes no word for a time.
  init(_ words: [String]) {
    rest = words[...]
  }

  /// Takes a start from the front, and an end after it.
  ///
  /// Unless `expectsBoth`, a time must have a digit, and an end needs a word such as "to" before it.
  /// So `noon walk` and `5m break` are labels.
  init(_ words: [String], _ reader: TimeReader, expectsBoth: Bool) {
    rest = words[...]
    let afterOpening = Self.withPlainRange(words).dropFirst(
      ["from", "since"].contains(words.first) ? 1 : 0)
    let starts = Self.times(atFrontOf: afterOpening, reader).filter { time in
      expectsBoth || (time.text.utf8.contains(where: \.isDigit) && Length.seconds(time.text) == nil)
    }
    for time in starts {
      let hasSeparator = time.rest.first.map(Self.separators.contains) ?? false
      guard hasSeparator || expectsBoth,
        let ending = Self.times(atFrontOf: time.rest.dropFirst(hasSeparator ? 1 : 0), reader).first
      else { continue }
      start = time.text
      end = ending.text
      rest = ending.rest
      return
    }
    guard !expectsBoth, let time = starts.first else { return }
    start = time.text
    rest = time.rest
  }

  var addedTags: [String] { rest.compactMap(\.addedTag) }

  /// `dropsTags` says whether `-acme` is a tag to take off.
  func label(dropsTags: Bool = false) -> String? {
    let words = rest.filter { word in word.addedTag == nil && !(dropsTags && Self.isDropped(word)) }
    return words.joined(separator: " ").nonEmpty
  }

  var droppedTags: [String] { rest.filter(Self.isDropped).map { String($0.dropFirst()) } }

  private static func isDropped(_ word: String) -> Bool {
    word.after("-")?.first?.isLetter ?? false
  }

  /// Spells out the first range that is written `9:00-10:30` or `9:00 for 90m`.
  private static func withPlainRange(_ words: [String]) -> [String] {
    guard let position = words.firstIndex(where: { $0.contains(":") }) else { return words }
    let before = Array(words[..<position])
    let after = Array(words[(position + 1)...])
    if let (start, end) = words[position].halves(at: "-"),
      [start, end].allSatisfy(RunTimeReader.needsRun)
    {
      return before + [start, "to", end] + after
    }
    guard after.count > 1, after[0] == "for", Length.seconds(after[1]) != nil else { return words }
    return before + [words[position], "to", "+" + after[1]] + after.dropFirst(2)
  }

  /// Each way to read the first words as a time, the likeliest first.
  ///
  /// A clock time by itself comes before a longer reading, so `10:00 monday meeting` keeps its day.
  private static func times(atFrontOf words: ArraySlice<String>, _ reader: TimeReader)
    -> [(text: String, rest: ArraySlice<String>)]
  {
    let counts = stride(from: min(words.count, DateWords.most), to: 0, by: -1)
    let cuts = counts.map { count in
      (text: words.prefix(count).joined(separator: " "), rest: words.dropFirst(count))
    }
    let clocks = cuts.filter { RunTimeReader.needsRun($0.text) }
    return clocks + cuts.filter { reader.namesTime($0.text) && !reader.isVague($0.text) }
  }
}
