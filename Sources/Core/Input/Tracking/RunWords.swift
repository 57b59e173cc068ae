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
    let afterOpening = rest.dropFirst(["from", "since"].contains(words.first) ? 1 : 0)
    let starts = Self.times(atFrontOf: afterOpening, reader).filter { time in
      expectsBoth || (time.text.utf8.contains(where: \.isDigit) && Length.seconds(time.text) == nil)
    }
    for time in starts {
      let hasSeparator = time.rest.first.map(Self.separators.contains) ?? false
      guard hasSeparator || expectsBoth,
        let ending = Self.times(atFrontOf: time.rest.dropFirst(hasSeparator ? 1 : 0), reader).first
      else { continue }
      (start, end, rest) = (time.text, ending.text, ending.rest)
      return
    }
    if !expectsBoth, let time = starts.first { (start, rest) = (time.text, time.rest) }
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
